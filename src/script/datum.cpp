#include "script/datum.hpp"

#include <reprise/core/text.hpp>

namespace reprise::script {
namespace detail {

const Type& cpp_type_of(ValueType type) {
    constexpr std::array types{type_of<bool>, type_of<std::int64_t>, type_of<Fixed>, type_of<Vec2>,
                               type_of<Vec3>, type_of<std::string>,  type_of<Entity>};
    return types[static_cast<std::size_t>(type)]();
}

Datum load(ValueType type, const std::uint8_t* from) {
    if (type == ValueType::text)
        return to_datum(std::string_view(reinterpret_cast<const char*>(from + 1), *from));
    Datum value{};
    std::memcpy(&value, from, size_of(type));
    return value;
}

bool store(ValueType type, std::uint8_t* to, const Datum& value) {
    if (type != ValueType::text) {
        std::memcpy(to, &value, size_of(type));
        return true;
    }
    const std::string_view text = text_of(value);
    if (text.size() > max_text)
        return false;
    const std::size_t room = spills(type, value) ? max_text : short_text;
    if (!text.empty())
        std::memmove(to + 1, text.data(), text.size()); // The text may lie at `to`.
    std::memset(to + 1 + text.size(), 0, room - text.size());
    *to = static_cast<std::uint8_t>(text.size());
    return true;
}

std::string print(ValueType type, const Datum& value) {
    const auto lane = [](std::int64_t raw) { return to_string(Fixed::from_raw(raw)); };
    switch (type) {
    case ValueType::boolean: return value.x != 0 ? "true" : "false";
    case ValueType::integer: return format("{}", value.x);
    case ValueType::fixed: return lane(value.x);
    case ValueType::vec2: return format("({}, {})", lane(value.x), lane(value.y));
    case ValueType::vec3: return format("({}, {}, {})", lane(value.x), lane(value.y), lane(value.z));
    case ValueType::text: return std::string(text_of(value));
    case ValueType::entity: break;
    }
    const auto entity = from_datum<Entity>(value);
    return value.x == 0 ? "null" : format("{}v{}", entity.index, entity.generation);
}

Result<Datum> scan_datum(ValueType type, std::string_view text) {
    if (type == ValueType::text)
        return to_datum(text);
    if (type == ValueType::entity && text == "null")
        return Datum{};
    const bool has_brackets = is_vector(type) && text.starts_with('(') && text.ends_with(')');
    std::string parts(has_brackets ? text.substr(1, text.size() - 2) : text);
    if (is_vector(type) || type == ValueType::entity)
        std::erase(parts, ' ');
    if (Datum value{}; type != ValueType::entity)
        return from_text(cpp_type_of(type), &value, parts).map([&] { return value; });
    if (parts.find('v') == std::string::npos)
        return fail(format("an entity is written as 12v3 or null, not {}", json_quote(text)));
    parts[parts.find('v')] = ',';
    Entity entity;
    return from_text(type_of<Entity>(), &entity, parts).map([&] { return to_datum(entity); });
}

Result<> scan(ValueType type, ValueBytes& to, std::string_view text) {
    const Result<Datum> value = scan_datum(type, text);
    REPRISE_TRY(value);
    if (!store(type, to.data(), *value))
        return fail(format("a string holds at most {} bytes", max_text));
    return {};
}

} // namespace detail

std::string Logged::text() const {
    return detail::print(type, detail::load(type, bytes.data()));
}

} // namespace reprise::script
