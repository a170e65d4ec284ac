// How a fighter holds its body. A striking limb is aimed at the move's hit box, so the picture follows the frame data.
#pragma once

#include "view/screen.hpp"

namespace duel {

/// In the stage's units, from the feet of a fighter who faces right. Elbows and knees follow from these.
struct Pose {
    Point hip;
    Point neck;
    Point lead_hand;
    Point rear_hand;
    Point lead_foot;
    Point rear_foot;
};

[[nodiscard]] Pose blend(const Pose& from, const Pose& to, float share);
[[nodiscard]] Pose pose_of(const World& world, int player);

} // namespace duel
