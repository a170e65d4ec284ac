#pragma once

#include <span>

#include <reprise/ecs/entity.hpp>
#include <reprise/space/stage.hpp>

namespace reprise::space {

/// A mover's body never ends a move deeper than this in a stage, and bumps lower than half of it are not felt.
inline constexpr Fixed mover_tolerance = Fixed::ratio(1, 512);

/// Something that a mover touches. It converts to false if there is no such contact.
struct MoverContact {
    Vec2 normal{}; ///< Toward the mover, with length 1; zero if there is no contact.
    Material material{};
    Entity entity{}; ///< The platform, or null for the stage.
    Vec2 velocity{}; ///< The platform's.

    /// Whether there is a contact.
    constexpr explicit operator bool() const { return normal != Vec2{}; }
    friend constexpr bool operator==(const MoverContact&, const MoverContact&) = default;
};
REPRISE_FIELDS(MoverContact, normal, material, entity, velocity);

/// A corner at which the ground ends. It converts to false if there is none.
struct Ledge {
    Vec2 point{};
    Vec2 outward{}; ///< Level and toward the drop, with length 1; zero if there is no ledge.
    Material material{};
    Entity entity{}; ///< The platform, or null for the stage.

    /// Whether there is a ledge.
    constexpr explicit operator bool() const { return outward != Vec2{}; }
    friend constexpr bool operator==(const Ledge&, const Ledge&) = default;
};
REPRISE_FIELDS(Ledge, point, outward, material, entity);

/// A character that walks and slides through a stage. All its state is here, so it rewinds as any component does.
struct Mover {
    Vec2 position{};
    /// In units a tick. A move takes away the part that goes into a contact. On the ground, the level part is the
    /// speed along the slope, and an upward part is a jump.
    Vec2 velocity{};
    /// A box, a circle or a capsule, relative to `position`, and at least 1/64 thick.
    Shape body = Box{{-0.5_fx, 0}, {0.5_fx, 1}};
    Vec2 up{0, 1};            ///< Zero for a game seen from above, in which every contact is a wall.
    Fixed max_slope = 0.8_fx; ///< The steepest ground, in radians, up to 1.5. The default is just over 45 degrees.
    Fixed step_height{};      ///< It walks up and down steps of this height.
    Fixed snap_distance{};    ///< It stays on the ground over drops of this height. Slopes need none.
    Fixed ledge_reach{};      ///< How far beside and above the upper half of its body `grab` looks.
    Layers layers{};
    bool drop_through = false; ///< Set it to pass one-way surfaces in the next move, which clears it.
    Ref<Stage> stage{};        ///< For `MoverSystem`, if the content has several stages.

    // Each move sets the rest.
    MoverContact ground{};
    MoverContact wall{}; ///< If there is one on each side, that toward which it moved.
    MoverContact ceiling{};
    Ledge ledge{};        ///< On the ground: an edge under its body.
    Ledge grab{};         ///< In the air: the nearest solid corner within `ledge_reach` that faces it.
    bool crushed = false; ///< A platform left it no room, or it is deep inside a solid.
    Vec2 moved{};         ///< How far it went, with what platforms added.

    /// Its body, where it is.
    [[nodiscard]] Shape shape() const { return body.moved(position); }
};
REPRISE_FIELDS(Mover, position, velocity, body, up, max_slope, step_height, snap_distance, ledge_reach, layers,
               drop_through, stage, ground, wall, ceiling, ledge, grab, crushed, moved);

/// A solid that the game moves. It carries and pushes movers, and nothing stops it.
struct Platform {
    Vec2 position{};
    Vec2 velocity{}; ///< In units a tick.
    Shape shape{};   ///< Relative to `position`.
    Material material{};
    Vec2 moved{}; ///< How far its latest move took it. `MoverSystem` sets it.
};
REPRISE_FIELDS(Platform, position, velocity, shape, material, moved);

/// A platform as `move` sees it, after it has made its own move of this tick.
struct Obstacle {
    Shape shape{}; ///< Where it is.
    Vec2 moved{};  ///< How far it came in this tick.
    Material material{};
    Entity entity{};
};

/// Moves `mover` by one tick, and sets its contacts. It does not allocate. A body or a setting that is not valid is a
/// broken precondition, which within a tick is a fault.
void move(Mover& mover, const Stage& stage, std::span<const Obstacle> platforms = {});

} // namespace reprise::space
