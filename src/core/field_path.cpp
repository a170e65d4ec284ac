#include "core/internal/field_path.hpp"

#include "core/internal/format.hpp"
#include "core/internal/parse_integer.hpp"
#include "core/internal/reflect.hpp"

namespace reprise::detail {

Result<FieldPlace> FieldPlace::member(std::string_view name, Reach reach) const {
    const Type& owner = reach == Reach::stored ? stored_type(*type) : *type;
    const auto fields = owner.stored.type == nullptr ? std::span(owner.fields) : std::span<const Field>();
    if (const Field* field = find_named(fields, name))
        return FieldPlace{field->type, offset + field->offset};
    return fail(format("{} has no field {}{}", owner.name, in_quotes(name), suggestion(name, names_of(fields))));
}

Result<FieldPlace> FieldPlace::step(std::string_view& path, Reach reach) const {
    const bool is_index = path.starts_with('[');
    path.remove_prefix(path.starts_with('.') ? 1 : 0);
    const std::string_view first = path.substr(0, path.find_first_of(".[", 1));
    path.remove_prefix(first.size());
    if (!is_index)
        return member(first, reach);

    const auto index = parse_integer<std::size_t>(first.substr(1, first.size() - 2));
    if (!index || !first.ends_with(']'))
        return fail(format("expected an index such as [0], not {}", in_quotes(first)));
    const Type& owner = reach == Reach::stored ? stored_type(*type) : *type;
    if (owner.kind == Kind::list && reach == Reach::stored)
        return FieldPlace{owner.element};
    if (owner.kind != Kind::array)
        return fail(format("{} is no array", owner.name));
    if (*index >= owner.length)
        return fail(format("there is no element {}: the array has {}, counted from 0", *index, owner.length));
    return FieldPlace{owner.element, offset + *index * owner.element->size};
}

Result<FieldPlace> FieldPlace::follow(std::string_view path, Reach reach) const {
    Result<FieldPlace> place = *this;
    while (place && !path.empty())
        place = place->step(path, reach);
    return place;
}

const Type& stored_type(const Type& type) {
    return type.stored.type != nullptr ? stored_type(*type.stored.type) : type;
}

std::string index_step(std::size_t index) {
    return format("[{}]", index);
}

std::string join_path(std::string_view path, std::string_view rest) {
    std::string joined(path);
    if (!path.empty() && !rest.empty() && rest.front() != '[')
        joined += '.';
    joined += rest;
    return joined;
}

} // namespace reprise::detail
