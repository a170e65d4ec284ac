#include "script/fields.hpp"

#include <algorithm>
#include <charconv>

namespace reprise::script::detail {
namespace {

bool is_ref(const Type& type) {
    return type.name == "Ref" && type.stored.type == &type_of<std::string>();
}

template <class T>
T read_plain(const void* at) {
    T value{};
    std::memcpy(static_cast<void*>(&value), at, sizeof value);
    return value;
}

template <class T>
bool write_plain(void* at, const T& value) {
    std::memcpy(at, &value, sizeof value);
    return true;
}

std::string_view name_in(const Type& type, const void* at, const Content& content) {
    if (type.kind == Kind::text)
        return reprise::detail::load_text(type, at);
    if (type.kind == Kind::enumeration) {
        const Enumerator* named = reprise::detail::enumerator_of(type, at);
        return named != nullptr ? std::string_view(named->name) : "";
    }
    const Content::Item* item = content.item(read_plain<ContentId>(at));
    return item != nullptr ? std::string_view(item->name) : "";
}

} // namespace

// By name, since a type from a catalogue is only a likeness of the real one.
std::optional<ValueType> value_type_in(const Type& type) {
    switch (type.kind) {
    case Kind::boolean: return ValueType::boolean;
    case Kind::signed_integer:
    case Kind::unsigned_integer: return ValueType::integer;
    case Kind::floating:
    case Kind::fixed: return ValueType::fixed;
    case Kind::enumeration:
    case Kind::text: return ValueType::text;
    default: break;
    }
    const auto is = [&](const Type& real) {
        return &type == &real || (type.size == 0 && type.name == real.name && type.fields.size() == real.fields.size());
    };
    if (is(type_of<Vec2>()))
        return ValueType::vec2;
    if (is(type_of<Vec3>()))
        return ValueType::vec3;
    if (is(type_of<Entity>()))
        return ValueType::entity;
    return is_ref(type) ? std::optional(ValueType::text) : std::nullopt;
}

FieldPath FieldPath::whole(const Type& type) {
    return {&type, &type, 0, value_type_in(type), type.name};
}

Result<FieldPath> FieldPath::member(std::string_view field) const {
    const Field* found = is_open() ? find_named(type->fields, field) : nullptr;
    if (found == nullptr)
        return fail(format("{} has no field {}{}", name, json_quote(field),
                           is_open() ? suggest_among(field, type->fields) : ""));
    return FieldPath{root, found->type, offset + found->offset, value_type_in(*found->type), name + "." + found->name};
}

Result<FieldPath> FieldPath::element(std::size_t index) const {
    if (type->kind != Kind::array || index >= type->length)
        return fail(format("{} has no element {}", name, index));
    return FieldPath{root, type->element, offset + index * type->element->size, value_type_in(*type->element),
                     format("{}[{}]", name, index)};
}

Result<FieldPath> FieldPath::follow(std::string_view path) const {
    Result<FieldPath> at = *this;
    while (at && !path.empty()) {
        if (path.front() == '[') {
            std::size_t index = 0;
            const auto read = std::from_chars(path.data() + 1, path.data() + path.size(), index);
            path.remove_prefix(static_cast<std::size_t>(read.ptr - path.data()));
            if (read.ec != std::errc() || !path.starts_with(']'))
                return fail(format("expected an index such as [0] after {}", at->name));
            path.remove_prefix(1);
            at = at->element(index);
        } else {
            path.remove_prefix(path.front() == '.' ? 1 : 0);
            const std::string_view field = path.substr(0, path.find_first_of(".["));
            path.remove_prefix(field.size());
            at = at->member(field);
        }
    }
    return at;
}

Datum load_value(const Type& type, ValueType seen_as, const void* at, const Content& content) {
    if (type.kind == Kind::floating) {
        const auto number = std::bit_cast<double>(reprise::detail::load_float_bits(type, at));
        reprise::detail::check_overflow(!(number >= -0x1p31 && number < 0x1p31), "a graph's reading of a float");
        return to_datum(Fixed::from_double(number));
    }
    switch (seen_as) {
    case ValueType::vec2: return to_datum(read_plain<Vec2>(at));
    case ValueType::vec3: return to_datum(read_plain<Vec3>(at));
    case ValueType::entity: return to_datum(read_plain<Entity>(at));
    case ValueType::text: return to_datum(name_in(type, at, content));
    default: return to_datum(reprise::detail::load_integer(type, at));
    }
}

bool field_holds(const FieldPath& path, const Datum& value) {
    const Type& type = *path.type;
    if (path.value != ValueType::integer || type.size >= sizeof value.x)
        return true;
    const std::int64_t fitted = std::clamp(value.x, type.least, type.most);
    const std::int64_t span = std::int64_t{1} << 8 * type.size;
    const std::int64_t least = type.kind == Kind::signed_integer ? -span / 2 : 0;
    return fitted >= least && fitted < least + span;
}

bool store_field(const FieldPath& path, void* root, const Datum& value, const Content& content, std::string& spare) {
    const Type& type = *path.type;
    void* at = offset_by(root, path.offset);
    if (type.kind == Kind::floating) {
        const double number = from_datum<Fixed>(value).to_double();
        return type.size == sizeof(float) ? write_plain(at, static_cast<float>(number)) : write_plain(at, number);
    }
    if (path.value == ValueType::entity)
        return write_plain(at, from_datum<Entity>(value));
    if (path.value != ValueType::text) {
        const Datum fitted{std::clamp(value.x, type.least, type.most), value.y, value.z};
        std::memcpy(at, &fitted, type.size);
        return true;
    }
    if (type.kind == Kind::enumeration) {
        const Enumerator* named = find_named(type.enumerators, text_of(value));
        if (named != nullptr)
            std::memcpy(at, &named->value, type.size);
        return named != nullptr;
    }
    spare.assign(text_of(value));
    if (type.kind != Kind::text)
        return !spare.starts_with('#') && type.stored.restore(at, &spare, content).has_value();
    reprise::detail::store_text(type, at, spare);
    return true;
}

} // namespace reprise::script::detail
