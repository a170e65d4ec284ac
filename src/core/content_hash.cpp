#include "core/internal/content_hash.hpp"

#include <algorithm>
#include <optional>

#include <reprise/core/detail/payload.hpp>
#include <reprise/core/json.hpp>
#include <reprise/core/text.hpp>

#include "core/internal/bytes.hpp"
#include "core/internal/format.hpp"
#include "core/internal/parse_integer.hpp"
#include "core/internal/reflect.hpp"
#include "core/internal/validity.hpp"
#include "core/internal/value_tree.hpp"

namespace reprise {
namespace detail {
namespace {

std::uint64_t hash_against(const Type& type, const void* value, const void* base, const Content& content);

/// For a value that is or has no parts. `counts` says that it must leave a trace even if it is zero.
std::uint64_t hash_single(const Type& type, const void* value, bool counts) {
    if (type.kind == Kind::text) {
        const std::string_view text = load_text(type, value);
        return counts || !text.empty() ? hash_bytes(text) : 0;
    }
    // Enumerators may be renumbered, so none of them stands for "nothing".
    if (const Enumerator* named = type.kind == Kind::enumeration ? enumerator_of(type, value) : nullptr)
        return name_id(named->stored_name);
    const std::uint64_t bits = type.kind == Kind::floating ? load_float_bits(type, value) : load_integer(type, value);
    return counts || bits != 0 ? combine(1, bits) : 0;
}

std::uint64_t hash_stored_form(const Type& type, const void* value, const Content& content) {
    if (&type != &type_of<Payload>())
        return hash_against(*type.stored.type, stored_value(type, value, content).data(), nullptr, content);
    const auto& payload = *static_cast<const Payload*>(value);
    if (const Type* held = content.payload_type(payload.type_id()))
        return hash_settings(held, payload.data(), content);
    return hash_bytes({static_cast<const char*>(payload.data()), payload.size()}, payload.type_id());
}

// The hash is 0 for a value that equals `base`, or without one for a value that is all zeros. That of a structure is
// the sum over its fields that are not 0, each mixed with its stored name, so fields may be added and reordered.
std::uint64_t hash_against(const Type& type, const void* value, const void* base, const Content& content) {
    if (base != nullptr && equal_members(type, value, base))
        return 0;
    // A `Ref` counts by its id, since its stored form depends on whether its item has been added yet.
    const bool is_ref = type.name == "Ref" && is_stored_as_name(type);
    if (type.stored.type != nullptr && !is_ref)
        return combine(base != nullptr ? 1 : 0, hash_stored_form(type, value, content));
    if (!has_parts(type))
        return hash_single(type, value, base != nullptr);

    const bool is_list = type.kind == Kind::list;
    const Parts parts(type, value);
    std::uint64_t sum = is_list && (base != nullptr || parts.size() != 0) ? combine(1, parts.size()) : 0;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const void* base_part = base != nullptr && !is_list ? Parts(type, base)[index] : nullptr;
        if (const std::uint64_t part = hash_against(parts.type(index), parts[index], base_part, content))
            sum += combine(type.kind == Kind::structure ? name_id(type.fields[index].stored_name) : index, part);
    }
    return sum;
}

std::optional<Json> json_in(std::string_view source) {
    const Result<Json> json = Json::parse(source);
    const bool has_items = json && (json->kind() == Json::Kind::object || json->kind() == Json::Kind::array);
    return has_items ? std::optional(*json) : std::nullopt;
}

// Indentation and comments stay, since only the game knows what they mean.
std::uint64_t hash_lines(std::string_view text) {
    std::uint64_t total = 1;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(text.size(), line.size() + 1));
        if (const std::size_t last = line.find_last_not_of(" \t"); last != std::string_view::npos)
            total = hash_bytes(line.substr(0, last + 1), total);
    }
    return total;
}

std::uint64_t hash_source(std::string_view source, KeyOrder order) {
    if (const std::optional<Json> json = json_in(source))
        return hash_json(*json, order);
    const Result<std::string> text = parse_text(source);
    const auto is_control = [](unsigned char byte) { return byte < ' ' && byte != '\t' && byte != '\n'; };
    return text && std::none_of(text->begin(), text->end(), is_control) ? hash_lines(*text) : hash_bytes(source);
}

void write_shape(const Type* type, ByteWriter& out) {
    if (type == nullptr)
        return out.number(0);
    out.text(type->name);
    out.text(type->stored_name);
    out.number(type->kind <= Kind::enumeration ? type->size : type->length);
    out.signed_number(type->least);
    out.signed_number(type->most);
    out.number(type->enumerators.size() + type->fields.size());
    for (const Enumerator& enumerator : type->enumerators) {
        out.text(enumerator.name);
        out.text(enumerator.stored_name);
        out.signed_number(enumerator.value);
    }
    for (const Field& field : type->fields) {
        out.text(field.name);
        out.text(field.stored_name);
        write_shape(field.type, out);
    }
    // Whether a plain enumeration is signed is the compiler's choice.
    write_shape(type->kind == Kind::enumeration ? nullptr : type->element, out);
}

} // namespace

std::uint64_t hash_value(const Type& type, const void* value, const Content& content) {
    return combine(1, hash_against(type, value, nullptr, content));
}

std::uint64_t hash_settings(const Type* type, const void* value, const Content& content) {
    if (type == nullptr)
        return 0;
    return combine(type->id, value != nullptr ? hash_against(*type, value, Value(*type).data(), content) : 0);
}

std::uint64_t hash_shape(const Type* type) {
    ByteWriter out;
    write_shape(type, out);
    return hash_bytes(out.bytes);
}

std::string canonical_number(std::string_view number) {
    const std::string_view mantissa = number.substr(0, number.find_first_of("eE"));
    std::string_view written = mantissa.size() < number.size() ? number.substr(mantissa.size() + 1) : "0";
    written.remove_prefix(written.starts_with('+') ? 1 : 0);
    const std::optional<std::int32_t> power = parse_integer<std::int32_t>(written);
    if (!power)
        return std::string(number);

    const std::string_view sign = mantissa.starts_with('-') ? "-" : "";
    std::string digits(mantissa.substr(sign.size()));
    std::int64_t exponent = *power;
    if (const std::size_t point = digits.find('.'); point != std::string::npos) {
        digits.erase(point, 1);
        exponent -= static_cast<std::int64_t>(digits.size() - point);
    }
    const std::size_t first = digits.find_first_not_of('0');
    if (first == std::string::npos)
        return format("{}0", sign);
    const std::size_t end = digits.find_last_not_of('0') + 1;
    return format("{}{}e{}", sign, digits.substr(first, end - first),
                  exponent + static_cast<std::int64_t>(digits.size() - end));
}

bool is_json_source(std::string_view source) {
    return json_in(source).has_value();
}

std::string stored_path(const Type& type, std::string_view path) {
    std::string stored;
    for (FieldPlace place{&type}; !path.empty();) {
        std::string_view rest = path;
        const Result<FieldPlace> next = place.step(rest);
        if (!next)
            break;
        const std::string_view step = path.substr(0, path.size() - rest.size());
        const std::string_view dot = step.starts_with('.') ? "." : "";
        const Field* field = find_named(place.type->fields, step.substr(dot.size()));
        stored += field != nullptr ? format("{}{}", dot, field->stored_name) : std::string(step);
        place = *next;
        path = rest;
    }
    return stored.append(path);
}

ItemFacts facts_of_value(const Type& type, const void* value, const Content& content) {
    return {hash_value(type, value, content)};
}

// Only the game knows whether the order of keys means anything, so it counts.
ItemFacts facts_of_source(std::string_view source) {
    return {hash_source(source, KeyOrder::counts)};
}

// The value shows any effect that the text's form has, such as the order of keys or an empty row of a map. A string
// does not, since it may be that text itself.
ItemFacts facts_of_both(const Type& type, const void* value, std::string_view source, const Content& content) {
    if (source.empty())
        return facts_of_value(type, value, content);
    if (type.kind == Kind::text)
        return facts_of_source(source);
    return {combine(hash_source(source, KeyOrder::ignored), hash_against(type, value, Value(type).data(), content)),
            hash_value(type, value, content)};
}

} // namespace detail

std::uint64_t hash_json(const Json& json, KeyOrder order) {
    const bool is_object = json.kind() == Json::Kind::object;
    if (!is_object && json.kind() != Json::Kind::array)
        return hash_bytes(json.kind() == Json::Kind::number ? detail::canonical_number(json.text()) : json.text(),
                          json.kind() == Json::Kind::string ? 1 : 0);
    std::uint64_t total = name_id(is_object ? "{" : "[");
    for (const Json& item : json.items()) {
        if (item.kind() == Json::Kind::string && (item.key() == "description" || item.key() == "$schema"))
            continue;
        const std::uint64_t member = detail::combine(name_id(item.key()), hash_json(item, order));
        total = is_object && order == KeyOrder::ignored ? total + member : detail::combine(total, member);
    }
    return total;
}

} // namespace reprise
