#include <atomic>
#include <cmath>

#include <gmock/gmock.h>

#include <reprise/sim.hpp>

#include "support/thread_executor.hpp"

#if defined(__linux__) || defined(__MINGW64__)

// Which threads the sync test watches for calls of the C library.
namespace call_watch_test {
using namespace reprise;

struct Buoy {
    double height = 0;
};
REPRISE_FIELDS(Buoy, height);

/// What the second row of a parallel loop calls. `ThreadExecutor` gives that row to its worker.
double (*on_worker)() = nullptr;

struct Bob {
    Entities entities;
    ParallelLoop loop;
    Group<Entity, Write<Buoy>> buoys;

    void initialize() {
        entities.create(Buoy{});
        entities.create(Buoy{});
    }
    void run() {
        loop.each(buoys, [](Entity entity, Buoy& buoy) { buoy.height = entity.index == 1 ? on_worker() : 0; });
    }
};
REPRISE_SYSTEM(Bob, entities, loop, buoys);

Game sea(double (*function)()) {
    on_worker = function;
    Game game{"sea", Schedule().add<Bob>()};
    test_support::run_on_threads(game.schedule, 2);
    return game;
}

std::string verdict(const Game& game) {
    SyncTest test = SyncTest::start(game, {}, 2).value();
    for (int tick = 0; tick < 2; ++tick)
        test.step(test.world().blank_input());
    return test.failure() ? test.failure()->text() : "passed";
}

// The compiler cannot work out a function of these.
volatile double half = 0.5;
volatile float half_float = 0.5;
volatile long double half_long = 0.5;

#define REPRISE_EXPECT_NAMED(name, ...)                                                                                \
    EXPECT_THAT(verdict(sea([] { return static_cast<double>(::name(__VA_ARGS__)); })),                                 \
                testing::StartsWith("tick 0, system Bob, (call)." #name ": "))

TEST(CallWatch, NamesTheFunctionThatAWorkerCalls) {
    REPRISE_EXPECT_NAMED(cos, half);
    REPRISE_EXPECT_NAMED(atan2f, half_float, half_float);
    REPRISE_EXPECT_NAMED(powl, half_long, half_long);
    REPRISE_EXPECT_NAMED(rand);
    EXPECT_THAT(verdict(sea([] { return double{std::log2(half_float)}; })),
                testing::EndsWith("use reprise::exact::log2, or Fixed"));
    EXPECT_THAT(verdict(sea([] { return std::erf(half); })), testing::EndsWith("the functions in reprise::exact"));
}

TEST(CallWatch, AllowsWhatIsTheSameEverywhere) {
    EXPECT_EQ(verdict(sea([] { return std::sqrt(half) + std::floor(half) + std::fmod(half, 3) + exact::sin(half); })),
              "passed");
}

TEST(CallWatch, LeavesPlayOutsideTheSyncTestAlone) {
    World world = World::create(sea([] { return std::pow(half + 2, half * 6); }).schedule).value();
    world.step(world.blank_input());
    EXPECT_NEAR(world.find<Buoy>({1, 1})->height, 15.625, 1e-12);
    EXPECT_EQ(world.fault_count(), 0U);
}

std::atomic<int> frames = 0;

TEST(CallWatch, LetsAnotherThreadDrawDuringAStep) {
    std::atomic<bool> is_over = false;
    std::thread drawing([&] {
        for (; !is_over; std::this_thread::yield())
            frames += std::sin(half) > 0 ? 1 : 0;
    });
    const Game game = sea([] {
        for (const int first = frames; frames < first + 2;)
            std::this_thread::yield();
        return 0.0;
    });
    EXPECT_EQ(verdict(game), "passed");
    is_over = true;
    drawing.join();
}

} // namespace call_watch_test

#endif
