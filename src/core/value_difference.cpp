#include <algorithm>

#include "core/format.hpp"
#include "core/reflect.hpp"

namespace reprise {
namespace {

ValueDifference beneath(std::string_view step, ValueDifference difference) {
    const bool needs_dot = !difference.path.empty() && difference.path.front() != '[';
    difference.path = detail::format("{}{}{}", step, needs_dot ? "." : "", difference.path);
    return difference;
}

std::optional<ValueDifference> elements_difference(const Type& type, const void* left, const void* right,
                                                   const Content& content) {
    const detail::Elements lefts(type, left);
    const detail::Elements rights(type, right);
    const std::size_t shared = std::min(lefts.size(), rights.size());
    for (std::size_t index = 0; index < shared; ++index)
        if (auto difference = first_difference(*type.element, lefts[index], rights[index], content))
            return beneath(detail::format("[{}]", index), std::move(*difference));
    if (lefts.size() == rights.size())
        return {};
    const auto next_of = [&](const detail::Elements& elements) {
        return elements.size() > shared ? to_text(*type.element, elements[shared]) : "absent";
    };
    return ValueDifference{detail::format("[{}]", shared), next_of(lefts), next_of(rights)};
}

std::optional<ValueDifference> fields_difference(const Type& type, const void* left, const void* right,
                                                 const Content& content) {
    for (const Field& field : type.fields) {
        auto difference = first_difference(*field.type, detail::offset_by(left, field.offset),
                                           detail::offset_by(right, field.offset), content);
        if (!difference)
            continue;
        // The stored form has the names that people know.
        if (type.stored.type != nullptr)
            if (auto stored = first_difference(*type.stored.type, detail::stored_value(type, left, content).data(),
                                               detail::stored_value(type, right, content).data(), content))
                return stored;
        return beneath(field.name, std::move(*difference));
    }
    return {};
}

} // namespace

std::optional<ValueDifference> first_difference(const Type& type, const void* left, const void* right,
                                                const Content& content) {
    bool same = false;
    switch (type.kind) {
    case Kind::structure: return fields_difference(type, left, right, content);
    case Kind::array:
    case Kind::list: return elements_difference(type, left, right, content);
    case Kind::text: same = detail::load_text(type, left) == detail::load_text(type, right); break;
    case Kind::floating: same = detail::load_float_bits(type, left) == detail::load_float_bits(type, right); break;
    default: same = detail::load_integer(type, left) == detail::load_integer(type, right);
    }
    if (same)
        return {};
    return ValueDifference{"", to_text(type, left), to_text(type, right)};
}

} // namespace reprise
