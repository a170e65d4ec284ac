#pragma once

#include <cstdint>

#include <reprise/core/fields.hpp>

namespace reprise::space {

/// A set of up to 32 layers, one to a bit. What they mean is up to the game.
using LayerMask = std::uint32_t;

/// Every layer.
inline constexpr LayerMask all_layers = UINT32_MAX;

/// The layers that a shape is on, and those that it collides with.
struct Layers {
    LayerMask belongs_to = 1;
    LayerMask collides_with = all_layers;

    friend constexpr bool operator==(const Layers&, const Layers&) = default;
};
REPRISE_FIELDS(Layers, belongs_to, collides_with);

/// Whether each belongs to a layer that the other collides with.
[[nodiscard]] constexpr bool can_collide(Layers a, Layers b) {
    return (a.belongs_to & b.collides_with) != 0 && (b.belongs_to & a.collides_with) != 0;
}

} // namespace reprise::space
