#include "debug/condition.hpp"
#include "rig.hpp"

namespace search_test {

using namespace debugger_rig;
using archery::Archer;
using archery::Arrow;

constexpr Entity first_archer{0, 1};
constexpr Entity second_archer{1, 1};

struct Searching : testing::Test {
    Searching() { session.work(always); }

    /// The ticks on which `happens(before, after)`, in the straight run.
    template <class Happens>
    std::vector<Tick> ticks_where(const Happens& happens) const {
        std::vector<Tick> ticks;
        for (std::size_t tick = 0; tick + 1 < match.worlds.size(); ++tick)
            if (happens(match.worlds[tick], match.worlds[tick + 1]))
                ticks.push_back(static_cast<Tick>(tick));
        EXPECT_FALSE(ticks.empty());
        return ticks;
    }

    std::string refusal(std::string_view text) {
        const Result<Condition> condition = Condition::parse(text, match.worlds[0], {});
        return condition ? "accepted" : condition.error().text();
    }

    Archery match{200};
    Session session = match.session();
};

TEST_F(Searching, FindsEveryChangeOfAField) {
    EXPECT_EQ(all_hits(session, "1v1.Archer.coins changes"), ticks_where([](const World& before, const World& after) {
                  return before.find<Archer>(second_archer)->coins != after.find<Archer>(second_archer)->coins;
              }));
    EXPECT_EQ(all_hits(session, "0v1.Archer.position changes"),
              ticks_where([](const World& before, const World& after) {
                  return before.find<Archer>(first_archer)->position != after.find<Archer>(first_archer)->position;
              }));
    EXPECT_TRUE(all_hits(session, "Archer.player changes").empty());
}

TEST_F(Searching, AConditionHitsWhenItComesTrueForAnyEntity) {
    const auto passes = [](Entity archer, const World& before, const World& after) {
        return before.find<Archer>(archer)->position.x < 30 && after.find<Archer>(archer)->position.x >= 30;
    };
    EXPECT_EQ(all_hits(session, "Archer.position.x >= 30.0"), ticks_where([&](const World& before, const World& after) {
                  return passes(first_archer, before, after) || passes(second_archer, before, after);
              }));
    EXPECT_EQ(
        all_hits(session, "Archer.position.x>29 && Archer.player == 1 and reprise.Setup.name == 'meadow'"),
        ticks_where([&](const World& before, const World& after) { return passes(second_archer, before, after); }));
    EXPECT_TRUE(all_hits(session, "Archer.position.x > 29 and reprise.Setup.name == 'a and b < c'").empty());
}

TEST_F(Searching, AComponentAloneHitsWhenAnEntityGetsIt) {
    EXPECT_EQ(all_hits(session, "Arrow"), ticks_where([](const World& before, const World& after) {
                  bool is_new = false;
                  after.each<Arrow>(
                      [&](Entity arrow, const Arrow&) { is_new |= before.find<Arrow>(arrow) == nullptr; });
                  return is_new;
              }));
}

TEST_F(Searching, AppearingAndVanishingAreChanges) {
    constexpr Entity arrow{2, 1};
    const std::vector<Tick> expected = ticks_where([&](const World& before, const World& after) {
        return (before.find<Arrow>(arrow) == nullptr) != (after.find<Arrow>(arrow) == nullptr);
    });
    EXPECT_EQ(expected.size(), 2U);
    EXPECT_EQ(all_hits(session, "2v1.Arrow.velocity.y changes"), expected);
}

TEST_F(Searching, AWrongConditionSaysWhy) {
    EXPECT_EQ(refusal("Archr.coins > 1"),
              R"(column 1: there is no component or resource "Archr"; did you mean "Archer"?)");
    EXPECT_EQ(refusal("1 < 0v1.Archr.coins"), R"(column 5: there is no component "Archr"; did you mean "Archer"?)");
    EXPECT_EQ(refusal("Setup.wind > 1"),
              R"(column 1: there is no component or resource "Setup"; did you mean "reprise.Setup"?)");
    EXPECT_EQ(refusal("Archer.coin > 1"), R"(column 1: Archer has no field "coin"; did you mean "coins"?)");
    EXPECT_EQ(refusal("Archer.coins > many"), R"(column 16: there is no component or resource "many")");
    EXPECT_EQ(refusal("Archer.coins >"), "column 15: expected a value, but found the end");
    EXPECT_EQ(refusal("Archer.position < 1"), "column 17: < does not work on vec2 and int");
    EXPECT_EQ(refusal("Archer.position == 1"), "column 17: == does not work on vec2 and int");
    EXPECT_EQ(refusal("Archer == 1"), "column 1: Archer has fields; compare one of them");
    EXPECT_EQ(refusal("(entity).children > 1"), "column 1: (entity).children is a list; compare one of its elements");
    EXPECT_EQ(refusal("Archer.coins == 1 &&"), "column 21: expected a value, but found the end");
    EXPECT_EQ(refusal("Archer.coins + 1"), "column 1: expected bool, but this is int");
    EXPECT_EQ(refusal("(Archer.coins > 1"), R"x(column 18: expected ")", but found the end)x");
    EXPECT_EQ(refusal("reprise.Setup.name == 'a"), "column 23: this text has no closing quote");
    EXPECT_EQ(refusal("Archer.coins == 1 or Archer.coins == 2"), "accepted");
}

TEST_F(Searching, AnyTextIsSafeAsACondition) {
    constexpr std::array<std::string_view, 18> words{"Archer",   ".coins", ".position", ".x",       "0v1.",  "9v9.",
                                                     "(entity)", "[",      "[0]",       ".",        " and ", "'",
                                                     "==",       "<",      ">",         " changes", "1",     "(world)"};
    RandomGenerator random(2);
    int accepted = 0;
    for (int trial = 0; trial < 3000; ++trial) {
        std::string text;
        for (auto count = random.below(6); count > 0; --count)
            text += words[random.below(words.size())];
        if (Result<Condition> condition = Condition::parse(text, match.worlds[0], {})) {
            condition->start(match.worlds[50]);
            EXPECT_FALSE(condition->follow(match.worlds[50])) << text;
            ++accepted;
        }
    }
    EXPECT_GT(accepted, 20);
}

} // namespace search_test
