#pragma once

#include <optional>

#include <reprise/ecs/entity.hpp>
#include <reprise/space/layers.hpp>
#include <reprise/space/shapes.hpp>

namespace reprise {
class World;
} // namespace reprise

namespace reprise::space {

/// Where an entity is, for its own hit and hurt shapes and those of its descendants. The entity is their **owner**.
/// If it also has a `Mover`, the mover says where it is and how far it came, and only `mirrored` counts here.
struct Pose {
    Vec2 position{};
    bool mirrored = false;   ///< Its shapes are mirrored about its position, as when it faces left.
    bool teleported = false; ///< Set it when `position` jumps, so that the way is not swept. `HitSystem` clears it.
};
REPRISE_FIELDS(Pose, position, mirrored, teleported);

/// A component: a shape that strikes hurt shapes of other owners.
struct HitShape {
    Shape shape{};
    Vec2 offset{};   ///< From the owner's position to the shape's origin.
    Fixed degrees{}; ///< How far the shape is turned about its origin, from +x toward +y.
    Layers layers{};
    std::int32_t priority = 0; ///< Of the shapes of a group that touch a target, the highest lands the hit.
    /// An owner's shapes of one group hit each target once, until a tick on which the owner has none of that group.
    std::int32_t group = 0;
    Tick repeat = 0; ///< If above 0, it hits a target again after so many ticks of the owner's clock.
    Entity spares{}; ///< An owner that it never hits, such as who threw it.
};
REPRISE_FIELDS(HitShape, shape, offset, degrees, layers, priority, group, repeat, spares);

/// A component: a shape on which its owner can be hit.
struct HurtShape {
    Shape shape{};
    Vec2 offset{};   ///< As in `HitShape`.
    Fixed degrees{}; ///< As in `HitShape`.
    Layers layers{};
    std::int32_t priority = 0; ///< Of a target's shapes that are touched, the highest takes the hit, as a shield does.
};
REPRISE_FIELDS(HurtShape, shape, offset, degrees, layers, priority);

/// The message of `HitSystem`.
struct HitLanded {
    Entity attacker{};   ///< The owner of the hit shape.
    Entity target{};     ///< The owner of the hurt shape.
    Entity hit_shape{};  ///< The entity with the `HitShape`, whose other components can say what the hit does.
    Entity hurt_shape{}; ///< The entity with the `HurtShape`.
    Vec2 point{};        ///< About where they met: the middle of what their bounds shared.
    Fixed time{};        ///< When they met within the tick, from 0 to 1.

    friend constexpr bool operator==(const HitLanded&, const HitLanded&) = default;
};
REPRISE_FIELDS(HitLanded, attacker, target, hit_shape, hurt_shape, point, time);

/// Where the shape of `entity` is in the world, for drawing; nothing if it has no owner.
[[nodiscard]] std::optional<Shape> placed(const World& world, Entity entity, const HitShape& hit);
[[nodiscard]] std::optional<Shape> placed(const World& world, Entity entity, const HurtShape& hurt);

} // namespace reprise::space
