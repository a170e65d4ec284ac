#include <reprise/core/fields.hpp>

#include <algorithm>
#include <numeric>

#include <reprise/core/hash.hpp>

namespace reprise::detail {
namespace {

void place_within(Layout& layout, const Type& part, std::size_t offset) {
    std::copy(part.layout.mask.begin(), part.layout.mask.end(), layout.mask.data() + offset);
    for (const Layout::Part& number : part.layout.floats)
        layout.floats.push_back({offset + number.offset, number.type});
    for (const Layout::Part& list : part.layout.lists)
        layout.lists.push_back({offset + list.offset, list.type});
    // A description cannot point to itself while it is being built, so its owner adds it.
    if (part.kind == Kind::floating)
        layout.floats.push_back({offset, &part});
    if (part.kind == Kind::list || part.kind == Kind::text)
        layout.lists.push_back({offset, &part});
}

Layout layout_of(const Type& type) {
    const bool is_scalar = type.kind <= Kind::enumeration;
    Layout layout{.mask = std::vector(type.size, is_scalar ? std::byte{0xff} : std::byte{0})};
    for (const Field& field : type.fields)
        place_within(layout, *field.type, field.offset);
    for (std::size_t index = 0; index < type.length; ++index)
        place_within(layout, *type.element, index * type.element->size);
    layout.packed = type.kind != Kind::floating && layout.floats.empty() &&
                    std::find(layout.mask.begin(), layout.mask.end(), std::byte{0}) == layout.mask.end();
    return layout;
}

} // namespace

Type completed(Type type) {
    type.id = name_id(type.name);
    type.layout = layout_of(type);
    type.fields_by_name.resize(type.fields.size());
    std::iota(type.fields_by_name.begin(), type.fields_by_name.end(), std::size_t{0});
    std::sort(type.fields_by_name.begin(), type.fields_by_name.end(),
              [&](std::size_t a, std::size_t b) { return type.fields[a].name < type.fields[b].name; });
    const auto twin =
        std::adjacent_find(type.fields_by_name.begin(), type.fields_by_name.end(),
                           [&](std::size_t a, std::size_t b) { return type.fields[a].name == type.fields[b].name; });
    REPRISE_EXPECTS(twin == type.fields_by_name.end(), "two members' names differ only by a final underscore");
    return type;
}

std::vector<std::string> split_names(std::string_view names) {
    std::vector<std::string> split;
    for (std::size_t start = names.find_first_not_of(", "); start != std::string_view::npos;) {
        const std::size_t end = std::min(names.find_first_of(", ", start), names.size());
        split.emplace_back(names.substr(start, end - start - (names[end - 1] == '_' ? 1 : 0)));
        start = names.find_first_not_of(", ", end);
    }
    return split;
}

void add_fields(Type& type, const char* names, const void* sample, std::initializer_list<const void*> members,
                std::initializer_list<const Type*> types) {
    for (std::string& name : split_names(names)) {
        const std::size_t index = type.fields.size();
        const auto offset = static_cast<const char*>(members.begin()[index]) - static_cast<const char*>(sample);
        type.fields.push_back({std::move(name), types.begin()[index], static_cast<std::size_t>(offset)});
    }
}

} // namespace reprise::detail
