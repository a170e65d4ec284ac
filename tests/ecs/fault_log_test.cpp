#include <gmock/gmock.h>
#include <numeric>
#include <random>

#include <reprise/ecs.hpp>

namespace reprise {
namespace {

struct Mishaps {
    std::uint8_t count = 0;
};
REPRISE_FIELDS(Mishaps, count);

struct Clumsy {
    Input<Mishaps> input;
    Faults faults;

    void initialize() const { faults.report("set-up"); }
    void run() const {
        for (int index = 0; index < input[0].count; ++index)
            faults.report(std::to_string(index));
    }
    void dispose() const { faults.report("the end"); }
};
REPRISE_SYSTEM(Clumsy, input, faults);

World clumsy_world(Tick history = 0) {
    return World::create(Schedule().add<Clumsy>(), {.history = history}).value();
}

void stumble(World& world, int count) {
    TickInput input = world.blank_input();
    input.held<Mishaps>(0).count = static_cast<std::uint8_t>(count);
    world.step(input);
}

TEST(FaultLog, CountsAllAndNamesTheFirst) {
    World world = clumsy_world();
    FaultLog log;
    EXPECT_EQ(log.text(), "no faults");
    EXPECT_EQ(log.collect(world).size(), 1U);
    EXPECT_EQ(log.text(), "1 fault:\n  set-up, Clumsy: set-up");
    stumble(world, 100);
    EXPECT_EQ(log.collect(world).size(), 15U);
    EXPECT_TRUE(log.collect(world).empty());
    world.dispose();
    log.collect(world);
    EXPECT_EQ(log.count(), 102U);
    EXPECT_THAT(log.text(), testing::EndsWith("\n  tick 0, Clumsy: 14\n  and 86 more"));
}

TEST(FaultLog, IsRightHoweverLateItLooks) {
    World world = clumsy_world();
    FaultLog early;
    stumble(world, 3);
    early.collect(world);
    for (int tick = 0; tick < 5000; ++tick)
        stumble(world, 2);
    EXPECT_EQ(world.faults().size(), 256U);
    const World copy = world.clone();
    FaultLog late;
    late.collect(copy);
    early.collect(world);
    EXPECT_EQ(late.count(), 10'004U);
    EXPECT_EQ(late.text(), early.text());
    EXPECT_EQ(late.first().back().text(), "tick 6, Clumsy: 1");

    FaultLog recent(4991);
    recent.collect(copy, 4996);
    EXPECT_EQ(recent.count(), 10U);
    EXPECT_EQ(recent.first().front().tick, 4991);
}

TEST(FaultLog, AWrongGuessPushesOutNoFaultThatStays) {
    World world = clumsy_world(64);
    stumble(world, 1);
    for (int tick = 0; tick < 60; ++tick)
        stumble(world, 20);
    ASSERT_TRUE(world.rewind(1));
    EXPECT_EQ(world.faults().size(), 2U);
    EXPECT_EQ(world.fault_count(), 2U);
}

TEST(FaultLog, FollowsTheTimelineThroughRewindsAndRestores) {
    std::mt19937 random(7);
    World world = clumsy_world(8);
    World saved = world.clone();
    std::vector<std::uint64_t> counts;
    std::vector<std::uint64_t> saved_counts;
    FaultLog log;
    std::uint64_t logged = 1;
    Tick seen = 0;
    for (int round = 0; round < 2000; ++round) {
        const auto choice = random() % 50;
        if (choice == 0) {
            saved = world.clone();
            saved_counts = counts;
        } else if (choice == 1) {
            world.restore(saved);
            counts = saved_counts;
        } else if (choice < 8) {
            ASSERT_TRUE(world.rewind(std::max(world.oldest_tick(), world.tick() - 3)));
            counts.resize(static_cast<std::size_t>(world.tick()));
        } else {
            counts.push_back(random() % 2 == 0 ? 0 : random() % 24);
            stumble(world, static_cast<int>(counts.back()));
        }
        ASSERT_EQ(world.fault_count(), std::accumulate(counts.begin(), counts.end(), std::uint64_t{1}));
        log.collect(world, world.oldest_tick());
        for (; seen < world.oldest_tick(); ++seen)
            logged += counts[static_cast<std::size_t>(seen)];
        ASSERT_EQ(log.count(), logged);
    }
}

} // namespace
} // namespace reprise
