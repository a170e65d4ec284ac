// The backdrop, and the box display.
#pragma once

#include "view/screen.hpp"

namespace duel {

void draw_stage(Canvas& canvas);
/// Push boxes in white, hurt boxes in green and hit boxes in red.
void draw_boxes(Canvas& canvas, const World& world);

} // namespace duel
