#include "script/datum.hpp"

#include <reprise/core/text.hpp>

namespace reprise::script {
namespace detail {
namespace {

template <class T>
Result<Datum> scan_as(std::string_view text) {
    T value{};
    return from_text(type_of<T>(), &value, text).map([&] { return to_datum(value); });
}

} // namespace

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
    if (is_vector(type) && text.starts_with('(') && text.ends_with(')'))
        text = text.substr(1, text.size() - 2);
    std::string parts(text);
    std::erase(parts, ' ');
    switch (type) {
    case ValueType::boolean: return scan_as<bool>(text);
    case ValueType::integer: return scan_as<std::int64_t>(text);
    case ValueType::fixed: return scan_as<Fixed>(text);
    case ValueType::vec2: return scan_as<Vec2>(parts);
    case ValueType::vec3: return scan_as<Vec3>(parts);
    case ValueType::text: return to_datum(text);
    case ValueType::entity: break;
    }
    if (text == "null")
        return Datum{};
    if (parts.find('v') == std::string::npos)
        return fail(format("an entity is written as 12v3 or null, not {}", json_quote(text)));
    parts[parts.find('v')] = ',';
    return scan_as<Entity>(parts);
}

Result<> scan(ValueType type, ValueBytes& to, std::string_view text) {
    const Result<Datum> value = scan_datum(type, text);
    if (!value)
        return fail(value.error());
    if (!store(type, to.data(), *value))
        return fail(format("a string holds at most {} bytes", max_text));
    return {};
}

} // namespace detail

std::string Logged::text() const {
    return detail::print(type, detail::load(type, bytes.data()));
}

} // namespace reprise::script
