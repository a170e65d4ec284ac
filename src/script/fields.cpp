#include "script/fields.hpp"

#include <algorithm>

#include "core/internal/validity.hpp"

namespace reprise::script::detail {
namespace {

FieldPath extended(const FieldPath& from, reprise::detail::FieldPlace place, std::string_view steps) {
    return {place, from.root, value_type_in(*place.type), reprise::detail::join_path(from.name, steps)};
}

std::string_view name_in(const Type& type, const void* at, const Content& content) {
    if (type.kind == Kind::text)
        return reprise::detail::load_text(type, at);
    if (type.kind == Kind::enumeration) {
        const Enumerator* named = reprise::detail::enumerator_of(type, at);
        return named != nullptr ? std::string_view(named->name) : "";
    }
    ContentId id{};
    std::memcpy(&id, at, sizeof id);
    const Content::Item* item = content.item(id);
    return item != nullptr ? std::string_view(item->name) : "";
}

} // namespace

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
    // A type that was read from a catalogue has no size and is not the C++ type, so it is recognised by its name.
    for (const ValueType structure : {ValueType::vec2, ValueType::vec3, ValueType::entity})
        if (const Type& real = cpp_type_of(structure);
            &type == &real || (type.size == 0 && type.name == real.name && type.fields.size() == real.fields.size()))
            return structure;
    const bool is_ref = type.name == "Ref" && reprise::detail::is_stored_as_name(type);
    return is_ref ? std::optional(ValueType::text) : std::nullopt;
}

FieldPath FieldPath::whole(const Type& type) {
    return {{&type}, &type, value_type_in(type), type.name};
}

Result<FieldPath> FieldPath::member(std::string_view field) const {
    return FieldPlace::member(field).map([&](FieldPlace place) { return extended(*this, place, field); });
}

Result<FieldPath> FieldPath::follow(std::string_view path) const {
    path.remove_prefix(path.starts_with('.') && path.size() > 1 ? 1 : 0);
    return FieldPlace::follow(path).map([&](FieldPlace place) { return extended(*this, place, path); });
}

Datum load_value(const Type& type, ValueType seen_as, const void* at, const Content& content) {
    if (type.kind == Kind::floating) {
        const auto number = std::bit_cast<double>(reprise::detail::load_float_bits(type, at));
        reprise::detail::check_overflow(!(number >= -0x1p31 && number < 0x1p31), "a graph's reading of a float");
        return to_datum(Fixed::from_double(number));
    }
    if (seen_as == ValueType::text)
        return to_datum(name_in(type, at, content));
    if (Entity entity; seen_as == ValueType::entity) {
        std::memcpy(static_cast<void*>(&entity), at, sizeof entity); // A message in the mailbox is not aligned.
        return to_datum(entity);
    }
    if (is_vector(seen_as))
        return load(seen_as, static_cast<const std::uint8_t*>(at));
    return to_datum(reprise::detail::load_integer(type, at));
}

bool field_holds(const FieldPath& path, const Datum& value) {
    const Type& type = *path.type;
    if (path.value != ValueType::integer || type.size >= sizeof value.x)
        return true;
    const std::int64_t fitted = std::clamp(value.x, type.least, type.most);
    const reprise::detail::IntegerRange range = reprise::detail::integer_range(type);
    return fitted >= range.least && fitted <= range.most;
}

bool store_field(const FieldPath& path, void* root, const Datum& value, const Content& content, std::string& spare) {
    const Type& type = *path.type;
    void* at = offset_by(root, path.offset);
    if (type.kind == Kind::floating) {
        const double number = from_datum<Fixed>(value).to_double();
        const auto narrow = static_cast<float>(number);
        std::memcpy(at, type.size == sizeof narrow ? static_cast<const void*>(&narrow) : &number, type.size);
        return true;
    }
    if (path.value == ValueType::entity) {
        *static_cast<Entity*>(at) = from_datum<Entity>(value);
        return true;
    }
    if (path.value != ValueType::text) {
        const Datum fitted{std::clamp(value.x, type.least, type.most), value.y, value.z};
        std::memcpy(at, &fitted, type.size);
        return true;
    }
    if (type.kind == Kind::enumeration)
        return reprise::detail::store_enumerator(type, at, text_of(value)).has_value();
    spare.assign(text_of(value));
    if (type.kind != Kind::text)
        return reprise::detail::store_name(type, at, spare, content).has_value();
    reprise::detail::store_text(type, at, spare);
    return true;
}

} // namespace reprise::script::detail
