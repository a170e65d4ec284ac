// Finds the guards around a place. A tick asks only a few times, so looking at every guard is cheaper than a grid of
// them.
#pragma once

#include <reprise/ecs.hpp>
#include <reprise/space/overlap.hpp>

#include "gate/rules/state.hpp"

namespace gate {

struct Crowd {
    Group<Entity, Read<Body>, AllOf<Guard>> guards;

    /// Calls `visit(Entity, const Body&)` for each guard who reaches into `area`.
    template <class Visit>
    void each_in(const space::Circle& area, Visit visit) const {
        const space::Box near = space::bounds({area.center, area.radius + body_radius});
        for (const auto [guard, body] : guards)
            if (space::contains(near, body.position) &&
                space::overlaps(area, space::Circle{body.position, body_radius}))
                visit(guard, body);
    }
};
REPRISE_BUNDLE(Crowd, guards);

} // namespace gate
