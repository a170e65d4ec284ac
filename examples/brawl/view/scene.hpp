// All that is on the screen. It follows the world, and never changes it.
#pragma once

#include "../rules/state.hpp"
#include "support/canvas.hpp"
#include "support/speaker.hpp"

namespace brawl {

constexpr support::Point screen{1024, 640};

struct Camera {
    support::Point center; ///< In the stage, with y up.
    float zoom = 0;        ///< 0 until it has seen the world.

    /// Where a place in the stage is drawn.
    [[nodiscard]] support::Point operator()(Vec2 place) const;
};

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

    support::Speaker speaker_;
    std::vector<Flash> flashes_;
    Camera camera_;
};

} // namespace brawl
