// Where fighters and projectiles can touch, for the rules and for the training display.
#pragma once

#include "rules/components.hpp"

namespace duel {

struct Boxes {
    Box push;
    std::array<std::optional<Box>, 2> hurt; ///< The body and an outstretched limb; neither while invulnerable.
    std::optional<Box> hit;
};

[[nodiscard]] Boxes boxes_of(const Fighter& fighter, const Body& body, const Content& content);
[[nodiscard]] Box box_of(const Projectile& projectile, const Body& body, const Content& content);

} // namespace duel
