#include <reprise/core/json.hpp>

#include <algorithm>

#include "core/internal/format.hpp"
#include "core/internal/parse_integer.hpp"

namespace reprise {
namespace {

/// The value of a JSON number, if it is exactly a 64-bit integer. It moves the decimal point within the text, by adding
/// or removing zeros, so that nothing is rounded.
std::optional<std::int64_t> whole_json_number(std::string_view text) {
    const std::size_t mark = std::min(text.find_first_of("eE"), text.size());
    std::string_view power = mark < text.size() ? text.substr(mark + 1) : "0";
    if (power.starts_with('+'))
        power.remove_prefix(1);
    const auto exponent = detail::parse_integer<std::int16_t>(power);
    if (!exponent)
        return std::nullopt;
    std::int64_t shift = *exponent;
    std::string digits(text.substr(0, mark));
    if (const std::size_t point = digits.find('.'); point != std::string::npos) {
        digits.erase(point, 1);
        shift -= static_cast<std::int64_t>(digits.size() - point);
    }
    if (digits.find_first_of("123456789") == std::string::npos)
        return 0;
    for (; shift < 0 && digits.back() == '0'; ++shift)
        digits.pop_back();
    if (shift < 0)
        return std::nullopt;
    return detail::parse_integer<std::int64_t>(digits.append(static_cast<std::size_t>(shift), '0'));
}

std::string describe_json(const Json& value) {
    constexpr std::size_t longest = 60;
    switch (value.kind()) {
    case Json::Kind::array: return "an array";
    case Json::Kind::object: return "an object";
    case Json::Kind::string: return value.text().size() > longest ? "a long string" : json_quote(value.text());
    default: return value.text().size() > longest ? "a long number" : value.text();
    }
}

std::string demand_on(const Json& value) {
    return value.key().empty() ? "expected" : json_quote(value.key()) + " must be";
}

} // namespace

ObjectReader::ObjectReader(const Json& object, Error& errors, std::string subject)
    : object_(&object), errors_(&errors), subject_(std::move(subject)) {
    has_kind(object_, Json::Kind::object, "an object");
}

const Json* ObjectReader::optional(std::string_view key) {
    known_.emplace_back(key);
    return object_->find(key);
}

const Json* ObjectReader::required(std::string_view key) {
    const Json* value = optional(key);
    if (value == nullptr && object_->kind() == Json::Kind::object)
        report(detail::format("the key {} is missing", json_quote(key)), object_->location());
    return value;
}

void ObjectReader::reject_unknown_keys() {
    if (object_->kind() != Json::Kind::object)
        return;
    const std::vector<std::string_view> known(known_.begin(), known_.end());
    for (const Json& member : object_->items())
        if (member.key() != "$schema" && std::find(known.begin(), known.end(), member.key()) == known.end())
            report("unknown key " + json_quote(member.key()) + suggestion(member.key(), known), member.key_location());
}

void ObjectReader::report(std::string_view message, Location location) {
    std::vector<Diagnostic>& problems = errors_->diagnostics;
    if (problems.size() < max_errors)
        problems.push_back(
            {detail::format("{}{}{}", subject_, subject_.empty() ? "" : ": ", message), std::move(location)});
    else if (problems.size() == max_errors)
        problems.push_back({"too many errors; the rest are left out", std::move(location)});
}

std::string ObjectReader::suggestion(std::string_view word, std::span<const std::string_view> names) const {
    return suggests() ? detail::suggestion(word, names) : std::string();
}

std::optional<std::string> ObjectReader::string(const Json* value) {
    return has_kind(value, Json::Kind::string, "a string") ? std::optional(value->text()) : std::nullopt;
}

std::optional<bool> ObjectReader::boolean(const Json* value) {
    return has_kind(value, Json::Kind::boolean, "true or false") ? std::optional(value->text() == "true")
                                                                 : std::nullopt;
}

std::optional<std::int64_t> ObjectReader::integer(const Json* value, std::int64_t least, std::int64_t most) {
    if (value == nullptr)
        return std::nullopt;
    const auto number = value->kind() == Json::Kind::number ? whole_json_number(value->text()) : std::nullopt;
    if (number && *number >= least && *number <= most)
        return number;
    report_mismatch(*value, detail::format("a whole number from {} to {}", least, most));
    return std::nullopt;
}

std::optional<Fixed> ObjectReader::fixed(const Json* value, Fixed least, Fixed most) {
    if (!has_kind(value, Json::Kind::number, "a number"))
        return std::nullopt;
    const auto number = Fixed::parse(value->text());
    if (number && *number >= least && *number <= most)
        return *number;
    report_mismatch(*value, least == Fixed::lowest() && most == Fixed::highest()
                                ? "a number between -2147483648 and 2147483648"
                                : detail::format("a number from {} to {}", to_string(least), to_string(most)));
    return std::nullopt;
}

std::optional<Vec2> ObjectReader::vec2(const Json* value, Fixed least, Fixed most) {
    std::array<Fixed, 2> read;
    return read_numbers(value, read, "[x, y]", least, most) ? std::optional(Vec2{read[0], read[1]}) : std::nullopt;
}

std::optional<Vec3> ObjectReader::vec3(const Json* value, Fixed least, Fixed most) {
    std::array<Fixed, 3> read;
    return read_numbers(value, read, "[x, y, z]", least, most) ? std::optional(Vec3{read[0], read[1], read[2]})
                                                               : std::nullopt;
}

bool ObjectReader::read_numbers(const Json* value, std::span<Fixed> numbers, std::string_view shape, Fixed least,
                                Fixed most) {
    if (!has_kind(value, Json::Kind::array, shape))
        return false;
    if (value->items().size() != numbers.size()) {
        report(detail::format("{} {}, not an array of {}", demand_on(*value), shape, value->items().size()),
               value->location());
        return false;
    }
    bool complete = true;
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        const std::optional<Fixed> number = fixed(&value->items()[index], least, most);
        numbers[index] = number.value_or(0);
        complete = complete && number;
    }
    return complete;
}

std::optional<std::size_t> ObjectReader::choice(const Json* value, std::span<const std::string_view> names) {
    if (value == nullptr)
        return std::nullopt;
    const auto found = std::find(names.begin(), names.end(), value->text());
    if (value->kind() == Json::Kind::string && found != names.end())
        return found - names.begin();
    std::string wanted;
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (index > 0)
            wanted += index + 1 == names.size() ? " or " : ", ";
        wanted += json_quote(names[index]);
    }
    report_mismatch(*value, wanted);
    errors_->diagnostics.back().message += suggestion(value->text(), names);
    return std::nullopt;
}

std::optional<std::size_t> ObjectReader::choice(const Json* value, std::initializer_list<std::string_view> names) {
    return choice(value, std::span(names.begin(), names.size()));
}

std::span<const Json> ObjectReader::array(const Json* value) {
    return has_kind(value, Json::Kind::array, "an array") ? value->items() : std::span<const Json>();
}

std::span<const Json> ObjectReader::members(const Json* value) {
    return has_kind(value, Json::Kind::object, "an object") ? value->items() : std::span<const Json>();
}

bool ObjectReader::has_kind(const Json* value, Json::Kind kind, std::string_view wanted) {
    if (value != nullptr && value->kind() != kind)
        report_mismatch(*value, wanted);
    return value != nullptr && value->kind() == kind;
}

void ObjectReader::report_mismatch(const Json& value, std::string_view wanted) {
    report(detail::format("{} {}, not {}", demand_on(value), wanted, describe_json(value)), value.location());
}

} // namespace reprise
