// All that is on the screen. It follows the world, and never changes it.
#pragma once

#include "../rules/state.hpp"
#include "support/canvas.hpp"
#include "support/speaker.hpp"

namespace arena {

constexpr support::Point screen{1020, 650};

/// Where a place on the floor is drawn.
[[nodiscard]] support::Point project(Vec2 place);

class Scene {
public:
    /// Call it after each step.
    void update(World& world);
    void draw(support::Canvas& canvas, const World& world) const;

private:
    struct Flash {
        CueKey key;
        Effect effect;
        int age = 0;
    };
    struct Token {
        CueKey key;
        Entity entity;
        int age = 0;
    };

    support::Speaker speaker_;
    std::vector<Flash> flashes_;
    std::vector<Token> tokens_; ///< The pickups, which grow as they appear.
};

} // namespace arena
