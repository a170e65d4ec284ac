#pragma once

#include <reprise/core/vec.hpp>
#include <reprise/ecs/entity.hpp>

// A step sends these when it has moved everything: all `ContactEnded`, then `SensorExited`, `ContactBegan` and
// `SensorEntered`, each kind in the order of its two handles.
namespace reprise::physics {

/// A message: two bodies or characters have begun to touch. `a` has the lower handle.
struct ContactBegan {
    Entity a;
    Entity b;
    Vec3 point;
    Vec3 normal; ///< From `a` toward `b`.
    Fixed speed; ///< At which they were approaching, along the normal.

    static std::string reprise_name() { return "reprise.physics.ContactBegan"; }
};
REPRISE_FIELDS(ContactBegan, a, b, point, normal, speed);

/// A message: they have parted, or one has been destroyed or has lost its body. Falling asleep ends no contact.
struct ContactEnded {
    Entity a;
    Entity b;

    static std::string reprise_name() { return "reprise.physics.ContactEnded"; }
};
REPRISE_FIELDS(ContactEnded, a, b);

/// A message: a body or a character has begun to overlap a sensor. Of two sensors, `sensor` has the lower handle.
struct SensorEntered {
    Entity sensor;
    Entity visitor;

    static std::string reprise_name() { return "reprise.physics.SensorEntered"; }
};
REPRISE_FIELDS(SensorEntered, sensor, visitor);

/// A message: the visitor has left, or one of the two has been destroyed or has lost its body.
struct SensorExited {
    Entity sensor;
    Entity visitor;

    static std::string reprise_name() { return "reprise.physics.SensorExited"; }
};
REPRISE_FIELDS(SensorExited, sensor, visitor);

} // namespace reprise::physics
