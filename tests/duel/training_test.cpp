#include "training/training.hpp"

#include "bout.hpp"

namespace duel::test::training {

/// Like the harness, it has a person against a bot, whose input it overwrites until that is taken over.
class Practice : public testing::Test, public harness::Match {
public:
    World& world() override { return bout.world; }
    [[nodiscard]] harness::Source source(int player) const override {
        return player == 0 ? harness::Source::keys : second;
    }
    void take_over(int player) override { second = player == 1 ? harness::Source::window : second; }
    TickInput& input() override { return next; }
    Result<> step() override {
        bout.step(next.held<Controls>(0),
                  second == harness::Source::bot ? Controls{.autopilot = true} : next.held<Controls>(1));
        return {};
    }
    [[nodiscard]] bool over() const override { return false; }
    Result<> restore(const World& other) override {
        bout.world.restore(other);
        return {};
    }

    void play(const std::string& trace) {
        for (const input::Pad pad : pads_of(trace))
            ASSERT_TRUE(tools.step(pad));
    }

    harness::Source second = harness::Source::bot;
    Bout bout{{.training = true}};
    TickInput next = bout.world.blank_input();
    Training tools{*this};
};

TEST_F(Practice, SlotsAndResetBringBackTheWholeState) {
    const std::uint64_t start = world().digest();
    play(fireball + ", 20");
    tools.save(1);
    play("40");
    const std::uint64_t later = world().digest();
    ASSERT_EQ(bout.damage(1), 70);

    ASSERT_TRUE(tools.reset());
    EXPECT_EQ(world().digest(), start);
    ASSERT_TRUE(tools.load(1));
    EXPECT_EQ(bout.damage(1), 0);
    play("40");
    EXPECT_EQ(world().digest(), later);
    EXPECT_EQ(tools.load(0).error().text(), "slot 1 is empty");
    EXPECT_DEATH(tools.save(Training::slots), "no such slot");
}

TEST_F(Practice, PauseAndSingleStep) {
    tools.toggle_pause();
    play("5");
    EXPECT_EQ(world().tick(), 0);
    tools.step_once();
    play("5 LP");
    EXPECT_EQ(world().tick(), 1);
    EXPECT_EQ(bout.moves[0], Names{"jab"});
    tools.toggle_pause();
    play("5");
    EXPECT_EQ(world().tick(), 6);
}

TEST_F(Practice, TheDummyPlaysARecordingOnEitherSide) {
    tools.set_dummy(Dummy::recording);
    play("1 down, 1 down left, 1 left LP, 77");
    EXPECT_EQ(bout.moves, (std::array{Names{}, Names{"fireball"}}));

    for (const int dummy : {1, 0}) {
        ASSERT_TRUE(tools.reset());
        bout.moves = {};
        tools.set_dummy(Dummy::playing);
        play("160");
        EXPECT_EQ(bout.moves[dummy], (Names{"fireball", "fireball"}));
        EXPECT_EQ(bout.moves[1 - dummy], Names{});
        tools.switch_sides();
    }
}

TEST_F(Practice, AdvantageFollowsEachContact) {
    play("60 right, 1 HP");
    EXPECT_EQ(tools.advantage(), std::nullopt);
    play("100");
    EXPECT_EQ(tools.advantage(), 1);
    tools.set_dummy(Dummy::blocks);
    play("30 right, 1 down HK, 60");
    EXPECT_EQ(tools.advantage(), -13);
    play("30 right, 1 up, 30, 1 HK, 20");
    EXPECT_EQ(bout.damage(1), 0);
    EXPECT_GT(tools.advantage(), 0);
}

TEST_F(Practice, TheBotFightsOnlyWhenAskedAndNobodyIsKnockedOut) {
    play("100");
    EXPECT_EQ(bout.moves[1], Names{});
    tools.set_dummy(Dummy::free);
    play("2000");
    EXPECT_GT(bout.moves[1].size(), 20U);
    tools.set_dummy(Dummy::stands);
    play("250");
    EXPECT_EQ(bout.damage(0), 0);
    EXPECT_EQ(bout.score().round, 1);
}

} // namespace duel::test::training
