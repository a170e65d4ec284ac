// Finds guards their way round hedges.
#pragma once

#include <reprise/nav/seeker.hpp>

#include "gate/rules/terrain.hpp"

namespace gate {

struct Routes {
    Sightlines sightlines;
    ReadResource<Planting> planting;

    /// Sends the seeker of a guard at `from` toward `to`, as far as the next court. If he can go straight, it stops.
    void plan(nav::Seeker& seeker, Vec2 from, Vec2 to) const;
};
REPRISE_BUNDLE(Routes, sightlines, planting);

} // namespace gate
