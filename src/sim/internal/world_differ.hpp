#pragma once

#include <functional>

#include <reprise/sim/difference.hpp>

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
    /// If set, values are compared as this prints them, each with its own world's content. If not, they are compared
    /// exactly, and a component that one side lacks is only said to be `present` or `disabled` on the other.
    std::optional<TreeOptions> printing;
    /// If set, this is asked first about each value that either side has, even if their bytes are equal. It returns
    /// true if it has compared the two itself. An absent one is null.
    std::function<bool(Entity owner, const NamedValue* left, const NamedValue* right)> compares_itself;

    /// Whether the entity exists, which components it has, and their values. For the null entity: the resources and
    /// locals. An entity that only one side has is one change, to `entity_facts`.
    bool compare_values(Entity owner) const;
    /// The same, and then the entity's clock and its place in the hierarchy.
    bool compare(Entity owner) const;
    /// The number of players, each entity by index, and then the resources and locals.
    bool compare_all() const;
    /// Equal entities may still be iterated in another order, or be followed by other handles. This compares that.
    bool compare_order() const;
};

/// Like `first_difference`, but without a tick, so that it also serves between two systems.
[[nodiscard]] std::optional<Difference> state_difference(WorldReader left, WorldReader right);

} // namespace reprise::detail
