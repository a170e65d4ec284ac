// Where fighters and projectiles can touch, for the rules and for the training display.
#pragma once

#include "rules/components.hpp"

namespace duel {

struct Boxes {
    Box push;
    std::array<std::optional<Box>, 2> hurt; ///< The body and an outstretched limb; neither while invulnerable.
    std::optional<Box> hit;
};

/// The attack and the outstretched limb that a move has on the present frame.
struct Reach {
    const Attack* attack = nullptr;
    const Box* limb = nullptr;
    bool invulnerable = false;
};

/// From the move's frame data, or else from the components that its graph holds, each of which may be null.
[[nodiscard]] Reach reach_of(const Fighter& fighter, const Content& content, const Attack* attack, const Limb* limb,
                             const Invulnerable* invulnerable);
[[nodiscard]] Boxes boxes_of(const Fighter& fighter, const Body& body, const Reach& reach, const Content& content);
[[nodiscard]] Box box_of(const Projectile& projectile, const Body& body);

// For code outside the world, such as the view and training mode.

[[nodiscard]] Reach reach_of(const World& world, int player);
[[nodiscard]] Boxes boxes_of(const World& world, int player);

} // namespace duel
