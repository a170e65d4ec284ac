// What controllers say to Gate's actors, and what they hear back.
#pragma once

#include "gate/rules/state.hpp"

namespace gate {

/// To the intruder: keep going this way, or stop for zero.
struct Walk {
    Vec2 direction;
};
REPRISE_FIELDS(Walk, direction);

/// To the intruder.
struct Leap {};
REPRISE_FIELDS(Leap);

/// To the intruder: start to charge the sling.
struct Draw {};
REPRISE_FIELDS(Draw);

/// To the intruder: give up the charge, and keep the pebble.
struct Lower {};
REPRISE_FIELDS(Lower);

/// To the intruder: release the sling, with whatever charge it has.
struct Throw {
    Vec2 aim;
};
REPRISE_FIELDS(Throw, aim);

/// To anyone. A guard who is on the move turns back to his way.
struct Face {
    Vec2 direction;
};
REPRISE_FIELDS(Face, direction);

/// To a guard: there is something at this place.
struct Notice {
    Vec2 where;
};
REPRISE_FIELDS(Notice, where);

/// From the intruder: he can move again after a throw.
struct Recovered {};
REPRISE_FIELDS(Recovered);

/// From a guard: he has run all the way to his destination.
struct Arrived {};
REPRISE_FIELDS(Arrived);

/// To the world, from the entry to a guard's chase and the exit from it.
struct ChasersChanged {
    int by = 0;
};
REPRISE_FIELDS(ChasersChanged, by);

/// To the world, from a sling's graph.
struct Shot {
    Entity by;
    Vec2 line; ///< To where the pebble lands, if no wall is in the way.
};
REPRISE_FIELDS(Shot, by, line);

} // namespace gate
