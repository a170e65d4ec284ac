// Chaotic motion in float and double: one bit that is rounded differently soon changes every position.
#include <cmath>
#include <limits>

#include <reprise/ecs.hpp>

#include "scenario.hpp"

namespace platforms {
namespace {

using namespace reprise;

struct Wind {
    float strength = 0;
};
REPRISE_FIELDS(Wind, strength);

struct Mote {
    float x = 0, y = 0, vx = 0, vy = 0;
};
REPRISE_FIELDS(Mote, x, y, vx, vy);

struct Ember {
    double heat = 0;
    float glow = 1;    ///< Fades through the denormals, which some hosts flush to zero.
    float nothing = 0; ///< A NaN, whose sign differs between x86 and ARM.
};
REPRISE_FIELDS(Ember, heat, glow, nothing);

struct Scatter {
    Entities entities;
    Random random;

    void initialize() {
        const auto draw = [&] { return static_cast<float>(random->next() % 2001) / 1000.0F - 1.0F; };
        for (int count = 0; count < 1500; ++count) {
            const Mote mote{draw(), draw(), draw(), draw()}; // Braces order the draws.
            entities.create(mote, Ember{.heat = 0.5 + 0.4 * static_cast<double>(draw())});
        }
    }
};
REPRISE_SYSTEM(Scatter, entities, random);

struct Orbit {
    Input<Wind> input;
    ParallelLoop loop;
    Group<Write<Mote>> motes;

    // Full of products added to something, which a compiler would like to fuse.
    void run() {
        const auto move = [](Mote& mote, float wind) {
            const float distance = std::sqrt(mote.x * mote.x + mote.y * mote.y + 0.01F);
            const float pull = 0.02F / (distance * distance * distance);
            mote.vx = mote.vx * 0.999F - mote.x * pull + wind * mote.y;
            mote.vy = mote.vy * 0.999F - mote.y * pull - wind * mote.x;
            mote.x += mote.vx * 0.05F;
            mote.y += mote.vy * 0.05F;
        };
        loop.each(motes, move, input[0].strength);
    }
};
REPRISE_SYSTEM(Orbit, input, loop, motes);

struct Burn {
    Group<Write<Ember>> embers;

    void run() {
        embers.each([](Ember& ember) {
            ember.heat = 3.99 * ember.heat - 3.99 * ember.heat * ember.heat;
            ember.glow = ember.glow > 0 ? ember.glow * static_cast<float>(0.1 + 0.3 * ember.heat) : 1.0F;
            ember.nothing = std::floor(ember.glow * 0.5F) * std::numeric_limits<float>::infinity();
        });
    }
};
REPRISE_SYSTEM(Burn, embers);

} // namespace

Result<Scenario> floats_scenario() {
    const auto play = [](const World& world, TickInput& input) {
        input.held<Wind>(0).strength = static_cast<float>(world.tick() % 37) / 3700.0F;
    };
    return Scenario{
        {"floats", Schedule().add<Scatter>().add(Schedule::parallel().add<Orbit, Burn>())}, {.seed = 5}, 300, play};
}

} // namespace platforms
