// What a player has held lately, newest first, with the number of ticks for each.
#pragma once

#include <reprise/state/ring.hpp>

#include "view/screen.hpp"

namespace duel {

class InputDisplay {
public:
    explicit InputDisplay(int player) : player_(player) {}

    /// Call it once a tick.
    void update(const World& world);
    void draw(Canvas& canvas) const;

private:
    struct Run {
        input::Pad pad;
        int ticks = 0;
    };

    int player_;
    Ring<Run, 10> runs_;
};

} // namespace duel
