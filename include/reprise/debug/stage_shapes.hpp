#pragma once

#include <vector>

#include <reprise/debug/shape.hpp>
#include <reprise/ecs/world.hpp>
#include <reprise/space/stage.hpp>

namespace reprise::debug {

/// Adds a stage's edges on the layer `stage`, and its named objects on `objects`.
void add_shapes(std::vector<DebugShape>& shapes, const space::Stage& stage);

/// Adds a world's movers, platforms and sensors on layers of those names, and the movers' contacts on `contacts`.
void add_shapes(std::vector<DebugShape>& shapes, const World& world);

} // namespace reprise::debug
