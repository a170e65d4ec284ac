#pragma once

#include <reprise/core/ranged.hpp>
#include <reprise/core/vec.hpp>
#include <reprise/ecs/schedule.hpp>

namespace reprise::physics {

/// The most bodies and characters that a world simulates. Further ones are left out, and that is a fault.
inline constexpr std::size_t max_bodies = 65'536;

/// A resource: what holds for the whole simulation. A system may change it at any time.
struct Settings {
    Vec3 gravity{0, -9.81_fx, 0}; ///< In metres a second squared, of which at most 10,000 count.
    Ranged<1, 1000> ticks_per_second = 60;
    /// How many times a tick looks for contacts and solves them. Stacks need about 60 of those a second.
    Ranged<1, 16> substeps = 1;
    /// With more contacts than this, or more pairs of bodies whose bounds overlap, nothing moves and that is a fault.
    /// Memory follows the contacts that exist, not this limit.
    Ranged<1, 500'000> max_contacts = 65'536;

    static std::string reprise_name() { return "reprise.physics.Settings"; }
};
REPRISE_FIELDS(Settings, gravity, ticks_per_second, substeps, max_contacts);

/// The system that moves all bodies and characters by one tick, and then sends the messages about contacts. Add it to a
/// schedule once, after the systems that push bodies.
[[nodiscard]] Schedule simulation();

} // namespace reprise::physics
