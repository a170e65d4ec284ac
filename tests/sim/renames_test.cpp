#include <gmock/gmock.h>

#include <reprise/core/files.hpp>
#include <reprise/fsm.hpp>
#include <reprise/sim.hpp>

#include "support/temporary_folder.hpp"

// One game under two sets of names. Each new name sorts differently from the old, and the rules draw random numbers in
// the order of iteration, so any name that reached play would change the digest.
namespace renames_test {
using namespace reprise;
using testing::HasSubstr;

namespace before {
struct Ant {};
REPRISE_FIELDS(Ant);
struct Bee {};
REPRISE_FIELDS(Bee);
struct Load {
    int grams = 0;
};
REPRISE_FIELDS(Load, grams);
struct Store {
    int grams = 0;
};
REPRISE_FIELDS(Store, grams);
struct Feed {};
REPRISE_FIELDS(Feed);
struct Stick {
    bool up = false;
    bool sprint = false;
};
REPRISE_FIELDS(Stick, up, sprint);

struct Forage {
    Entities entities;
    Views views;
    Random random;
    Local<int> trips;
    Group<Write<Load>> loads;
    WriteResource<Store> store;
    Input<Stick> input;
    Events<Feed> feeds;

    void initialize() {
        views.show<Ant>(entities.create(Ant{}, Load{}));
        entities.create(Bee{}, Load{});
    }
    void run() {
        for (auto [load] : loads)
            store->grams += load.grams += random->between(0, 1000);
        *trips += input[0].up ? 2 : 1;
    }
};
REPRISE_SYSTEM(Forage, entities, views, random, trips, loads, store, input, feeds);

struct Senses {
    Random dice;
};
REPRISE_BUNDLE(Senses, dice);

Game game() {
    return {"hive", Schedule().add<Forage, fsm::System<Senses>>().declare<Ant, Bee>()};
}
} // namespace before

namespace after {
struct Worker {};
REPRISE_FIELDS(Worker);
REPRISE_CHANGES(Worker, was("Ant"));
using before::Bee, before::Load;
struct Cellar {
    int grams = 0;
};
REPRISE_FIELDS(Cellar, grams);
REPRISE_CHANGES(Cellar, was("Store"));
struct Gift {};
REPRISE_FIELDS(Gift);
REPRISE_CHANGES(Gift, was("Feed"));
struct Stick {
    bool north = false;
};
REPRISE_FIELDS(Stick, north);
REPRISE_CHANGES(Stick, renamed("up", "north"), dropped("sprint"));

struct Luck {
    Random random;
};
REPRISE_BUNDLE(Luck, random);

struct Work {
    Entities entities;
    Views views;
    Luck luck;
    Local<int> journeys;
    Group<Write<Load>> loads;
    WriteResource<Cellar> cellar;
    Input<Stick> input;
    Events<Gift> gifts;

    void initialize() {
        views.show<Worker>(entities.create(Worker{}, Load{}));
        entities.create(Bee{}, Load{});
    }
    void run() {
        for (auto [load] : loads)
            cellar->grams += load.grams += luck.random->between(0, 1000);
        *journeys += input[0].north ? 2 : 1;
    }
};
REPRISE_SYSTEM(Work, entities, views, luck, journeys, loads, cellar, input, gifts);

struct Eyes {
    Random dice;
};
REPRISE_BUNDLE(Eyes, dice);

struct NamedEyes {
    Random dice;
    static std::string reprise_name() { return "Senses"; }
};
REPRISE_BUNDLE(NamedEyes, dice);

template <class Context = Eyes>
Game undeclared() {
    return {"hive", Schedule().add<Work, fsm::System<Context>>().template declare<Worker, Bee>()};
}

template <class Context = Eyes>
Game game() {
    Game made = undeclared<Context>();
    made.schedule.renamed("Forage.trips", "Forage.journeys")
        .renamed("Forage", "Work")
        .renamed("Work.random", "Work.luck.random")
        .renamed("Senses", "Eyes");
    return made;
}
} // namespace after

World played(const Game& game, Tick ticks) {
    World world = must(World::create(game.schedule, {.seed = 5}));
    while (world.tick() < ticks)
        world.step();
    return world;
}

std::string refusal(const Game& game) {
    const Result<Loaded> loaded = load(game, save(before::game(), played(before::game(), 10)));
    return loaded ? "" : loaded.error().text();
}

TEST(Renames, ANewMatchPlaysTheSame) {
    EXPECT_EQ(played(after::game(), 20).digest(), played(before::game(), 20).digest());
    EXPECT_NE(played(after::undeclared(), 20).resource<after::Cellar>().grams,
              played(before::game(), 20).resource<before::Store>().grams);
}

TEST(Renames, ABundleGoesByItsOwnName) {
    EXPECT_EQ(played(after::game<after::NamedEyes>(), 20).digest(), played(before::game(), 20).digest());
}

TEST(Renames, AnOldSaveLoadsWholeAndGoesByTodaysNames) {
    World world = must(load(after::game(), save(before::game(), played(before::game(), 10)))).world;
    EXPECT_EQ(world.local<int>("Work.journeys"), 10);
    while (world.tick() < 20)
        world.step();
    EXPECT_EQ(world.digest(), played(before::game(), 20).digest());
}

TEST(Renames, EachRefusalGivesTheNextLineToWrite) {
    Game game = after::undeclared<after::NamedEyes>();
    EXPECT_THAT(refusal(game),
                HasSubstr(R"(the system "Forage". If it was renamed, write schedule.renamed("Forage", "Work");)"));
    game.schedule.renamed("Forage", "Work");
    EXPECT_THAT(refusal(game), HasSubstr(R"(the local "Work.random")"));
    game.schedule.renamed("Work.random", "Work.luck.random");
    EXPECT_THAT(refusal(game), HasSubstr(R"(write schedule.renamed("Work.trips", "Work.journeys");)"));
    game.schedule.renamed("Work.trips", "Work.journeys");
    EXPECT_EQ(refusal(game), "");
}

TEST(Renames, TwoThingsCannotShareAStoredName) {
    const auto problem = [](const Schedule& schedule) { return World::create(schedule).error().text(); };
    EXPECT_THAT(problem(before::game().schedule.renamed("Forage.random", "Forage.trips")),
                HasSubstr(R"(files would call both Forage.random and Forage.trips "Forage.random")"));
    EXPECT_THAT(problem(before::game().schedule.dropped("Bee")),
                HasSubstr("has Bee, and also says that it was dropped"));
    EXPECT_THAT(problem(before::game().schedule.declare<after::Worker>()), HasSubstr("two different components"));
}

template <class T>
struct Smells {
    int strength = 0;
    static std::string reprise_name() { return "Smells<" + type_of<T>().name + ">"; }
    friend REPRISE_FIELDS(Smells, strength);
};

template <class Insect, class Message>
struct Sniff {
    Entities entities;
    Random random;
    Receiver<Added<Insect>> hatched;
    Emitter<Message> emit;
    Group<Write<before::Load>> loads;

    void initialize() {
        entities.create(before::Load{}, Smells<Insect>{});
        entities.create(before::Load{}, Smells<before::Bee>{});
        entities.create(Insect{});
    }
    void run() {
        for (auto [load] : loads)
            load.grams += random->between(0, 1000) + static_cast<int>(hatched.size());
    }
    static std::string reprise_name() {
        return "Sniff<" + type_of<Insect>().name + ", " + type_of<Message>().name + ">";
    }
    friend REPRISE_SYSTEM(Sniff, entities, random, hatched, emit, loads);
};

template <class Insect, class Message>
Game sniffing() {
    return {"nose",
            Schedule().add<Sniff<Insect, Message>>().template declare<Insect, Smells<Insect>, Smells<before::Bee>>()};
}

TEST(Renames, ATemplateFollowsItsArguments) {
    EXPECT_EQ(played(sniffing<after::Worker, after::Gift>(), 5).digest(),
              played(sniffing<before::Ant, before::Feed>(), 5).digest());
    EXPECT_EQ(type_of<Added<Smells<after::Worker>>>().name, "reprise.Added<Smells<Worker>>");
    EXPECT_EQ(type_of<Added<Smells<after::Worker>>>().id, type_of<Added<Smells<before::Ant>>>().id);
}

TEST(Renames, ASystemCanBeDroppedByItsBundle) {
    Game game{"hive", Schedule().add<before::Forage>().declare<before::Ant, before::Bee>()};
    EXPECT_THAT(refusal(game), HasSubstr("reprise.Machines<Senses>"));
    game.schedule.dropped("Senses");
    EXPECT_EQ(refusal(game), "");
}

struct Deaf {
    Input<after::Stick> input;
    void run() {}
};
REPRISE_SYSTEM(Deaf, input);

struct Listener {
    Input<before::Stick> input;
    Events<before::Feed> feeds;
    void run() {}
};
REPRISE_SYSTEM(Listener, input, feeds);

struct Numb {
    Input<before::Feed> input;
    void run() {}
};
REPRISE_SYSTEM(Numb, input);

std::string recorded(const Game& game) {
    const test_support::TemporaryFolder folder;
    World world = must(World::create(game.schedule));
    Recorder recorder = must(Recorder::start(game, world, folder / "a.replay"));
    TickInput input = world.blank_input();
    input.held<before::Stick>(0) = {true, true};
    must(input.add_event(0, before::Feed{}));
    world.step(input);
    must(recorder.record(input, world));
    must(recorder.finish(world));
    return must(read_file(folder / "a.replay"));
}

TEST(Renames, AnOldReplaysInputIsReadUnderTodaysNames) {
    Replay replay = must(Replay::open(after::game(), recorded(before::game())));
    EXPECT_FALSE(must(replay.verify()));
    EXPECT_EQ(replay.world().local<int>("Work.journeys"), 2);
    EXPECT_EQ(replay.input().events().size(), 1U);
}

TEST(Renames, InputWithNoPlaceIsRefusedUnlessItWasDropped) {
    const std::string bytes = recorded({"ear", Schedule().add<Listener>()});
    const auto problem = [&](const Schedule& schedule) {
        const Result<> stepped = must(Replay::open({"ear", schedule}, bytes)).step();
        return stepped ? "" : stepped.error().text();
    };
    EXPECT_THAT(problem(Schedule().add<Numb>()), HasSubstr(R"(no longer has the field "up")"));
    EXPECT_THAT(problem(Schedule().add<Deaf>()), HasSubstr(R"(write schedule.dropped("Feed");)"));
    EXPECT_EQ(problem(Schedule().add<Deaf>().dropped("Feed")), "");
    EXPECT_THAT(problem(Schedule().dropped("Feed")), HasSubstr(R"(write schedule.dropped("Stick");)"));
    EXPECT_EQ(problem(Schedule().dropped("Feed").dropped("Stick")), "");
}

} // namespace renames_test
