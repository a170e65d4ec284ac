#include "core/internal/changes.hpp"

#include <reprise/core/detail/type_change.hpp>

#include "core/internal/format.hpp"
#include "core/internal/reflect.hpp"

namespace reprise::detail {

void apply_changes(Type& type, const std::vector<TypeChange>& changes) {
    for (Field& field : type.fields)
        field.stored_name = first_name(field.name, changes, changes.size());
    for (Enumerator& enumerator : type.enumerators)
        enumerator.stored_name = first_name(enumerator.name, changes, changes.size());
    for (std::size_t index = 0; index < changes.size(); ++index) {
        const TypeChange& change = changes[index];
        if (change.kind == TypeChange::Kind::was && type.stored_name.empty())
            type.stored_name = change.from;
        else if (change.kind == TypeChange::Kind::dropped)
            type.dropped.emplace_back(first_name(change.from, changes, index));
        else if (change.kind == TypeChange::Kind::migrated)
            type.migrations.push_back({&change.old_type(), change.migrate});
    }
}

bool restore_enumerator(const Type& type, void* value, std::string_view stored_name) {
    const Enumerator* named = find_stored(type.enumerators, stored_name);
    if (named != nullptr)
        std::memcpy(value, &named->value, type.size);
    return named != nullptr || was_dropped(type, stored_name);
}

std::string likely_new_name(const std::vector<std::string_view>& candidates) {
    return candidates.size() == 1 ? std::string(candidates.front()) : "NEW_NAME";
}

std::string no_place_in(const Type& type, std::string_view stored_name,
                        const std::function<bool(std::string_view)>& is_new) {
    const std::string_view what = type.kind == Kind::enumeration ? "value" : "field";
    const std::string name = in_quotes(stored_name);
    std::vector<std::string_view> candidates;
    std::string_view known_as;
    const auto look_through = [&](const auto& members) {
        for (const auto& member : members) {
            if (member.name == stored_name)
                known_as = member.stored_name;
            else if (is_new(member.stored_name))
                candidates.emplace_back(member.name);
        }
    };
    look_through(type.fields);
    look_through(type.enumerators);
    if (!known_as.empty())
        return format("the file has the {} {} of {}, which REPRISE_CHANGES says that files call {}: it was made before "
                      "that rename was declared",
                      what, name, type.name, in_quotes(known_as));
    return format(
        "{0} no longer has the {1} {2}. If it was renamed, write REPRISE_CHANGES({0}, renamed({2}, \"{3}\")); "
        "if it was dropped on purpose, write REPRISE_CHANGES({0}, dropped({2}));",
        type.name, what, name, likely_new_name(candidates));
}

} // namespace reprise::detail
