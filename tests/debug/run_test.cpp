// The public interface.
#include "rig.hpp"

namespace run_test {

using namespace debugger_rig;
using archery::Archer;

struct Runs : testing::Test {
    [[nodiscard]] debug::Run open_replay() const {
        return must(debug::Run::open_replay(match.program.game, {"match.replay", match.replay()}, {match.content()}));
    }

    Archery match{200};
    debug::Run run = open_replay();
};

TEST_F(Runs, SeekToAnyTickWithoutBeingPlayedFirst) {
    EXPECT_EQ(run.first_tick(), -1);
    EXPECT_EQ(run.last_tick(), 199);
    EXPECT_EQ(run.tick(), -1);
    for (const Tick tick : {150, 3, 199, 0}) {
        ASSERT_TRUE(run.seek(tick));
        EXPECT_EQ(run.tick(), tick);
        EXPECT_EQ(run.world().digest(), match.digests[tick]);
    }
    EXPECT_EQ(run.seek(200).error().text(), "there is no tick 200: the run goes from -1 to 199");
    EXPECT_FALSE(run.seek(-2));
    EXPECT_EQ(run.tick(), 0);
    EXPECT_TRUE(run.warnings().empty());
}

TEST_F(Runs, GiveAFieldAsText) {
    must(run.seek(99));
    const Vec2 position = match.worlds[100].find<Archer>({1, 1})->position;
    EXPECT_EQ(must(run.field("1v1.Archer.position")), "{x: " + to_string(position.x) + ", y: 0}");
    EXPECT_EQ(must(run.field("reprise.Setup.name")), "meadow");
    EXPECT_EQ(must(run.field("1v1.(entity).parent")), "null");
    EXPECT_EQ(must(run.field("1v1.Arrow.position")), std::nullopt);
    EXPECT_EQ(must(run.field("900v1.Archer")), std::nullopt);
    EXPECT_EQ(run.field("1v1.Archer.coin").error().text(), R"(Archer has no field "coin"; did you mean "coins"?)");
    EXPECT_EQ(run.field("Archer.coins").error().text(), "a component needs its entity, as in 3v1.Archer.coins");
    EXPECT_EQ(run.field("1v1.Archer.coins + 1").error().text(), "expected the end of the path after 1v1.Archer.coins");
}

TEST_F(Runs, FindInBothDirectionsAndStandAtTheHit) {
    const auto x_after = [&](Tick tick) { return match.worlds[tick + 1].find<Archer>({1, 1})->position.x; };
    const std::array breakpoints{Breakpoint{"Archer.coins < 0"}, Breakpoint{"1v1.Archer.position.x >= 40"}};
    for (const auto& [from, to] : {std::pair{199, -1}, {-1, 199}}) {
        run = open_replay();
        const std::optional<Hit> hit = must(run.find(breakpoints, from, to)).hit;
        ASSERT_TRUE(hit);
        EXPECT_TRUE(x_after(hit->tick) >= 40 && x_after(hit->tick - 1) < 40);
        EXPECT_EQ(hit->breakpoint, 1U);
        EXPECT_EQ(hit->entity, (Entity{1, 1}));
        EXPECT_EQ(run.tick(), hit->tick);
    }
}

TEST_F(Runs, StopASearchWhenAskedAndRefuseAWrongOne) {
    const std::array breakpoints{Breakpoint{"Archer.coins < 0"}};
    const Search search = must(run.find(breakpoints, 0, 199, never));
    EXPECT_FALSE(search.hit);
    EXPECT_TRUE(search.reached > 0 && search.reached < 199);
    EXPECT_EQ(run.tick(), search.reached);
    EXPECT_FALSE(run.find(breakpoints, 0, 200));
    EXPECT_EQ(run.find(std::array{Breakpoint{.graph = "a.graph.json", .node = "b"}}, 0, 9).error().text(),
              R"(a.graph.json: there is no node "b")");
    EXPECT_EQ(run.tick(), search.reached);
}

TEST_F(Runs, CompareWithASaveOrUnderOtherContent) {
    const std::string bytes = save(match.program.game, match.worlds[81]);
    const debug::Run saved = must(debug::Run::open_save(match.program.game, {"a.save", bytes}, {match.content()}));
    EXPECT_EQ(std::pair(saved.first_tick(), saved.last_tick()), std::pair(80, 80));
    must(run.seek(80));
    EXPECT_TRUE(changes(saved, run).empty());
    EXPECT_FALSE(debug::Run::open_replay(match.program.game, {"a.save", bytes}, {match.content()}));

    match.quirk.from = 70;
    run = open_replay();
    must(run.seek(80));
    const int coins = match.worlds[81].find<Archer>({0, 1})->coins;
    EXPECT_EQ(texts_of(changes(saved, run)), std::vector{format("0v1 Archer.coins: {} -> {}", coins, coins + 1000)});
    EXPECT_TRUE(changes(saved, run, 0).empty());
}

} // namespace run_test
