#pragma once

#include <optional>

#include <reprise/sim/save.hpp>

namespace reprise {

/// The first place where two worlds differ.
struct Difference {
    Tick tick = 0;         ///< The tick after which they differ; -1 if they do from the start.
    std::string system;    ///< The system that caused it. Only a sync test knows.
    Entity entity;         ///< Null if it is in no entity.
    std::string component; ///< Or the resource or local, or one of `(entity)`, `(world)`, `(cues)` and `(file)`.
    std::string field;     ///< A path such as `items[2].count`; empty if it is the whole value.
    std::string left;
    std::string right;

    /// Such as `tick 41, system Move, entity 3v1, Position.x: 1.5 against 2`.
    [[nodiscard]] std::string text() const;
};

/// The first difference between two worlds of one game: by entity, then resources and locals, then the rest.
/// There is none exactly if their digests are equal.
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
