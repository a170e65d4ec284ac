#pragma once

#include <algorithm>
#include <functional>

#include <reprise/core/type.hpp>

// Finding today's place for what a file holds, after the changes that `REPRISE_CHANGES` declares.
namespace reprise::detail {

/// The field or enumerator that files call `stored_name`, or null.
template <class Items>
[[nodiscard]] auto find_stored(const Items& items, std::string_view stored_name) -> decltype(&*items.begin()) {
    for (const auto& item : items)
        if (item.stored_name == stored_name)
            return &item;
    return nullptr;
}

[[nodiscard]] inline bool was_dropped(const Type& type, std::string_view stored_name) {
    return std::find(type.dropped.begin(), type.dropped.end(), stored_name) != type.dropped.end();
}

/// Whether `type`, or any type within it, has dropped something or has a migration.
[[nodiscard]] bool drops_or_migrates(const Type& type);

/// Stores the enumerator that files call `stored_name`. For one that was dropped, `value` stays as it is. Returns false
/// if `type` has no place for it.
[[nodiscard]] bool restore_enumerator(const Type& type, void* value, std::string_view stored_name);

/// The refusal of a stored field or enumerator that `type` has no place for, with the lines that would give it one.
/// `is_new` tells the members that the file lacks, since one of those may be the same under a new name.
[[nodiscard]] std::string no_place_in(const Type& type, std::string_view stored_name,
                                      const std::function<bool(std::string_view stored_name)>& is_new);

/// Of the names that something could have been renamed to, the one to show in a message: the only one, or a stand-in.
[[nodiscard]] std::string likely_new_name(const std::vector<std::string_view>& candidates);

} // namespace reprise::detail
