#include "ai/rig.hpp"

namespace reprise::ai_utility_test {

using namespace ai_rig;

/// `a` falls from 1 to 0 over eight ticks while `b` rises.
std::string crossing(ai::Choice choice, Tick ticks) {
    return Rig(ai::utility({{"a", 1, {leaves().consider(Now{}, 8, 0)}, passes('a', 99)},
                            {"b", 1, {leaves().consider(Now{}, 0, 8)}, passes('b', 99)}},
                           choice))
        .play(ticks);
}

TEST(Utility, TheOldOptionIsHaltedBeforeTheNewStarts) {
    EXPECT_EQ(crossing({}, 6), "+a|||||-a+b");
}

TEST(Utility, InertiaDelaysAChangeButCannotKeepAWorthlessOption) {
    EXPECT_EQ(crossing({.inertia = 0.25_fx}, 7), "+a||||||-a+b");
    EXPECT_EQ(crossing({.inertia = 100}, 9), "+a||||||||-a+b");
}

TEST(Utility, ScoresAreTakenOnlyEverySoManyTicks) {
    EXPECT_EQ(crossing({.every = 3}, 7), "+a||||||-a+b");
    EXPECT_EQ(crossing({.every = ai::forever}, 11), "+a||||||||||");
}

TEST(Utility, ATieGoesToTheLastChoiceAndOtherwiseToTheFirst) {
    EXPECT_EQ(Rig(ai::utility({{"a", 1, {}, passes('a')}, {"b", 1, {}, passes('b')}})).play(2), "+aa|+aa");
    Rig rig(ai::utility({{"a", 1, {leaves().consider(Now{})}, passes('a')}, {"b", 1, {}, passes('b')}}));
    EXPECT_EQ(rig.play(3), "+bb|+bb|+bb");
    EXPECT_EQ(rig.agent().chosen(rig.world.content()), "b");
}

TEST(Utility, AScoreIsTheWeightTimesAllConsiderations) {
    const auto fixed = [](Fixed value) {
        return leaves().consider([value](Self) { return value; }, Fixed::lowest(), Fixed::highest());
    };
    const auto against = [&](Fixed weight) {
        return Rig(ai::utility({{"a", 8, {fixed(0), fixed(-(1 << 30))}, passes('a')}, {"b", weight, {}, passes('b')}}))
            .play(1);
    };
    EXPECT_EQ(against(0.999_fx), "+aa");
    EXPECT_EQ(against(1.001_fx), "+bb");
}

TEST(Utility, FailsWhenNothingScoresAndEndsAsItsOptionEnds) {
    EXPECT_EQ(Rig(once(ai::utility({{"a", 1, {leaves().consider(Now{}, 2, 0)}, passes('a', 9)}}))).play(3), "+a||-aF");
    EXPECT_EQ(Rig(once(ai::utility({{"a", 1, {}, passes('a', 1)}}))).play(2), "+a|aS");
    EXPECT_EQ(Rig(once(ai::utility({{"a", 1, {}, fails('a', 1)}}))).play(2), "+a|aF");
}

TEST(Utility, AnOptionThatCoolsDownMakesWay) {
    EXPECT_EQ(Rig(ai::utility({{"a", 2, {}, ai::cooldown(3, passes('a'))}, {"b", 1, {}, passes('b', 9)}})).play(4),
              "+aa|+b||-b+aa+b");
}

TEST(Utility, AWeightedPickFollowsTheScoresAndTheSeed) {
    const Node root = ai::utility(
        {{"a", 1, {}, passes('a')}, {"b", 0, {}, passes('b')}, {"c", 3, {}, passes('c')}, {"d", 4, {}, passes('d')}},
        {.pick = ai::Pick::weighted});
    const std::string picks = Rig(root).play(1600);
    const auto count = [&](char name) { return static_cast<double>(std::count(picks.begin(), picks.end(), name)) / 2; };
    EXPECT_NEAR(count('a'), 200, 50);
    EXPECT_EQ(count('b'), 0);
    EXPECT_NEAR(count('c'), 600, 70);
    EXPECT_TRUE(picks.starts_with(Rig(root).play(50)));
}

} // namespace reprise::ai_utility_test
