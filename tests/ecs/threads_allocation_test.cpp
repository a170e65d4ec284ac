#include <reprise/ecs/profile.hpp>

#include <gtest/gtest.h>

#include "support/allocations.hpp"
#include "support/thread_executor.hpp"
#include "threads/menagerie.hpp"

namespace threads_allocation_test {
using namespace menagerie;

struct Gossip {
    ParallelLoop loop;
    Group<Write<Trail>> rows;
    Emitter<Note<0>> notes;

    void run() const {
        const auto tell = [](Trail& trail, Deferred<Emitter<Note<0>>> later) {
            trail.steps = {trail.steps.size()};
            later.emit({1});
        };
        loop.each(rows, tell, notes);
    }
};
REPRISE_SYSTEM(Gossip, loop, rows, notes);

TEST(Threads, SteadyTicksAllocateNothingEvenWhenMeasured) {
    Schedule schedule = Schedule::automatic().add<Populate, Gossip, Inbox<0>, Ping<1>, Clerk, Prune, Watch>();
    schedule.declare<Level<0>, Level<1>, Level<2>>().report_to(std::make_shared<Profile>(100));
    // With one thread the jobs still go to the executor, and the pool's busiest moment is the same on every tick.
    test_support::run_on_threads(schedule, 1);
    World world = World::create(schedule, {.history = 4}).value();
    const auto play = [&] {
        for (int round = 0; round < 20; ++round) {
            world.step();
            EXPECT_TRUE(world.rewind(world.tick() - 1));
            world.step();
            static_cast<void>(world.poll_cues());
        }
    };
    play();
    const std::size_t before = test_support::allocation_count();
    play();
    EXPECT_EQ(test_support::allocation_count(), before);
}

} // namespace threads_allocation_test
