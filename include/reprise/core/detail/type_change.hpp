#pragma once

#include <reprise/core/type.hpp>

// What `REPRISE_CHANGES` lists, and the reasoning about names that both the compiler and the library need.
namespace reprise::detail {

struct TypeChange {
    enum class Kind : std::uint8_t { was, renamed, dropped, migrated };

    Kind kind = Kind::was;
    std::string_view from = {};
    std::string_view to = {};
    const Type& (*old_type)() = nullptr;
    Result<> (*migrate)(const void* old, void* value) = nullptr;
};

/// Takes the first name off a macro's argument list, without the underscore that ends a private member's name. It is
/// empty after the last.
constexpr std::string_view take_name(std::string_view& names) {
    while (!names.empty() && (names.front() == ',' || names.front() == ' '))
        names.remove_prefix(1);
    const std::string_view name = names.substr(0, names.find_first_of(", "));
    names.remove_prefix(name.size());
    return name.substr(0, name.size() - (name.ends_with('_') ? 1 : 0));
}

/// The name that a member had at first, if it was called `name` after the first `count` changes.
template <class Changes>
constexpr std::string_view first_name(std::string_view name, const Changes& changes, std::size_t count) {
    while (count-- > 0)
        if (changes[count].kind == TypeChange::Kind::renamed && changes[count].to == name)
            name = changes[count].from;
    return name;
}

/// Whether each rename leads to a member in `names`, or to a later rename or drop.
template <class Changes>
constexpr bool renames_lead_somewhere(const Changes& changes, std::string_view names) {
    for (std::size_t index = 0; index < changes.size(); ++index) {
        bool leads = changes[index].kind != TypeChange::Kind::renamed;
        for (std::string_view rest = names; !leads && !rest.empty();)
            leads = take_name(rest) == changes[index].to;
        for (std::size_t later = index + 1; !leads && later < changes.size(); ++later)
            leads = changes[later].kind != TypeChange::Kind::was && changes[later].from == changes[index].to;
        if (!leads)
            return false;
    }
    return true;
}

/// Whether no member in `names` has the first name of another member, or of a dropped one.
template <class Changes>
constexpr bool first_names_differ(const Changes& changes, std::string_view names) {
    for (std::size_t index = 0; index < changes.size(); ++index) {
        const TypeChange& change = changes[index];
        if (change.kind != TypeChange::Kind::renamed && change.kind != TypeChange::Kind::dropped)
            continue;
        int users = change.kind == TypeChange::Kind::dropped ? 1 : 0;
        for (std::string_view rest = names; !rest.empty();)
            if (first_name(take_name(rest), changes, changes.size()) == first_name(change.from, changes, index))
                ++users;
        if (users > 1)
            return false;
    }
    return true;
}

/// Gives `type` and its members their stored names, and notes what was dropped and what migrates.
void apply_changes(Type& type, const std::vector<TypeChange>& changes);

} // namespace reprise::detail
