// Health bars, the timer, round markers and banners.
#pragma once

#include "view/screen.hpp"

namespace duel {

class Hud {
public:
    explicit Hud(std::array<std::string, 2> names) : names_(std::move(names)) {}

    /// Call it once a tick.
    void update(const World& world);
    void draw(Canvas& canvas, const World& world) const;

private:
    void draw_player(Canvas& canvas, const World& world, int player) const;

    std::array<std::string, 2> names_;
    std::array<float, 2> trails_{}; ///< What each health bar showed before the present combo.
};

} // namespace duel
