#pragma once

#include <vector>

#include <reprise/ecs/group.hpp>
#include <reprise/ecs/messages.hpp>
#include <reprise/ecs/resources.hpp>
#include <reprise/ecs/system.hpp>
#include <reprise/space/grid.hpp>
#include <reprise/space/mover.hpp>
#include <reprise/state/vector.hpp>

namespace reprise::space {

/// An area that stops nothing, and notices the movers and the other sensors that overlap it.
struct Sensor {
    Vec2 position{}; ///< If its entity has a `Mover` or a `Platform`, this is relative to that one's position.
    Shape shape{};   ///< Relative to `position`.
    /// It notices what belongs to a layer in `collides_with`. By default it belongs to none, so nothing notices it.
    Layers layers{0, all_layers};
    Tags tags = 0; ///< The game's own, which its messages carry.
};
REPRISE_FIELDS(Sensor, position, shape, layers, tags);

/// A message: `visitor` has begun to overlap `sensor`.
struct SensorEntered {
    Entity sensor;
    Entity visitor;
    Tags tags = 0; ///< The sensor's.

    friend constexpr bool operator==(const SensorEntered&, const SensorEntered&) = default;
};
REPRISE_FIELDS(SensorEntered, sensor, visitor, tags);

/// A message: `visitor` has left `sensor`, or one of them was destroyed or lost its component. Every `SensorEntered` is
/// followed by one.
struct SensorExited {
    Entity sensor;
    Entity visitor;
    Tags tags = 0; ///< Those that its `SensorEntered` had.
};
REPRISE_FIELDS(SensorExited, sensor, visitor, tags);

/// A resource: who is in which sensor.
struct SensorVisits {
    Vector<SensorEntered> visits; ///< By sensor, and then by visitor.

    /// The visits to one sensor.
    [[nodiscard]] std::span<const SensorEntered> of(Entity sensor) const;
};
REPRISE_FIELDS(SensorVisits, visits);

/// Sends the messages of sensors: first the exits and then the entries, each by sensor and then by visitor. A mover
/// that crosses a sensor within one tick enters on that tick, and exits on the next. Add it after `MoverSystem`.
struct SensorSystem {
    /// Its working memory.
    struct Workspace {
        /// Something that sensors can notice.
        struct Visitor {
            Entity entity;
            Shape shape;
            Vec2 moved;
        };

        Grid grid;
        std::vector<Visitor> visitors;
        std::vector<Grid::Id> found;
        std::vector<SensorEntered> before;
        std::vector<SensorEntered> after;

        /// Forgets the visitors of this tick.
        void clear();
    };

    Group<Entity, Read<Sensor>, Maybe<Read<Mover>>, Maybe<Read<Platform>>> sensors;
    Group<Entity, Read<Mover>> movers;
    WriteResource<SensorVisits> current;
    Emitter<SensorEntered> entered;
    Emitter<SensorExited> exited;
    Scratch<Workspace> workspace;

    /// One tick.
    void run();
};
REPRISE_SYSTEM(SensorSystem, sensors, movers, current, entered, exited, workspace);

/// Where a sensor is, given the `Mover` and the `Platform` of its entity, or null for those that it lacks.
[[nodiscard]] Shape placed_shape(const Sensor& sensor, const Mover* mover, const Platform* platform);

} // namespace reprise::space
