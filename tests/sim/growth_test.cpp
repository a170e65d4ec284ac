#include <gmock/gmock.h>

#include <reprise/core/files.hpp>

#include "format_1.hpp"
#include "shop.hpp"
#include "support/temporary_folder.hpp"

namespace growth_test {
using namespace shop;
using format_1::in_format_1;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr Tick saved_tick = 90;
constexpr Tick last_tick = 240;

TickInput input_for(const World& world) {
    TickInput input = world.blank_input();
    input.held<Controls>(0).buy = world.tick() % 3 == 0;
    return input;
}

template <int Version>
std::vector<std::pair<Entity, int>> cash_of(const World& world) {
    std::vector<std::pair<Entity, int>> all;
    world.each<Money<Version>>([&](Entity entity, const auto& money) { all.emplace_back(entity, cash(money)); });
    return all;
}

/// What the first version left behind.
struct FirstFiles {
    explicit FirstFiles(RecordOptions options = {.keyframe_every = 120}) {
        const test_support::TemporaryFolder folder;
        World world = must(World::create(game<1>().schedule, {.seed = 4, .content = content<1>()}));
        Recorder recorder = must(Recorder::start(game<1>(), world, folder / "a.replay", options));
        while (world.tick() < last_tick) {
            const TickInput input = input_for(world);
            world.step(input);
            must(recorder.record(input, world));
            if (world.tick() == saved_tick)
                saved = save(game<1>(), world);
        }
        must(recorder.finish(world));
        replay = must(read_file(folder / "a.replay"));
        final_cash = cash_of<1>(world);
        final_steps = world.find<v1::Legs>(final_cash.front().first)->steps;
    }

    std::string saved;
    std::string replay;
    std::vector<std::pair<Entity, int>> final_cash;
    int final_steps = 0; ///< Of the first of those customers.
};

struct Growth : testing::Test {
    template <int Version>
    bool save_plays_on_alike() {
        Loaded loaded = must(load(game<Version>(), first.saved, {.content = content<Version>()}));
        EXPECT_THAT(loaded.warnings, IsEmpty());
        while (loaded.world.tick() < last_tick)
            loaded.world.step(input_for(loaded.world));
        EXPECT_EQ(loaded.world.fault_count(), 0U);
        EXPECT_THAT(loaded.world.notices(), IsEmpty());
        if constexpr (Version == 5) {
            EXPECT_EQ(loaded.world.template find<v5::Legs>(first.final_cash.front().first)->place.x, first.final_steps);
        }
        return cash_of<Version>(loaded.world) == first.final_cash;
    }

    template <int Version>
    Replay open(const std::string& bytes, const Content& changed = content<Version>()) {
        return must(Replay::open(game<Version>(), bytes, {.content = changed, .accept_other_content = true}));
    }

    /// Returns what was not compared.
    template <int Version>
    std::vector<std::string> expect_same_play() {
        SCOPED_TRACE(Version);
        EXPECT_TRUE(save_plays_on_alike<Version>());
        std::vector<std::string> not_compared;
        for (const std::string& bytes : {in_format_1(first.replay), first.replay}) {
            Replay replay = open<Version>(bytes);
            EXPECT_EQ(replay.content_changes(), "");
            const std::optional<Replay::Mismatch> mismatch = must(replay.verify());
            EXPECT_FALSE(mismatch) << mismatch->text();
            EXPECT_EQ(replay.world().tick(), last_tick);
            not_compared = replay.not_compared();
        }
        return not_compared;
    }

    const FirstFiles first;
};

TEST_F(Growth, TheFirstFilesSurviveAddingAndRenaming) {
    EXPECT_GT(first.final_cash.size(), 5U);
    EXPECT_THAT(expect_same_play<1>(), IsEmpty());
    EXPECT_THAT(expect_same_play<2>(), ElementsAre("Badge", "Forecast.random", "Purse.visits", "Weather",
                                                   "reprise.Machine.stack[].states[].data.Open.swings"));
    EXPECT_THAT(expect_same_play<3>(), testing::Contains("Account.visits"));
}

TEST_F(Growth, TheFirstFilesSurviveDroppingMigratingAndReformatting) {
    EXPECT_THAT(expect_same_play<4>(), testing::IsSupersetOf({"Account.debt", "Hat"}));
    EXPECT_THAT(expect_same_play<5>(), testing::IsSupersetOf({"Legs.place", "Legs.steps"}));
    expect_same_play<6>();
}

TEST_F(Growth, AChangedRuleFailsAtItsTickAndField) {
    EXPECT_FALSE(save_plays_on_alike<7>());
    const Replay::Mismatch mismatch = must(open<7>(first.replay).verify()).value();
    EXPECT_EQ(mismatch.agreed, rule_change_tick);
    EXPECT_EQ(mismatch.differs, rule_change_tick + 1);
    EXPECT_EQ(mismatch.field, "Account.coins");
    EXPECT_THAT(mismatch.text(), HasSubstr("first differs on tick 137, in Account.coins"));
    EXPECT_EQ(mismatch.at_keyframe.value().tick, last_tick - 1);
    EXPECT_THAT(mismatch.at_keyframe->text(), HasSubstr("entity 1v2, Account.coins: 5 against -105"));
}

TEST_F(Growth, FewerHashesGiveARangeOfTicks) {
    const Replay::Mismatch sparse = must(open<7>(FirstFiles({.fields_every = 25}).replay).verify()).value();
    EXPECT_THAT(sparse.text(), HasSubstr("between ticks 120 and 144, in Account.coins"));
    const Replay::Mismatch old = must(open<7>(in_format_1(first.replay)).verify()).value();
    EXPECT_THAT(old.text(), HasSubstr("between ticks 120 and 239"));
}

TEST_F(Growth, ChangedContentIsJudgedByHowItPlays) {
    for (const std::string& bytes : {first.replay, in_format_1(first.replay)}) {
        Replay harmless = open<1>(bytes, content<1>(7, 2));
        EXPECT_EQ(harmless.content_changes(), R"("bell.graph.json" has changed)");
        EXPECT_FALSE(must(harmless.verify()));
        EXPECT_TRUE(must(open<1>(bytes, content<1>(8)).verify()).value().plays_differently());
    }
    EXPECT_EQ(must(open<1>(first.replay, content<1>(8)).verify()).value().differs, 1);
}

TEST_F(Growth, AComponentThatWasDroppedWithoutAWordIsRefused) {
    Game careless{"shop", Schedule().add<Trade<4>, fsm::System<v3::Joints>, script::System>().declare<v2::Badge>()};
    careless.schedule.renamed("Trade", "Commerce").renamed("Hinges", "Joints");
    const auto verified = must(Replay::open(careless, first.replay, {.content = content<4>()})).verify();
    ASSERT_FALSE(verified);
    EXPECT_THAT(verified.error().text(), HasSubstr(R"(schedule.dropped("Hat");)"));
}

} // namespace growth_test
