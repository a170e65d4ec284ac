#pragma once

#include <reprise/debug/shape.hpp>

namespace reprise::harness {

/// What `Program::debug_shapes` gives the studio's debugger to draw.
using DebugShape = debug::DebugShape;

} // namespace reprise::harness
