#pragma once

#include <reprise/core/vec.hpp>

namespace reprise::nav {

/// A command for an actor that has a `Seeker`: it should call `go_to`.
struct GoTo {
    Vec2 goal;
    Fixed within;
};
REPRISE_FIELDS(GoTo, goal, within);

/// Likewise: it should call `stop`.
struct StopGoing {};
REPRISE_FIELDS(StopGoing);

} // namespace reprise::nav
