#pragma once

#include <vector>

#include <reprise/ecs/entities.hpp>
#include <reprise/ecs/group.hpp>
#include <reprise/ecs/resources.hpp>
#include <reprise/ecs/system.hpp>
#include <reprise/space/grid.hpp>
#include <reprise/space/mover.hpp>

namespace reprise::space {

/// Moves each `Platform` by its velocity, and then each `Mover` by its own. Add it after the systems that set them.
/// A frozen entity does not move itself, and keeps its velocity; platforms still carry and push it.
struct MoverSystem {
    /// Its working memory.
    struct Workspace {
        Stage empty_stage;
        Grid grid;
        std::vector<Obstacle> platforms;
        std::vector<Obstacle> nearby;
        std::vector<Grid::Id> found;

        /// Forgets the platforms of this tick.
        void clear() { platforms.clear(); }
    };

    ReadContent content;
    ReadEntities entities;
    Group<Entity, Write<Platform>> platforms;
    Group<Entity, Write<Mover>> movers;
    Scratch<Workspace> workspace;

    /// One tick.
    void run();
};
REPRISE_SYSTEM(MoverSystem, content, entities, platforms, movers, workspace);

} // namespace reprise::space
