#include <system_error>

#include "ecs/components.hpp"
#include "support/allocations.hpp"
#include "support/thread_executor.hpp"

// What is a fault, and what stops the world.
namespace ecs_fixture::stop_test {

struct Access {
    Entities entities;
    Write<Bag> bags;
    Local<Vector<int>> numbers;
    Local<Ring<int, 2>> ring;
};
REPRISE_BUNDLE(Access, entities, bags, numbers, ring);

TEST(Faults, AnIndexOutOfRangeEndsOnlyItsPhase) {
    ScriptedWorld<Access> game;
    game.tick([](Access& access) { access.numbers->push_back((*access.numbers)[3]); });
    game.tick([](Access& access) { access.ring->pop_back(); });
    game.tick([](Access& access) { access.numbers->resize(std::size_t{1} << 30); });
    game.tick([](Access& access) { access.numbers->push_back(7); });
    EXPECT_THAT(game.faults(), ElementsAre(HasSubstr("it was cut short: Vector index out of range"),
                                           HasSubstr("Ring index out of range"), HasSubstr("less than 2 GiB")));
    EXPECT_EQ(game.world.tick(), 4);
}

/// Rows whose armour is too large to square, and with `doomed` one on which memory runs out.
struct Square {
    Entities entities;
    ParallelLoop loop;
    Group<Write<Armour>> all;
    Setup<Armour> doomed;

    void initialize() {
        for (int row = 0; row < 100; ++row)
            entities.create(Armour{row % 40 == 1 ? 50'000 + row : row});
    }
    void run() {
        loop.each(
            all,
            [](Armour& armour, const int& fatal) {
                if (fatal != 0 && armour.value == fatal)
                    throw std::bad_alloc();
                armour.value = (Fixed(armour.value) * armour.value).to_int();
            },
            doomed->value);
    }
};
REPRISE_SYSTEM(Square, entities, loop, all, doomed);

World squaring_world(std::size_t threads, int doomed) {
    Schedule schedule = Schedule().add<Square>();
    if (threads > 1)
        test_support::run_on_threads(schedule, threads);
    return World::create(schedule, {.setup = Armour{doomed}, .history = 4}).value();
}

TEST(Faults, AnOverflowIsOneOnAnyThreadAndOnlyWithinAStep) {
    for (const std::size_t threads : {1, 3}) {
        World world = squaring_world(threads, 0);
        world.step();
        static_cast<void>(Fixed(world.tick()) * Fixed::highest() * 4);
        ASSERT_EQ(world.faults().size(), 3U);
        EXPECT_EQ(world.faults()[2].text(), "tick 0, Square: a Fixed product overflowed");
    }
}

TEST(Stop, ALackOfMemoryLeavesNothingToHashOrGoOnFrom) {
    for (const std::size_t threads : {1, 3}) {
        World world = squaring_world(threads, 57);
        const World earlier = world.clone();
        const auto is_stopped = testing::ThrowsMessage<WorldStopped>(HasSubstr("stopped at tick 0: out of memory"));
        EXPECT_THAT([&] { world.step(); }, is_stopped);
        EXPECT_TRUE(world.stopped());
        EXPECT_THAT([&] { world.step(); }, is_stopped);
        EXPECT_THAT([&] { return world.digest(); }, is_stopped);
        EXPECT_THAT([&] { return world.checksum(); }, is_stopped);
        EXPECT_THAT([&] { return world.clone(); }, is_stopped);
        EXPECT_THAT([&] { return world.rewind(0); }, is_stopped);
        EXPECT_THAT([&] { world.confirm(1); }, is_stopped);
        EXPECT_THAT([&] { return world.poll_cues(); }, is_stopped);
        world.restore(earlier);
        EXPECT_EQ(world.digest(), earlier.digest());
    }
}

TEST(Stop, AnErrorOfTheOperatingSystemIsNoFault) {
    ScriptedWorld<Access> game;
    const auto fail_to_read = [](Access&) { throw std::system_error(std::make_error_code(std::errc::io_error)); };
    EXPECT_THROW(game.tick(fail_to_read), WorldStopped);
}

struct Rummage {
    Entities entities;
    Group<Entity, Write<Bag>> bags;
    Cues<Armour> cues;
    CurrentTick tick;

    void run() {
        for (const auto [entity, bag] : bags) {
            bag.items.clear();
            bag.items.push_back(String(std::string(40, 'x')));
            if (entity.index % 3 == 0)
                entities.destroy(entity);
            else
                entities.add(entity, Armour{});
            cues.emit({});
        }
        for (int count = 0; count < 200 * (*tick + 1); ++count)
            entities.create(Bag{{"rope", "lamp"}});
    }
};
REPRISE_SYSTEM(Rummage, entities, bags, cues, tick);

TEST(Stop, WhicheverAllocationFailsTheWorldStops) {
    const Schedule schedule = Schedule().add<Rummage>().declare<Armour>();
    int stops = 0;
    for (std::size_t failing = 1;; failing += 1 + failing / 16) {
        World world = World::create(schedule, {.history = 4}).value();
        const std::size_t fatal = test_support::allocation_count() + failing;
        test_support::fail_allocation(fatal);
        try {
            while (world.tick() < 3)
                world.step();
        } catch (const WorldStopped& stopped) {
            stops += stopped.out_of_memory() ? 1 : 0;
        }
        test_support::fail_allocation(0);
        ASSERT_THAT(world.faults(), IsEmpty());
        ASSERT_EQ(world.stopped(), test_support::allocation_count() >= fatal) << failing;
        if (!world.stopped())
            break;
    }
    EXPECT_GT(stops, 30);
}

} // namespace ecs_fixture::stop_test
