#include <algorithm>

#include "core/internal/field_path.hpp"
#include "core/internal/float_text.hpp"
#include "core/internal/format.hpp"
#include "core/internal/parse_integer.hpp"
#include "core/internal/reflect.hpp"
#include "core/internal/validity.hpp"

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

/// People may write `+1`, which the readers of numbers do not take.
std::string_view without_plus(std::string_view text) {
    return text.starts_with('+') && !text.starts_with("+-") ? text.substr(1) : text;
}

bool parse_digits(const Type& type, void* value, std::string_view text) {
    if (const auto positive = parse_integer<std::uint64_t>(without_plus(text)))
        return store_integer(type, value, *positive, false);
    const auto negative = parse_integer<std::int64_t>(text);
    return negative && store_integer(type, value, static_cast<std::uint64_t>(*negative), *negative < 0);
}

Result<> parse_scalar(const Type& type, void* value, std::string_view text) {
    bool parsed = false;
    switch (type.kind) {
    case Kind::boolean: parsed = parse_digits(type, value, text == "true" ? "1" : text == "false" ? "0" : text); break;
    case Kind::floating:
        parsed = type.size == sizeof(float) ? parse_float(without_plus(text), *static_cast<float*>(value))
                                            : parse_float(without_plus(text), *static_cast<double*>(value));
        break;
    case Kind::fixed: return Fixed::parse(text).map([&](Fixed number) { *static_cast<Fixed*>(value) = number; });
    case Kind::enumeration: return store_enumerator(type, value, text);
    case Kind::text: store_text(type, value, text); return {};
    case Kind::list: return fail(format("a {} cannot be written as text", type.name));
    default: parsed = parse_digits(type, value, text);
    }
    if (!parsed)
        return fail(format("{} is no {}", in_quotes(text), name_with_range(type)));
    return {};
}

Result<> parse_name(const Type& type, void* value, std::string_view text, const Content& content) {
    // An item can also be given by the number that `to_text` prints.
    if (const auto id = parse_integer<ContentId>(without_plus(text)); id && content.item(name_id(text)) == nullptr) {
        const Content::Item* item = content.item(*id);
        text = item != nullptr ? std::string_view(item->name) : *id == 0 ? "" : text;
    }
    return store_name(type, value, std::string(text), content);
}

struct Scalar {
    const Type* type;
    void* value;
};

/// Lists the parts that each take one item of text. With `by_name` a `Ref` takes a name, and otherwise its id.
void collect_scalars(const Type& type, void* value, bool by_name, std::vector<Scalar>& scalars) {
    if ((type.kind != Kind::structure && type.kind != Kind::array) || (by_name && is_stored_as_name(type)))
        return scalars.push_back({&type, value});
    const Parts parts(type, value);
    for (std::size_t index = 0; index < parts.size(); ++index)
        collect_scalars(parts.type(index), const_cast<void*>(parts[index]), by_name, scalars);
}

/// Gives the items between the commas of `text` to the scalars within a value, in order. A text or a name that stands
/// alone takes all of `text`, commas included. Without `content`, a `Ref` is read as its id.
Result<> parse_value(const Type& type, void* value, std::string_view text, const Content* content) {
    std::vector<Scalar> scalars;
    collect_scalars(type, value, content != nullptr, scalars);
    const bool takes_all = type.kind == Kind::text || (content != nullptr && is_stored_as_name(type));
    const auto given = takes_all ? 1 : static_cast<std::size_t>(std::count(text.begin(), text.end(), ',')) + 1;
    if (given != scalars.size())
        return fail(format("{} takes {} value{}, and {} has {} between its commas", type.name, scalars.size(),
                           scalars.size() == 1 ? "" : "s", in_quotes(text), given));
    for (const Scalar& scalar : scalars) {
        const std::string_view item = takes_all ? text : text.substr(0, text.find(','));
        REPRISE_TRY(content != nullptr && is_stored_as_name(*scalar.type)
                        ? parse_name(*scalar.type, scalar.value, item, *content)
                        : parse_scalar(*scalar.type, scalar.value, item));
        text.remove_prefix(std::min(item.size() + 1, text.size()));
    }
    return {};
}

} // namespace
} // namespace detail

Result<> from_text(const Type& type, void* value, std::string_view text) {
    return detail::parse_value(type, value, text, nullptr);
}

Result<> field_from_text(const Type& type, void* value, std::string_view path, std::string_view text,
                         const Content& content) {
    // The first step is taken by itself, so that an empty path is an error and does not name the whole value.
    const Result<detail::FieldPlace> first = detail::FieldPlace{&type}.step(path);
    REPRISE_TRY(first);
    return first->follow(path).and_then([&](detail::FieldPlace place) {
        return detail::parse_value(*place.type, detail::offset_by(value, place.offset), text, &content);
    });
}

} // namespace reprise
