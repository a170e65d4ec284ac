#include "rig.hpp"

namespace search_test {

using namespace debugger_rig;
using archery::Archer;
using archery::Arrow;

constexpr Entity first_archer{0, 1};
constexpr Entity second_archer{1, 1};

struct Search : testing::Test {
    Search() { session.work(always); }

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
        const Result<Condition> condition = Condition::parse(text, session.run().frontier());
        return condition ? "accepted" : condition.error().text();
    }

    Archery match{200};
    Session session{match.subject()};
};

TEST_F(Search, FindsEveryChangeOfAField) {
    EXPECT_EQ(all_hits(session, "1v1.Archer.coins changes"), ticks_where([](const World& before, const World& after) {
                  return before.find<Archer>(second_archer)->coins != after.find<Archer>(second_archer)->coins;
              }));
    EXPECT_EQ(all_hits(session, "0v1.Archer.position changes"),
              ticks_where([](const World& before, const World& after) {
                  return before.find<Archer>(first_archer)->position != after.find<Archer>(first_archer)->position;
              }));
    EXPECT_TRUE(all_hits(session, "Archer.player changes").empty());
}

TEST_F(Search, AConditionHitsWhenItComesTrueForAnyEntity) {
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

TEST_F(Search, AComponentAloneHitsWhenAnEntityGetsIt) {
    EXPECT_EQ(all_hits(session, "Arrow"), ticks_where([](const World& before, const World& after) {
                  bool is_new = false;
                  after.each<Arrow>(
                      [&](Entity arrow, const Arrow&) { is_new |= before.find<Arrow>(arrow) == nullptr; });
                  return is_new;
              }));
}

TEST_F(Search, AppearingAndVanishingAreChanges) {
    constexpr Entity arrow{2, 1};
    const std::vector<Tick> expected = ticks_where([&](const World& before, const World& after) {
        return (before.find<Arrow>(arrow) == nullptr) != (after.find<Arrow>(arrow) == nullptr);
    });
    EXPECT_EQ(expected.size(), 2U);
    EXPECT_EQ(all_hits(session, "2v1.Arrow.velocity.y changes"), expected);
}

TEST_F(Search, AWrongConditionSaysWhy) {
    EXPECT_EQ(refusal("Archr.coins > 1"), R"(there is no component or resource "Archr"; did you mean "Archer"?)");
    EXPECT_EQ(refusal("Archer.coin > 1"), R"(Archer has no field "coin"; did you mean "coins"?)");
    EXPECT_EQ(refusal("Archer.coins > many"), R"("many" is no number)");
    EXPECT_EQ(refusal("Archer.coins >"), "a value must follow >");
    EXPECT_EQ(refusal("Archer.position < 1"), "Archer.position is no number");
    EXPECT_EQ(refusal("Archer.position == 1"), "Archer.position has fields; compare one of them");
    EXPECT_EQ(refusal("Archer.coins == 1 &&"), "expected a field, such as Health.current < 10");
    EXPECT_EQ(refusal("reprise.Setup.name == 'a"), R"(the quotes in "'a" do not enclose it)");
    EXPECT_NE(refusal("Archer.coins == 1 or Archer.coins == 2"), "accepted");
}

TEST_F(Search, AnyTextIsSafeAsACondition) {
    constexpr std::array<std::string_view, 18> words{"Archer",   ".coins", ".position", ".x",       "0v1.",  "9v9.",
                                                     "(entity)", "[",      "[0]",       ".",        " and ", "'",
                                                     "==",       "<",      ">",         " changes", "1",     "(world)"};
    RandomGenerator random(2);
    int accepted = 0;
    for (int trial = 0; trial < 3000; ++trial) {
        std::string text;
        for (auto count = random.below(6); count > 0; --count)
            text += words[random.below(words.size())];
        if (const Result<Condition> condition = Condition::parse(text, match.worlds[0])) {
            const std::vector<Condition::Reading> readings = condition->read(match.worlds[50], session.lens());
            EXPECT_FALSE(condition->came_true(readings, readings)) << text;
            ++accepted;
        }
    }
    EXPECT_GT(accepted, 20);
}

} // namespace search_test
