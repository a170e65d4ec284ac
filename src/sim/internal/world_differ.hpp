#pragma once

#include <functional>

#include "core/internal/value_tree.hpp"
#include "ecs/internal/world_reader.hpp"

namespace reprise::detail {

/// The names under which the world's own records of an entity, and of itself, are reported.
inline constexpr std::string_view entity_facts = "(entity)";
inline constexpr std::string_view world_facts = "(world)";

/// One place where two worlds differ.
struct WorldChange {
    Entity owner;                    ///< Null for the world.
    std::string_view name;           ///< Of a component, a resource or a local; or `entity_facts` or `world_facts`.
    std::string field;               ///< Such as `items[2].count`; empty for the whole value or the whole entity.
    std::optional<std::string> left; ///< Nothing where it is absent.
    std::optional<std::string> right;
};

/// The one walk over two worlds of one game, whose content may differ. It matches entities by handle and values by
/// name. Each function gives false as soon as `visit` has.
struct WorldDiffer {
    WorldReader left;
    WorldReader right;
    /// Gets each difference, and says whether to go on.
    std::function<bool(WorldChange change)> visit;
    /// How values are printed, and so compared. Each side's own content takes the place of the one here.
    TreeOptions printing{.quote_text = true};
    /// If set, this is asked first about each value that either side has, even if their bytes are equal. It returns
    /// true if it has compared the two itself. An absent one is null.
    std::function<bool(Entity owner, const NamedValue* left, const NamedValue* right)> compares_itself;

    /// One entity: whether it exists, which components it has, their values, its clock and its place in the hierarchy.
    /// For the null entity: the resources and locals.
    bool compare(Entity owner) const;
    /// The number of players, each entity by index, and then the resources and locals.
    bool compare_all() const;
    /// What else the digest covers: the order of rows, the handles to come, and the tick.
    bool compare_bookkeeping() const;
};

} // namespace reprise::detail
