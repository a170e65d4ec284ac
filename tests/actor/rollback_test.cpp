#include <filesystem>

#include <reprise/core/files.hpp>
#include <reprise/sim.hpp>

#include "actor/jumper.hpp"
#include "support/allocations.hpp"

namespace reprise::rollback_test {

using namespace jumper;

struct Ears {
    using Informs = Messages<Landed>;
    CurrentTick tick;
};
REPRISE_BUNDLE(Ears, tick);

struct Pad {
    int stick = 0;
};
REPRISE_FIELDS(Pad, stick);

void steer(actor::Seat seat, const Pad& pad, const Pad&) {
    seat.send(Move{pad.stick}, {.replace = true});
}

struct Twitchy {
    using Senses = Random;
    void decide(actor::Seat seat, const Senses& random) {
        if (random->below(3) == 0)
            seat.send(Jump{}, {.delay = random->between(0, 3), .expiry = random->between(0, 3)});
    }
};
REPRISE_FIELDS(Twitchy);

constexpr Entity networked{0, 1};
constexpr Entity debugged{1, 1};
constexpr Ref<actor::Timeline> scene("scene");

/// Drives an actor by every kind of controller, and keeps freezing actors and swapping the controllers around.
struct Director {
    Hands hands;
    Random random;
    Local<Vector<Entity>> cast;
    Local<Vector<Entity>> crew;
    CurrentTick tick;

    template <class Kind>
    Entity employ(const Kind& kind, Entity actor) {
        const Entity controller = hands.entities.create(kind);
        hands.possession.push(controller, actor);
        return controller;
    }

    void initialize() {
        for (int count = 0; count < 6; ++count)
            cast->push_back(hands.spawn());
        employ(actor::Remote{}, networked);
        employ(actor::Console{}, debugged);
        const Entity tape = hands.entities.create(actor::Recording{});
        hands.entities.add((*cast)[2], actor::Recorded{tape});
        *crew = {employ(actor::Player{}, (*cast)[2]), employ(Twitchy{}, (*cast)[3]),
                 employ(actor::Ghost{tape, -9}, (*cast)[4]),
                 employ(fsm::Machine(Ref<fsm::InstructionSet>("brain")), (*cast)[5])};
    }
    void run() {
        if (random->below(4) == 0) {
            const Entity one = crew.read()[random->below(4)];
            hands.possession.swap(one, crew.read()[random->below(4)]);
        }
        if (random->below(6) == 0)
            hands.entities.freeze(cast.read()[random->below(6)], 3);
        if (*tick == 7 || *tick == 30)
            employ(actor::Cutscene{scene}, cast.read()[3]);
        if (*tick == 300)
            hands.entities.remove<actor::Recorded>(cast.read()[2]);
    }
};
REPRISE_SYSTEM(Director, hands, random, cast, crew, tick);

struct Rollback : testing::Test {
    static Content show() {
        Content content = make_content();
        fsm::Builder<actor::Brain<Ears>> states;
        states.state("hop").timeout(6, "hop").on<Landed>("hop");
        states.default_transition([](actor::Brain<Ears> brain) { brain.seat().send(Jump{}); });
        must(states.add_to(content, "brain"));
        must(actor::Timeline::add_to(
            content, "scene", R"({"steps": [{"send": "Jump", "expiry": 6}, {"await": "Landed"}, {"send": "Hurt"}]})"));
        return content;
    }

    const TickInput& input_for(Tick tick, bool with_console = true) {
        input.clear_events();
        input.held<Pad>(0).stick = tick / 5 % 3;
        must(input.add_event(
            0, must(actor::RemoteCommand::make(world.content(), networked, tick + tick % 4, Say{tick % 10}))));
        if (with_console && tick % 9 == 0)
            must(input.add_event(0, must(actor::ConsoleCommand::make(debugged, "Hurt amount=2"))));
        return input;
    }

    Game game{"show", Schedule()
                          .add<Director, actor::PlayerControllers<Pad, steer>, actor::BrainControllers<Ears>,
                               actor::RemoteControllers, actor::ConsoleControllers, actor::Controllers<actor::Cutscene>,
                               actor::Recorders, actor::Controllers<actor::Ghost>, actor::Controllers<Twitchy>,
                               actor::System<Jumper>>()};
    World world = must(World::create(game.schedule, {.content = show(), .history = 100}));
    TickInput input = world.blank_input();
};

TEST_F(Rollback, SyncTestPassesWithPossessionSwapsInRewoundTicks) {
    SyncTest test = must(SyncTest::start(world, 8));
    for (Tick tick = 0; tick < 70; ++tick)
        test.step(input_for(tick));
    test.compare_fully();
    EXPECT_FALSE(test.failure());
    EXPECT_TRUE(test.world().faults().empty());
}

TEST_F(Rollback, LoadedSaveHasTheSameChecksumFromThenOn) {
    for (int round = 0; round < 14; ++round) {
        World loaded = must(load(game, save(game, world), {world.content()})).world;
        for (int tick = 0; tick < 3; ++tick) {
            ASSERT_EQ(loaded.checksum(), world.checksum());
            world.step(input_for(world.tick()));
            loaded.step(input);
        }
        ASSERT_EQ(loaded.digest(), world.digest());
    }
}

TEST_F(Rollback, ReplayHoldsRemoteAndTypedCommands) {
    const std::string path = testing::TempDir() + "actor_rollback_test.replay";
    Recorder recorder = must(Recorder::start(game, world, path));
    while (world.tick() < 20) {
        world.step(input_for(world.tick()));
        must(recorder.record(input, world));
    }
    must(recorder.finish(world));
    Replay replay = must(Replay::open(game, must(read_file(path)), {world.content()}));
    std::filesystem::remove(path);
    EXPECT_FALSE(must(replay.verify()));
    EXPECT_EQ(replay.world().find<Body>(debugged)->health, 4);
    EXPECT_NE(replay.world().find<Body>(networked)->said, 0);
}

TEST_F(Rollback, SteadyTicksAllocateNothing) {
    // The load is random, so only a stretch that has been played before is sure to stay below the pools' peaks.
    while (world.tick() < 700)
        world.step(input_for(world.tick(), false));
    must(world.rewind(600));
    const std::size_t before = test_support::allocation_count();
    while (world.tick() < 700)
        world.step(input_for(world.tick(), false));
    EXPECT_EQ(test_support::allocation_count(), before);
}

} // namespace reprise::rollback_test
