#pragma once

#include <vector>

#include <reprise/debug/shape.hpp>
#include <reprise/space/hits.hpp>

namespace reprise::debug {

/// Appends the world's hurt shapes and hit shapes, on the layers `hurt` and `hit`.
void add_hit_shapes(std::vector<DebugShape>& shapes, const World& world);

} // namespace reprise::debug
