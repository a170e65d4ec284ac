// A fighter on the screen.
#pragma once

#include "view/pose.hpp"

namespace duel {

class Figure {
public:
    Figure(const World& world, int player) : player_(player), pose_(pose_of(world, player)) {}

    /// Moves toward the pose that the world asks for. Call it once a tick.
    void update(const World& world);
    void draw(Canvas& canvas, const World& world) const;

private:
    int player_;
    Pose pose_;
    Tick tick_ = 0;
};

} // namespace duel
