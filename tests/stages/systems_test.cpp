#include <gmock/gmock.h>

#include <algorithm>

#include <reprise/debug/stage_shapes.hpp>
#include <reprise/ecs.hpp>
#include <reprise/sim/sync_test.hpp>
#include <reprise/space.hpp>

#include "support/allocations.hpp"

namespace systems_test {
using namespace reprise;
using namespace reprise::space;
using testing::ElementsAre;

const Box body{{-4, 0}, {4, 12}};

Content yard() {
    Content content;
    must(must(StageBuilder()
                  .tiles({"#        #", "#  --    #", "#     /\\ #", "##########"}, {16, 16}, {-80, -16})
                  .build())
             .add_to(content, "yard"));
    return content;
}

/// Writes down the sensors' messages, such as `3+0>2`: on tick 3, entity 2 entered sensor 0.
struct Diary {
    using Reactions = Messages<SensorEntered, SensorExited>;
    CurrentTick tick;
    WriteResource<String> text;

    void note(char change, Entity sensor, Entity visitor) {
        *text +=
            std::to_string(*tick) + change + std::to_string(sensor.index) + ">" + std::to_string(visitor.index) + " ";
    }
    void react(const SensorEntered& message) { note('+', message.sensor, message.visitor); }
    void react(const SensorExited& message) { note('-', message.sensor, message.visitor); }
};
REPRISE_SYSTEM(Diary, tick, text);

struct Visits {
    Entities entities;
    CurrentTick tick;

    void initialize() {
        entities.create(Sensor{.shape = Box{{10, 0}, {20, 20}}});
        entities.create(Sensor{.position = {15, 0}, .shape = Circle{{}, 1}, .layers = {0, 2}});
        entities.create(Mover{.velocity = {4, 0}, .body = body});
        entities.create(Mover{.position = {15, 0}, .body = body, .layers = {2, all_layers}});
        entities.create(Mover{.position = {-100, 0}, .velocity = {200, 0}, .body = body});
        entities.create(Sensor{.position = {12, 9}, .shape = Circle{{}, 1}, .layers = {1, 0}});
    }
    void run() {
        if (*tick == 3)
            entities.destroy({3, 1});
        if (*tick == 7)
            entities.destroy({0, 1});
    }
};
REPRISE_SYSTEM(Visits, entities, tick);

TEST(Sensors, ReportInOrderAlsoFastCrossingsAndDeaths) {
    World world = must(World::create(Schedule().add<Visits, MoverSystem, SensorSystem, Diary>(), {.history = 9}));
    const std::string expected = "0+0>3 0+0>4 0+0>5 0+1>3 1-0>4 1+0>2 3-0>3 3-1>3 5-0>2 7-0>5 ";
    for (int round = 0; round < 2; ++round) {
        while (world.tick() < 9)
            world.step();
        EXPECT_EQ(world.resource<String>().view(), expected);
        must(world.rewind(2));
        EXPECT_EQ(world.resource<SensorVisits>().of({0, 1}).size(), 3U);
    }
}

struct Saw {
    Entities entities;

    void initialize() {
        entities.create(Platform{{-100, 100}, {200, 0}, Box{{0, 0}, {1, 1}}}, Sensor{.shape = Circle{{0, -95}, 1}});
        entities.create(Mover{.body = body});
    }
};
REPRISE_SYSTEM(Saw, entities);

TEST(Sensors, OneOnAFastPlatformNoticesWhomItPasses) {
    World world = must(World::create(Schedule().add<Saw, MoverSystem, SensorSystem, Diary>()));
    world.step();
    world.step();
    EXPECT_EQ(world.resource<String>().view(), "0+0>1 1-0>1 ");
}

struct Hitstop {
    Entities entities;

    void initialize() {
        entities.create(Platform{{0, 0}, {1, 1}, Box{{-9, -1}, {9, 0}}});
        entities.freeze(entities.create(Mover{.velocity = {3, 0}, .body = body}), 30);
    }
};
REPRISE_SYSTEM(Hitstop, entities);

TEST(MoverSystem, CarriesAFrozenMoverWhichKeepsItsVelocity) {
    World world = must(World::create(Schedule().add<Hitstop, MoverSystem>()));
    world.step();
    const Vec2 start = world.find<Mover>({1, 1})->position;
    world.step();
    const Mover& mover = *world.find<Mover>({1, 1});
    EXPECT_EQ(mover.position - start, (Vec2{1, 1}));
    EXPECT_EQ(mover.velocity, (Vec2{3, 0}));
}

TEST(MoverSystem, DoesNotGuessAmongSeveralStages) {
    Content content = yard();
    must(Stage().add_to(content, "other"));
    World world = must(World::create(Schedule().add<Hitstop, MoverSystem>(), {.content = content}));
    world.step();
    ASSERT_EQ(world.faults().size(), 1U);
    EXPECT_THAT(world.faults()[0].message, testing::HasSubstr("each Mover must name its own"));
}

struct Misfits {
    Entities entities;

    void initialize() {
        const Box inside_out{{9, 9}, {-9, -9}};
        entities.create(Mover{.velocity = {3, 0}, .body = body, .max_slope = 45});
        entities.create(Mover{.velocity = {3, 0}, .body = inside_out});
        entities.create(Mover{.velocity = {3, 0}, .body = body, .stage = Ref<Stage>("nowhere")});
        entities.create(Platform{{}, {}, inside_out});
        entities.create(Sensor{.shape = inside_out, .layers = {1, all_layers}});
        entities.create(Platform{{100, 0}, {0, 1}, body});
        entities.create(Sensor{.shape = Box{{6, 0}, {9, 9}}});
        entities.create(Mover{.velocity = {3, 0}, .body = body});
    }
};
REPRISE_SYSTEM(Misfits, entities);

TEST(MoverSystem, AnInvalidEntityIsAFaultForItselfAlone) {
    World world = must(World::create(Schedule().add<Misfits, MoverSystem, SensorSystem>()));
    world.step();
    std::string faults;
    for (const Fault& fault : world.faults())
        faults += fault.text() + "\n";
    for (const char* expected :
         {"entity 0 was not moved: a Mover's max_slope", "entity 1 was not moved: a Mover's body",
          "entity 2 was not moved: a Mover's `stage`", "SensorSystem"})
        EXPECT_THAT(faults, testing::HasSubstr(expected));
    EXPECT_EQ(world.find<Mover>({0, 1})->position, Vec2{});
    EXPECT_EQ(world.find<Platform>({5, 1})->position, (Vec2{100, 1}));
    EXPECT_EQ(world.find<Mover>({7, 1})->position, (Vec2{3, 0}));
    const std::span<const SensorEntered> visits = world.resource<SensorVisits>().of({6, 1});
    EXPECT_EQ(std::count(visits.begin(), visits.end(), SensorEntered{{6, 1}, {7, 1}}), 1);
}

struct Tally {
    int entries = 0;
    int exits = 0;
    int rides = 0;
};
REPRISE_FIELDS(Tally, entries, exits, rides);

/// Movers that run and jump at random among platforms and sensors. If `Churns`, they die and are born too.
template <bool Churns>
struct Crowd {
    using Reactions = Messages<SensorEntered, SensorExited>;
    Entities entities;
    CurrentTick tick;
    Random random;
    Group<Entity, Write<Mover>> movers;
    Group<Write<Platform>> platforms;
    WriteResource<Tally> tally;

    void spawn(const Shape& shape) {
        entities.create(
            Mover{.position = {random->between(-30, 0), 40}, .body = shape, .step_height = 2, .ledge_reach = 3});
    }
    void initialize() {
        spawn(body);
        spawn(Capsule{{0, 4}, {0, 8}, 4});
        entities.create(Platform{{-40, 20}, {1, -0.25_fx}, RotatedBox{{}, {25, 2}, 0.1_fx}},
                        Sensor{.shape = Circle{{}, 20}});
        entities.create(Sensor{.shape = Box{{-9, 0}, {9, 30}}});
    }
    void run() {
        for (auto [platform] : platforms)
            platform.velocity = *tick % 20 == 19 ? -platform.velocity : platform.velocity;
        for (auto [entity, mover] : movers) {
            tally->rides += mover.ground.entity ? 1 : 0;
            mover.velocity = {random->between(-4, 4), mover.ground && random->below(8) == 0 ? 6 : mover.velocity.y - 1};
            mover.drop_through = random->below(8) == 0;
            if (Churns && random->below(30) == 0) {
                entities.destroy(entity);
                spawn(Circle{{}, 5});
            }
        }
    }
    void react(const SensorEntered& /*message*/) { ++tally->entries; }
    void react(const SensorExited& /*message*/) { ++tally->exits; }
};
using Churning = Crowd<true>;
using Steady = Crowd<false>;
REPRISE_SYSTEM(Churning, entities, tick, random, movers, platforms, tally);
REPRISE_SYSTEM(Steady, entities, tick, random, movers, platforms, tally);

TEST(MoverSystem, PassesTheSyncTestWithPlatformsAndSensors) {
    const Game game{"yard", Schedule().add<Churning, MoverSystem, SensorSystem>()};
    SyncTest test = must(SyncTest::start(game, {.seed = 3, .content = yard()}, 3));
    for (int tick = 0; tick < 80; ++tick)
        test.step(test.world().blank_input());
    EXPECT_EQ(test.failure() ? test.failure()->text() : "passed", "passed");
    const Tally& tally = test.world().resource<Tally>();
    EXPECT_GT(tally.exits, 2);
    EXPECT_GT(tally.rides, 2);
    EXPECT_EQ(tally.entries - tally.exits, static_cast<int>(test.world().resource<SensorVisits>().visits.size()));
    EXPECT_TRUE(test.world().faults().empty());
}

TEST(MoverSystem, ASteadyTickDoesNotAllocate) {
    World world =
        must(World::create(Schedule().add<Steady, MoverSystem, SensorSystem>(), {.content = yard(), .history = 60}));
    const TickInput input = world.blank_input();
    std::size_t before = 0;
    for (int round = 0; round < 3; ++round) {
        must(world.rewind(0));
        before = test_support::allocation_count();
        while (world.tick() < 50)
            world.step(input);
    }
    EXPECT_EQ(test_support::allocation_count(), before);
}

TEST(DebugShapes, ShowTheStageAndWhatMovesInIt) {
    const World world = must(World::create(Schedule().add<Hitstop, MoverSystem>()));
    std::vector<debug::DebugShape> shapes;
    debug::add_shapes(shapes, must(StageBuilder().chain({{0, 0}, {1, 0}}).object({"spawn"}).build()));
    debug::add_shapes(shapes, world);
    std::vector<std::string> layers;
    layers.reserve(shapes.size());
    for (const debug::DebugShape& shape : shapes)
        layers.push_back(shape.layer);
    ASSERT_THAT(layers, ElementsAre("stage", "objects", "platforms", "movers"));
    EXPECT_EQ(std::get<Shape>(shapes[3].figure), Shape(body));
}

} // namespace systems_test
