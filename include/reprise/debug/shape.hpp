#pragma once

#include <cstdint>
#include <string>
#include <variant>

#include <reprise/ecs/entity.hpp>
#include <reprise/space/shapes.hpp>

namespace reprise::debug {

/// What the studio's debugger draws of a world, in the game's own units, with y pointing up.
struct DebugShape {
    /// A straight line.
    struct Line {
        Vec2 from;
        Vec2 to;
    };
    /// Text above a point. An entity's first label is also its name in the debugger's lists.
    struct Label {
        Vec2 at;
        std::string text;
    };

    /// A segment, capsule, polygon or rotated box converts to `space::Shape`.
    std::variant<space::Box, space::Circle, Line, Label, space::Shape> figure;
    std::string layer;              ///< Such as `hit`. The debugger can hide each layer.
    std::uint32_t color = 0xffffff; ///< 0xRRGGBB.
    Entity entity;                  ///< What a click on it selects, if anything.
};

} // namespace reprise::debug
