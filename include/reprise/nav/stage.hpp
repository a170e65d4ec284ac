#pragma once

#include <reprise/nav/seeker.hpp>
#include <reprise/space/mover.hpp>

namespace reprise::nav {

/// How `tiles_of` reads a stage.
struct StageOptions {
    /// A cost for the tiles that overlap something with one of these tags. A tile takes the last that applies.
    struct Ground {
        space::Tags tags = 0;
        std::uint8_t cost = 1;
    };

    /// By default that of the stage's tile map, or its shorter side. Tiles over other shapes should be no wider than
    /// the agent.
    std::optional<Fixed> tile_size;
    std::optional<space::Box> area; ///< By default the stage's tile map, or without one the stage's bounds.
    space::LayerMask mask = space::all_layers;
    std::vector<Ground> grounds;
};

/// The tiles of a stage that is seen from above. A tile is a wall if any solid or chain reaches into it.
[[nodiscard]] Result<Tiles> tiles_of(const space::Stage& stage, const StageOptions& options = {});

/// How a side-on character moves. Speeds are in units a tick, and are positive whichever way y points.
struct Jumper {
    space::Mover mover; ///< Its body and settings. `up` points along y.
    Fixed run_speed;
    Fixed air_speed; ///< Sideways. For a character that takes time to gain speed, give less than its top speed.
    Fixed jump_speed;
    std::uint8_t air_jumps = 0;
    Fixed air_jump_speed;
    Fixed gravity;
    Fixed fall_speed = space::coordinate_limit; ///< The most that it reaches.

    /// What `Seeker::steer` needs to know of a mover.
    [[nodiscard]] static Footing footing(const space::Mover& moved);
    /// Sets a mover's velocity for one tick, with gravity. Links are made for a character who moves like this.
    void apply(const Steering& steering, space::Mover& moved) const;
};

/// The places where a character can stand in a stage that is seen from the side, with the walks, jumps, falls and drops
/// between them. Each link has been tried with `space::move`, so call it when loading. Nodes are positions of the
/// mover, half its width apart. Moving platforms are no part of a stage, and so none of the graph.
[[nodiscard]] Result<Graph> graph_of(const space::Stage& stage, const Jumper& jumper);

} // namespace reprise::nav
