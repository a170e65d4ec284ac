// What the view adds to the fight: sparks, shakes, sounds and combo counts from cues, and fireballs from views.
#pragma once

#include <map>

#include "support/speaker.hpp"
#include "view/screen.hpp"

namespace duel {

class Flourishes {
public:
    /// Polls the world, and ages what is showing by one tick.
    void update(World& world);
    void draw(Canvas& canvas, const World& world) const;
    /// How far to shift the stage.
    [[nodiscard]] Point shake() const;

private:
    struct Spark {
        Effect effect;
        int age = 0;
    };
    struct Fireball {
        Entity entity;
        int age = 0;
    };

    // These are stored by key, since keys survive a rollback: a cancelled cue takes its spark away again.
    std::map<CueKey, Spark> sparks_;
    std::map<CueKey, Fireball> fireballs_;
    support::Speaker speaker_;
};

} // namespace duel
