#include <algorithm>
#include <charconv>

#include "core/float_text.hpp"
#include "core/format.hpp"
#include "core/reflect.hpp"

namespace reprise {
namespace detail {

std::string in_quotes(std::string_view text) {
    std::string escaped = "\"";
    for (const char letter : text) {
        if (static_cast<unsigned char>(letter) < 0x20 || letter == 0x7f)
            escaped += format("\\x{:02x}", static_cast<int>(letter));
        else
            escaped += format("{}{}", letter == '"' || letter == '\\' ? "\\" : "", letter);
    }
    return escaped + '"';
}

std::string name_with_range(const Type& type) {
    return is_ranged(type) ? format("{} from {} to {}", type.name, type.least, type.most) : type.name;
}

namespace {

std::string elements_text(const Type& type, const void* value) {
    constexpr std::size_t most_shown = 16;
    const Elements elements(type, value);
    std::string text = "[";
    for (std::size_t index = 0; index < std::min(elements.size(), most_shown); ++index)
        text += (index == 0 ? "" : ", ") + to_text(*type.element, elements[index]);
    return text + (elements.size() > most_shown ? format(", and {} more]", elements.size() - most_shown) : "]");
}

template <class Named>
std::string unknown_name(std::string_view what, const Type& type, const Named& items, std::string_view word) {
    std::vector<std::string_view> names;
    names.reserve(items.size());
    for (const auto& item : items)
        names.push_back(item.name);
    return format("{} has no {} {}{}", type.name, what, in_quotes(word), suggestion(word, names));
}

template <class Number>
bool parse_whole(std::string_view text, Number& number) {
    if (text.size() > 1 && text[0] == '+' && text[1] != '-')
        text.remove_prefix(1);
    if constexpr (std::is_floating_point_v<Number>) {
        return parse_float(text, number);
    } else {
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        return error == std::errc() && end == text.data() + text.size();
    }
}

bool parse_integer(const Type& type, void* value, std::string_view text) {
    if (std::uint64_t positive = 0; parse_whole(text, positive))
        return store_integer(type, value, positive, false);
    std::int64_t negative = 0;
    return parse_whole(text, negative) &&
           store_integer(type, value, static_cast<std::uint64_t>(negative), negative < 0);
}

Result<> parse_scalar(const Type& type, void* value, std::string_view text) {
    bool parsed = false;
    switch (type.kind) {
    case Kind::boolean: parsed = parse_integer(type, value, text == "true" ? "1" : text == "false" ? "0" : text); break;
    case Kind::floating:
        parsed = type.size == sizeof(float) ? parse_whole(text, *static_cast<float*>(value))
                                            : parse_whole(text, *static_cast<double*>(value));
        break;
    case Kind::fixed: return Fixed::parse(text).map([&](Fixed number) { *static_cast<Fixed*>(value) = number; });
    case Kind::enumeration: {
        const Enumerator* enumerator = find_named(type.enumerators, text);
        if (enumerator == nullptr)
            return fail(unknown_name("value", type, type.enumerators, text));
        std::memcpy(value, &enumerator->value, type.size);
        return {};
    }
    case Kind::text: store_text(type, value, text); return {};
    case Kind::list: return fail(format("a {} cannot be written as text", type.name));
    default: parsed = parse_integer(type, value, text);
    }
    if (!parsed)
        return fail(format("{} is no {}", in_quotes(text), name_with_range(type)));
    return {};
}

bool goes_by_name(const Type& type) {
    return type.stored.type == &type_of<std::string>();
}

Result<> parse_name(const Type& type, void* value, std::string_view text, const Content& content) {
    // An item can also be given by the number that `to_text` prints.
    if (ContentId id = 0; content.item(name_id(text)) == nullptr && parse_whole(text, id)) {
        const Content::Item* item = content.item(id);
        text = item != nullptr ? std::string_view(item->name) : id == 0 ? "" : text;
    }
    if (text.starts_with('#'))
        return fail(format("the content has no {}", in_quotes(text)));
    const std::string name(text);
    return type.stored.restore(value, &name, content);
}

struct Scalar {
    const Type* type;
    void* value;
};

/// With `by_name`, a `Ref` is one of them. Otherwise its number is.
void collect_scalars(const Type& type, void* value, bool by_name, std::vector<Scalar>& scalars) {
    if ((type.kind != Kind::structure && type.kind != Kind::array) || (by_name && goes_by_name(type)))
        return scalars.push_back({&type, value});
    for (const Field& field : type.fields)
        collect_scalars(*field.type, offset_by(value, field.offset), by_name, scalars);
    for (std::size_t index = 0; index < type.length; ++index)
        collect_scalars(*type.element, offset_by(value, index * type.element->size), by_name, scalars);
}

Result<> parse_value(const Type& type, void* value, std::string_view text, const Content* content) {
    std::vector<Scalar> scalars;
    collect_scalars(type, value, content != nullptr, scalars);
    const bool takes_all = type.kind == Kind::text || (content != nullptr && goes_by_name(type));
    const auto given = takes_all ? 1 : static_cast<std::size_t>(std::count(text.begin(), text.end(), ',')) + 1;
    if (given != scalars.size())
        return fail(format("{} takes {} value{}, and {} has {} between its commas", type.name, scalars.size(),
                           scalars.size() == 1 ? "" : "s", in_quotes(text), given));
    for (const Scalar& scalar : scalars) {
        const std::string_view item = takes_all ? text : text.substr(0, text.find(','));
        REPRISE_TRY(content != nullptr && goes_by_name(*scalar.type)
                        ? parse_name(*scalar.type, scalar.value, item, *content)
                        : parse_scalar(*scalar.type, scalar.value, item));
        text.remove_prefix(std::min(item.size() + 1, text.size()));
    }
    return {};
}

/// Follows `[N]` at the start of `path`, and takes it off.
Result<Scalar> take_element(Scalar array, std::string_view& path) {
    const std::size_t close = path.find(']');
    std::size_t index = 0;
    if (!path.starts_with('[') || close == std::string_view::npos || !parse_whole(path.substr(1, close - 1), index))
        return fail(format("expected an index such as [0], not {}", in_quotes(path)));
    if (array.type->kind != Kind::array)
        return fail(format("{} is no array", array.type->name));
    if (index >= array.type->length)
        return fail(format("there is no element {}: the array has {}, counted from 0", index, array.type->length));
    path.remove_prefix(close + 1);
    return Scalar{array.type->element, offset_by(array.value, index * array.type->element->size)};
}

Result<Scalar> take_member(Scalar structure, std::string_view& path) {
    const std::string_view name = path.substr(0, path.find_first_of(".["));
    const Field* field = find_named(structure.type->fields, name);
    if (field == nullptr)
        return fail(unknown_name("field", *structure.type, structure.type->fields, name));
    path.remove_prefix(name.size());
    return Scalar{field->type, offset_by(structure.value, field->offset)};
}

} // namespace
} // namespace detail

std::string to_text(const Type& type, const void* value) {
    using namespace detail;
    switch (type.kind) {
    case Kind::boolean: return load_integer(type, value) != 0 ? "true" : "false";
    case Kind::signed_integer: return format("{}", static_cast<std::int64_t>(load_integer(type, value)));
    case Kind::unsigned_integer: return format("{}", load_integer(type, value));
    case Kind::floating:
        return type.size == sizeof(float) ? float_text(*static_cast<const float*>(value))
                                          : float_text(*static_cast<const double*>(value));
    case Kind::fixed: return to_string(*static_cast<const Fixed*>(value));
    case Kind::enumeration: {
        const Enumerator* enumerator = enumerator_of(type, value);
        return enumerator != nullptr ? enumerator->name : to_text(*type.element, value);
    }
    case Kind::text: return in_quotes(load_text(type, value));
    case Kind::array:
    case Kind::list: return elements_text(type, value);
    case Kind::structure: break;
    }
    std::string text;
    for (const Field& field : type.fields)
        text += format("{}{}: {}", text.empty() ? "" : ", ", field.name,
                       to_text(*field.type, offset_by(value, field.offset)));
    return "{" + text + "}";
}

Result<> from_text(const Type& type, void* value, std::string_view text) {
    return detail::parse_value(type, value, text, nullptr);
}

Result<> field_from_text(const Type& type, void* value, std::string_view path, std::string_view text,
                         const Content& content) {
    Result<detail::Scalar> part = detail::take_member({&type, value}, path);
    while (part && !path.empty()) {
        const bool is_member = path.starts_with('.');
        path.remove_prefix(is_member ? 1 : 0);
        part = is_member ? detail::take_member(*part, path) : detail::take_element(*part, path);
    }
    return part.and_then([&](detail::Scalar at) { return detail::parse_value(*at.type, at.value, text, &content); });
}

} // namespace reprise
