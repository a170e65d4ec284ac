#pragma once

#include <optional>

#include <reprise/sim/save.hpp>

namespace reprise {

/// The first place where two worlds differ.
struct Difference {
    Tick tick = 0;         ///< The tick after which they differ; -1 if they differ from the start.
    std::string system;    ///< The system that caused it. Only a sync test fills it in.
    Entity entity;         ///< Null if the difference is not in an entity.
    std::string component; ///< A component, resource or local; or `(entity)`, `(world)`, `(cues)` or `(file)`.
    std::string field;     ///< A path such as `items[2].count`; empty if it is the whole value.
    std::string left;
    std::string right; ///< Empty where a sync test found something other than a difference, which `left` explains.

    /// Such as `tick 41, system Move, entity 3v1, Position.x: 1.5 against 2`.
    [[nodiscard]] std::string text() const;
};

/// The first difference between two worlds of one game: by entity, then resources and locals, then the rest.
/// It finds one if and only if their digests differ.
[[nodiscard]] std::optional<Difference> first_difference(const World& left, const World& right);

/// A save or a replay, with its name for messages.
struct NamedBytes {
    std::string_view name;
    std::string_view bytes;
};

/// The first difference between two files. Two replays are simulated side by side and their recorded states are
/// compared; a replay beside a save is taken at the save's tick.
[[nodiscard]] Result<std::optional<Difference>> first_difference(const Game& game, NamedBytes left, NamedBytes right,
                                                                 const LoadOptions& options = {});

} // namespace reprise
