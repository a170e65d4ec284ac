#include <set>

#include <reprise/core/math.hpp>

#include "bout.hpp"

namespace duel::test::bots {

void let_bots_fight(Bout& bout, int ticks) {
    for (int tick = 0; tick < ticks; ++tick)
        bout.step({.autopilot = true}, {.autopilot = true});
}

TEST(Bot, ALongFightIsVariedAndHasNoFaults) {
    Bout bout;
    std::set<std::string_view> states;
    for (int tick = 0; tick < 15000; ++tick) {
        let_bots_fight(bout, 1);
        states.insert(bout.state(0));
        ASSERT_LT(abs(bout.position(0).x), stage_edge);
        ASSERT_GE(bout.position(0).y, 0);
    }
    EXPECT_GE(bout.score().matches_played, 2);
    EXPECT_THAT(states, testing::IsSupersetOf({"blockstun", "hitstun", "held", "lying", "jumping"}));
    for (const Names& moves : bout.moves)
        EXPECT_THAT(std::set(moves.begin(), moves.end()),
                    testing::IsSupersetOf({"fireball", "uppercut", "rush", "throw", "dash", "jab", "flying kick"}));
}

TEST(Bot, TheSeedDecidesTheFight) {
    const auto moves_with = [](std::uint64_t seed) {
        Bout bout({}, own_content(), seed);
        let_bots_fight(bout, 400);
        return bout.moves;
    };
    EXPECT_EQ(moves_with(1), moves_with(1));
    EXPECT_NE(moves_with(1), moves_with(2));
}

TEST(Bot, PlaysOnlyWhileTheInputSaysSo) {
    Bout bout;
    let_bots_fight(bout, 200);
    bout.play("100");
    bout.moves = {};
    for (int tick = 0; tick < 300; ++tick)
        bout.step({}, {.autopilot = true});
    EXPECT_THAT(bout.moves[0], testing::IsEmpty());
    EXPECT_GT(bout.moves[1].size(), 2U);
}

} // namespace duel::test::bots
