#include "actor/wire.hpp"

#include <bit>

#include "core/format.hpp"
#include "core/internal/validity.hpp"
#include "core/reflect.hpp"

namespace reprise::actor::detail {
namespace {

using reprise::detail::format;
using reprise::detail::has_parts;
using reprise::detail::has_sign;

constexpr std::size_t key_bytes = 4;

/// Calls `visit(type, offset, key)` for every number within a value, while it returns true. `key` hashes its path.
template <class Visit>
bool each_number(const Type& type, std::size_t offset, std::uint64_t key, const Visit& visit) {
    using reprise::detail::combine;
    for (const Field& field : type.fields)
        if (!each_number(*field.type, offset + field.offset, combine(key, name_id(field.name)), visit))
            return false;
    for (std::size_t index = 0; index < type.length; ++index)
        if (!each_number(*type.element, offset + index * type.element->size, combine(key, index), visit))
            return false;
    return has_parts(type) || visit(type, offset, static_cast<std::uint32_t>(key));
}

/// An enumerator travels as 32 bits of its name's hash, so that it may be renumbered.
std::uint64_t enumerator_key(const Enumerator& enumerator) {
    return name_id(enumerator.name) >> 32;
}

/// A signed number is zigzag encoded: its sign is the lowest bit, so that small negative numbers are short too.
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
    return reprise::detail::store_integer(type, value, bits, negative);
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
    return each_number(type, 0, 0, [&](const Type& part, std::size_t offset, std::uint32_t key) {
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
        const bool unknown = each_number(type, 0, 0, [&](const Type& part, std::size_t offset, std::uint32_t key) {
            if (key != wanted)
                return true;
            valid = from_bits(part, &value[offset], get_bytes(wire, start, length));
            return false;
        });
        if (!valid)
            return fail(format("{} has {}", type.name, unknown ? "no such field" : "a field with an impossible value"));
        at = start + length;
    }
    REPRISE_TRY(reprise::detail::admit_value(type, value.data(), content));
    return Payload(type, value.data());
}

} // namespace reprise::actor::detail
