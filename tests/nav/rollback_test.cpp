#include <reprise/sim.hpp>

#include "nav/reference.hpp"
#include "support/allocations.hpp"

namespace reprise::nav::rollback_test {

using namespace reference;

constexpr int side = 13;

struct Lever {
    bool pulled = false;
};
REPRISE_FIELDS(Lever, pulled);

struct Spot {
    Vec2 position{0.5_fx, 0.5_fx};
};
REPRISE_FIELDS(Spot, position);

struct Tally {
    int arrivals = 0;
    int waits = 0;
    Fixed drift;
};
REPRISE_FIELDS(Tally, arrivals, waits, drift);

/// Walkers with random goals, and a crowd that flows toward one of them. A search takes up to 20 ticks.
struct Maze {
    Entities entities;
    Group<Write<Spot>, Write<Seeker>> walkers;
    Group<Write<Flow>> lures;
    WriteResource<Budget> budget;
    WriteResource<Tally> tally;
    Input<Lever> input;
    Doors doors;
    Random random;

    void initialize() const {
        *budget = {5, 9};
        entities.create(Flow(level));
        for (int index = 0; index < 3; ++index)
            entities.create(Spot{}, Seeker(level));
        for (int index = 0; index < 3; ++index)
            entities.create(Spot{});
    }

    void run() const {
        input[0].pulled ? doors.close("gate") : doors.open("gate");
        for (auto [spot, seeker] : walkers) {
            tally->arrivals += seeker.trip() == Trip::arrived ? 1 : 0;
            tally->waits += seeker.trip() == Trip::searching ? 1 : 0;
            if (!seeker.is_under_way() || random->chance(0.01_fx))
                seeker.go_to({random->between(0, side), random->between(0, side)});
            spot.position += seeker.follow(spot.position, 2);
            for (auto [flow] : lures)
                flow.lead_to(spot.position);
        }
    }
};
REPRISE_SYSTEM(Maze, entities, walkers, lures, budget, tally, input, doors, random);

struct Crowd {
    Group<Entity, AllOf<Flow>> lures;
    Group<Write<Spot>, NoneOf<Seeker>> crowd;
    WriteResource<Tally> tally;
    Flows flows;

    void run() const {
        for (const auto [lure] : lures) {
            for (auto [spot] : crowd) {
                const Vec2 motion = flows.find(lure) ? flows.find(lure)->follow(spot.position, 0.4_fx) : Vec2{};
                spot.position += motion;
                tally->drift += length(motion);
            }
        }
    }
};
REPRISE_SYSTEM(Crowd, lures, crowd, tally, flows);

Game game() {
    return {"maze", Schedule().add<Maze, System, FlowSystem, Crowd>()};
}

WorldOptions options() {
    const TileOptions shape{0.3_fx, Directions::any, {{"gate", {{6, 8}, {7, 9}}}}};
    return {.seed = 5, .content = content_with(serpentine(side), shape), .history = 8};
}

TickInput input_for(const World& world, bool guessed_wrongly = false) {
    TickInput input = world.blank_input();
    input.held<Lever>(0).pulled = (world.tick() % 90 > 70) != guessed_wrongly;
    return input;
}

void expect_busy(const World& world) {
    const auto& tally = world.resource<Tally>();
    EXPECT_GT(tally.arrivals, 5);
    EXPECT_GT(tally.waits, world.tick() / 2) << "searches must have been in flight";
    EXPECT_GT(tally.drift, 50);
    EXPECT_TRUE(world.faults().empty());
}

TEST(Rollback, TheSyncTestPassesWithSearchesInFlight) {
    SyncTest test = must(SyncTest::start(game(), options(), 5));
    while (test.world().tick() < 200 && !test.failure())
        test.step(input_for(test.world()));
    test.compare_fully();
    ASSERT_FALSE(test.failure()) << test.failure()->text();
    expect_busy(test.world());
}

TEST(Rollback, WrongGuessesSavesAndClonesLeaveNoTrace) {
    const Game rules = game();
    World straight = must(World::create(rules.schedule, options()));
    World troubled = straight.clone(8);
    RandomGenerator random(6);
    while (straight.tick() < 200) {
        for (int ahead = random.between(0, 6); ahead > 0; --ahead)
            troubled.step(input_for(troubled, true));
        must(troubled.rewind(straight.tick()));
        if (straight.tick() % 17 == 3)
            troubled = must(load(rules, save(rules, troubled), {.content = straight.content(), .history = 8})).world;
        if (straight.tick() % 17 == 11)
            troubled = troubled.clone(8);
        straight.step(input_for(straight));
        troubled.step(input_for(troubled));
        ASSERT_EQ(troubled.checksum(), straight.checksum()) << "tick " << straight.tick();
    }
    expect_busy(straight);
}

TEST(Rollback, ASearchInFlightAddsNothingToASave) {
    const Game rules{"bureau", Schedule().add<test_support::Scripted<Hands>, System>()};
    Bureau bureau(content_with(serpentine(61)), 40);
    const Entity entity = bureau.ask({0.5_fx, 0.5_fx}, {60.5_fx, 60.5_fx});
    const std::size_t early = save(rules, bureau.world).size();
    for (int tick = 0; tick < 40; ++tick)
        bureau.tick(nullptr);
    ASSERT_EQ(bureau.seeker(entity).trip(), Trip::searching);
    EXPECT_LT(save(rules, bureau.world).size(), early + 16);
}

TEST(Rollback, ASteadyTickAllocatesNothing) {
    World world = must(World::create(game().schedule, options()));
    TickInput input = world.blank_input();
    const auto play = [&](int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            input.held<Lever>(0).pulled = world.tick() % 90 > 70;
            world.step(input);
        }
    };
    play(1100);
    const std::size_t before = test_support::allocation_count();
    play(400);
    EXPECT_EQ(test_support::allocation_count(), before);
    expect_busy(world);
}

} // namespace reprise::nav::rollback_test
