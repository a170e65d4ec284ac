#include <atomic>

#include <gmock/gmock.h>

#include <reprise/sim.hpp>

#include "support/thread_executor.hpp"
#include "threads/menagerie.hpp"

namespace executor_test {
using namespace menagerie;

Game busy_game() {
    return {"busy", Schedule::automatic().add<Populate, Mix<0>, Count<1>, Count<2>, Ping<1>, Heckle, Wander, Churn>()};
}

TEST(Executor, ReachesClonedRestoredAndLoadedWorlds) {
    Game game = busy_game();
    const auto executor = test_support::run_on_threads(game.schedule, 2);
    const auto uses_threads = [&](World& world) {
        const std::size_t before = executor->batches();
        world.step();
        return executor->batches() > before;
    };
    World world = World::create(game.schedule).value();
    EXPECT_TRUE(uses_threads(world));
    World clone = world.clone();
    EXPECT_TRUE(uses_threads(clone));
    world.restore(clone);
    EXPECT_TRUE(uses_threads(world));
    Loaded loaded = load(game, save(game, world)).value();
    EXPECT_TRUE(uses_threads(loaded.world));
}

TEST(Executor, GetsOnlyWorkThatLatelyTookLongEnough) {
    const auto batches_with = [](std::chrono::nanoseconds least_work) {
        const auto executor = std::make_shared<test_support::ThreadExecutor>(2);
        World world = World::create(busy_game().schedule.run_on(executor, least_work.count())).value();
        for (int tick = 0; tick < 3; ++tick)
            world.step();
        return executor->batches();
    };
    EXPECT_EQ(batches_with(std::chrono::hours(24)), 0U);
    EXPECT_GT(batches_with(std::chrono::nanoseconds(1)), 0U);
}

/// Does a job of the host's own while it waits, as a job system that steals work may.
struct Moonlighter final : Executor {
    void run(std::size_t count, Job job, void* context) override {
        hosts_own.push_back(count);
        for (std::size_t index = 0; index < count - skipped; ++index)
            job(context, index);
    }
    Vector<std::size_t> hosts_own;
    std::size_t skipped = 0;
};

TEST(Executor, KeepsTheHostsContainersOutOfTheWorld) {
    const auto executor = std::make_shared<Moonlighter>();
    World world = World::create(busy_game().schedule.run_on(executor, {}), {.history = 1}).value();
    world.step();
    ASSERT_FALSE(executor->hosts_own.empty());
    EXPECT_TRUE(detail::can_adopt(std::as_const(executor->hosts_own).data(), nullptr));
}

TEST(ExecutorDeathTest, ThatLeavesAJobOutIsCaught) {
    const auto executor = std::make_shared<Moonlighter>();
    executor->skipped = 1;
    World world = World::create(busy_game().schedule.run_on(executor, {})).value();
    EXPECT_DEATH(world.step(), "must run each job once");
}

std::atomic<std::uint64_t> behind_its_back = 0;

struct Whisper {
    CurrentTick tick;
    void run() const { behind_its_back = static_cast<std::uint64_t>(*tick) + 1; }
};
REPRISE_SYSTEM(Whisper, tick);

struct Overhear {
    Local<std::uint64_t> heard;
    void run() const { *heard = behind_its_back.exchange(0); }
};
REPRISE_SYSTEM(Overhear, heard);

std::optional<Difference> sync_test_of(Game game, std::size_t threads) {
    // By this threshold, none of these systems is worth a thread.
    game.schedule.run_on(std::make_shared<test_support::ThreadExecutor>(threads), 1'000'000'000);
    SyncTest test = SyncTest::start(game, {}, 2).value();
    for (int tick = 0; tick < 6; ++tick)
        test.step(test.world().blank_input());
    return test.stopped() ? test.failure() : std::nullopt; // The busy game has faults on purpose.
}

TEST(SyncTestOnThreads, PassesSystemsThatDeclareTheirAccess) {
    EXPECT_FALSE(sync_test_of(busy_game(), 3));
}

TEST(SyncTestOnThreads, FindsSystemsThatDependOnAnOrderThatTheyDoNotDeclare) {
    EXPECT_FALSE(sync_test_of({"gossip", Schedule().add<Whisper, Overhear>()}, 1));
    const auto failure = sync_test_of({"gossip", Schedule::automatic().add<Whisper, Overhear>()}, 1);
    ASSERT_TRUE(failure);
    EXPECT_EQ(failure->component, "Overhear.heard");
    EXPECT_EQ(failure->system, "systems that overlap");
}

} // namespace executor_test
