#pragma once

#include "debug/item.hpp"

namespace reprise::debug {

/// One thing in which two worlds differ.
struct Change {
    Entity owner;                    ///< Null for the world.
    std::string path;                ///< Such as `Body.position.x`; empty for the whole entity.
    std::optional<std::string> left; ///< Nothing where it is absent.
    std::optional<std::string> right;
};

/// Whether two items, either of which may be absent, differ anywhere.
[[nodiscard]] bool differ(const Item* left, const Item* right);

/// Appends what differs in one entity, or in the world's own parts. The worlds may have different content.
void add_changes(const World& left, const World& right, Entity owner, const Lens& lens, std::vector<Change>& changes);

/// The first `most` differences: by entity, and then in the world's own parts.
[[nodiscard]] std::vector<Change> changes_between(const World& left, const World& right, const Lens& lens,
                                                  std::size_t most);

} // namespace reprise::debug
