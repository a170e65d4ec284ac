#include "actor/wire.hpp"

#include <bit>

#include "actor/inside.hpp"
#include "core/reflect.hpp"

namespace reprise::actor::detail {
namespace {

constexpr std::size_t key_bytes = 4;

/// Calls `visit(type, offset, key)` for every part of a value, parts before their whole, while it returns true.
template <class Visit>
bool each_part(const Type& type, std::size_t offset, std::uint64_t key, const Visit& visit) {
    for (const Field& field : type.fields)
        if (!each_part(*field.type, offset + field.offset, reprise::detail::combine(key, name_id(field.name)), visit))
            return false;
    for (std::size_t index = 0; index < type.length; ++index)
        if (!each_part(*type.element, offset + index * type.element->size, reprise::detail::combine(key, index), visit))
            return false;
    return visit(type, offset, static_cast<std::uint32_t>(key));
}

bool is_number(const Type& type) {
    return type.kind != Kind::structure && type.kind != Kind::array;
}

bool has_sign(const Type& type) {
    return type.kind == Kind::signed_integer || type.kind == Kind::fixed;
}

std::uint64_t enumerator_key(const Enumerator& enumerator) {
    return name_id(enumerator.name) >> 32;
}

/// A signed number has its sign in the lowest bit, so that small ones are short.
std::uint64_t to_bits(const Type& type, const void* value) {
    if (type.kind == Kind::enumeration) {
        const Enumerator* named = reprise::detail::enumerator_of(type, value);
        return named != nullptr ? enumerator_key(*named) : 0;
    }
    const std::uint64_t bits = reprise::detail::load_integer(type, value);
    return has_sign(type) ? bits << 1 ^ (0 - (bits >> 63)) : bits;
}

bool from_bits(const Type& type, void* value, std::uint64_t bits) {
    if (type.kind == Kind::enumeration) {
        const auto named = std::find_if(type.enumerators.begin(), type.enumerators.end(),
                                        [&](const Enumerator& each) { return enumerator_key(each) == bits; });
        if (named != type.enumerators.end())
            std::memcpy(value, &named->value, type.size);
        return named != type.enumerators.end();
    }
    const bool negative = has_sign(type) && (bits & 1) != 0;
    bits = has_sign(type) ? bits >> 1 ^ (0 - (bits & 1)) : bits;
    if (!reprise::detail::store_integer(type, value, bits, negative && type.kind != Kind::fixed))
        return false;
    constexpr std::uint64_t exponent = 0x7ff0000000000000;
    return type.kind != Kind::floating || (reprise::detail::load_float_bits(type, value) & exponent) != exponent;
}

/// A `Ref` must name content of its type, or a handler that follows it would stop the game.
bool is_known_to(const Content& content, const Type& type, void* value) {
    const Value form = reprise::detail::stored_value(type, value, content);
    const auto* name = form.as<std::string>();
    return (name == nullptr || !name->starts_with('#')) && type.stored.restore(value, form.data(), content);
}

void put_bytes(Wire& wire, std::uint64_t bits, std::size_t count) {
    for (std::size_t index = 0; index < count; ++index)
        wire.push_back(static_cast<std::uint8_t>(bits >> 8 * index));
}

std::uint64_t get_bytes(const Wire& wire, std::size_t at, std::size_t count) {
    std::uint64_t bits = 0;
    for (std::size_t index = 0; index < count; ++index)
        bits |= std::uint64_t{wire[at + index]} << 8 * index;
    return bits;
}

} // namespace

bool write_wire(const Type& type, const void* value, Wire& wire) {
    return each_part(type, 0, 0, [&](const Type& part, std::size_t offset, std::uint32_t key) {
        if (!is_number(part))
            return true;
        const std::uint64_t bits = to_bits(part, reprise::detail::offset_by(value, offset));
        const std::size_t length = (static_cast<std::size_t>(std::bit_width(bits)) + 7) / 8;
        if (wire.size() + key_bytes + 1 + length > Wire::capacity())
            return false;
        put_bytes(wire, key, key_bytes);
        put_bytes(wire, length, 1);
        put_bytes(wire, bits, length);
        return true;
    });
}

Result<Payload> read_wire(const Type& type, const Wire& wire, const Content& content) {
    alignas(8) std::array<std::byte, Payload::max_bytes> value{};
    type.lifetime.construct(value.data());
    for (std::size_t at = 0; at != wire.size();) {
        const std::size_t start = at + key_bytes + 1;
        const std::size_t length = start <= wire.size() ? wire[start - 1] : 0;
        if (length > sizeof(std::uint64_t) || start + length > std::min(wire.size(), Wire::capacity()))
            return fail(format("the fields of {} are malformed", type.name));
        const std::uint64_t wanted = get_bytes(wire, at, key_bytes);
        bool valid = false;
        const bool unknown = each_part(type, 0, 0, [&](const Type& part, std::size_t offset, std::uint32_t key) {
            if (key != wanted || !is_number(part))
                return true;
            valid = from_bits(part, &value[offset], get_bytes(wire, start, length));
            return false;
        });
        if (!valid)
            return fail(format("{} has {}", type.name, unknown ? "no such field" : "a field with an impossible value"));
        at = start + length;
    }
    if (!each_part(type, 0, 0, [&](const Type& part, std::size_t offset, std::uint32_t) {
            return part.stored.type == nullptr || is_known_to(content, part, &value[offset]);
        }))
        return fail(format("{} refers to something that the content lacks", type.name));
    return Payload(type, value.data());
}

} // namespace reprise::actor::detail
