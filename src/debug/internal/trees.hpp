#pragma once

#include <reprise/input/pad.hpp>

#include "core/internal/format.hpp"
#include "sim/internal/world_differ.hpp"

// How the debugger shows a world's state. It uses the toolkit's trees, and spells entities, pads, machines and graphs
// as their authors know them.
namespace reprise::debug::detail {

using reprise::detail::format;
using reprise::detail::NamedValue;
using reprise::detail::ValueTree;
using reprise::detail::WorldReader;

/// How much of a world is shown.
enum class Depth : std::uint8_t {
    outcome,   ///< A running graph shows only the variables that the outside can read.
    variables, ///< A running graph shows all its variables.
    exact,     ///< Everything that the digest covers is shown.
};

/// What the world itself keeps about an entity, under the name `(entity)`.
struct EntityFacts {
    reprise::detail::Clock clock;
    bool frozen = false;
    Entity parent;
    std::vector<Entity> children;
    std::uint32_t row = 0; ///< Only `Depth::exact` shows it.

    /// Precondition: `entity` exists.
    [[nodiscard]] static EntityFacts of(const World& world, Entity entity);
    static std::string reprise_name() { return std::string(reprise::detail::entity_facts); }
};
REPRISE_FIELDS(EntityFacts, clock, frozen, parent, children, row);

/// What the world keeps about itself, under the name `(world)`. Only `Depth::exact` shows more than the players.
struct WorldFacts {
    int players = 0;
    Tick tick = 0;
    std::vector<Entity> free_handles;

    static std::string reprise_name() { return std::string(reprise::detail::world_facts); }
};
REPRISE_FIELDS(WorldFacts, players, tick, free_handles);

/// In all of these the null entity stands for the world, which always exists.
[[nodiscard]] bool exists(const World& world, Entity owner);
/// By index.
[[nodiscard]] std::vector<Entity> entities_of(const World& world);
/// Reads `12v3`.
[[nodiscard]] std::optional<Entity> parse_entity(std::string_view text);
/// Such as `down`, `left`, `LP`.
[[nodiscard]] std::vector<std::string> key_names(input::Pad pad, std::span<const std::string> buttons);

/// The options with which the debugger calls `tree_of`. Both arguments must outlive them.
[[nodiscard]] reprise::detail::TreeOptions tree_options(const Content& content, std::span<const std::string> buttons);
/// A component, a resource or a local, or a part of one.
[[nodiscard]] ValueTree value_tree(const World& world, Entity owner, const NamedValue& value, Depth depth,
                                   std::span<const std::string> buttons);
/// Precondition: `owner` exists.
[[nodiscard]] ValueTree facts_tree(const World& world, Entity owner, Depth depth);
/// All values of `owner`, and then its facts; nothing if it does not exist.
[[nodiscard]] std::optional<ValueTree> owner_tree(const World& world, Entity owner, Depth depth,
                                                  std::span<const std::string> buttons);

/// A tree that may be absent, in the form that the toolkit takes, and as one line.
[[nodiscard]] inline const ValueTree* pointer_to(const std::optional<ValueTree>& tree) {
    return tree ? &*tree : nullptr;
}
[[nodiscard]] inline std::optional<std::string> line_of(const ValueTree* tree) {
    return tree != nullptr ? std::optional(tree->line()) : std::nullopt;
}
/// Whether two trees, either of which may be absent, differ anywhere.
[[nodiscard]] bool differ(const ValueTree* left, const ValueTree* right);

} // namespace reprise::debug::detail
