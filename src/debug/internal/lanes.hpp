#pragma once

#include <reprise/ecs/world.hpp>

#include "script/internal/inspect.hpp"

namespace reprise::debug::detail {

/// The timeline of states: when each entity's machine was in which state, and when each node of its graphs was active.
class Lanes {
public:
    struct Span {
        Tick from = 0;
        Tick to = 0; ///< Its last tick.
        std::string_view name;
    };
    struct Lane {
        Entity entity;
        std::string_view graph; ///< Empty for the entity's machine.
        std::string_view node;
        std::vector<Span> spans;
    };

    /// Adds the tick that `world` has just simulated. Names point into its content.
    void record(const World& world);
    /// The entity's lanes, in the order of their first spans.
    [[nodiscard]] std::vector<const Lane*> of(Entity entity) const;
    /// Recording stops at a limit, to bound the memory. This is the last tick that was recorded, if it has stopped.
    [[nodiscard]] std::optional<Tick> full_at() const { return full_at_; }

private:
    void note(Entity entity, const script::detail::ActiveNode& state, Tick tick);

    std::vector<std::vector<Lane>> by_index_;
    std::size_t spans_ = 0;
    std::optional<Tick> full_at_;
};

} // namespace reprise::debug::detail
