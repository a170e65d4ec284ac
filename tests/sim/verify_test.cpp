#include <gmock/gmock.h>

#include <reprise/core/files.hpp>
#include <reprise/sim.hpp>
#include <reprise/state.hpp>

#include "format_1.hpp"
#include "sim/field_hashes.hpp"
#include "support/temporary_folder.hpp"

// Each kind of thing that a world holds is changed on one tick, and `verify` has to name it.
namespace verify_test {
using namespace reprise;
using testing::HasSubstr;

enum class Tool : std::uint8_t { axe, saw };
REPRISE_ENUM(Tool, axe, saw);

struct Item {
    int count = 0;
    String label;
};
REPRISE_FIELDS(Item, count, label);

struct Bag {
    Vector<Item> items{Item{1}, Item{2}};
    Tool tool = Tool::axe;
    float weight = 0;
};
REPRISE_FIELDS(Bag, items, tool, weight);

struct Stunned {};
REPRISE_FIELDS(Stunned);

enum class Slip : std::uint8_t {
    none,
    count,
    swap,
    label,
    length,
    tool,
    weight,
    tag,
    disable,
    spawn,
    parent,
    freeze,
    blink,
    fault
};
REPRISE_ENUM(Slip, none, count, swap, label, length, tool, weight, tag, disable, spawn, parent, freeze, blink, fault);

struct Slips {
    Entities entities;
    Write<Bag> bags;
    Immutable<Slip> slip;
    CurrentTick tick;
    Faults faults;

    void initialize() {
        entities.create(Bag{});
        entities.create(Bag{});
    }
    void run() {
        const Entity first{0, 1};
        const Entity second{1, 1};
        if (*slip == Slip::blink && *tick == 42)
            bags[second].weight = 0;
        if (*slip == Slip::fault)
            faults.report("broken");
        if (*tick != 41)
            return;
        Bag& bag = bags[second];
        switch (*slip) {
        case Slip::count: ++bag.items[1].count; break;
        case Slip::swap: std::swap(bag.items[0].count, bag.items[1].count); break;
        case Slip::label: bag.items[0].label = "new"; break;
        case Slip::length: bag.items.clear(); break;
        case Slip::tool: bag.tool = Tool::saw; break;
        case Slip::weight:
        case Slip::blink: bag.weight = 0.5F; break;
        case Slip::tag: entities.add(second, Stunned{}); break;
        case Slip::disable: entities.disable<Bag>(second); break;
        case Slip::spawn: entities.create(); break;
        case Slip::parent: entities.set_parent(second, first); break;
        case Slip::freeze: entities.freeze(second, 3); break;
        default: break;
        }
    }
};
REPRISE_SYSTEM(Slips, entities, bags, slip, tick, faults);

Content with(Slip slip) {
    Content content;
    must(content.add("slip", slip));
    return content;
}

std::optional<Replay::Mismatch> verified(Slip recorded, Slip simulated) {
    const Game game{"slips", Schedule().add<Slips>().declare<Stunned>()};
    const test_support::TemporaryFolder folder;
    World world = must(World::create(game.schedule, {.content = with(recorded)}));
    Recorder recorder = must(Recorder::start(game, world, folder / "a.replay"));
    while (world.tick() < 70) {
        world.step();
        must(recorder.record(world.blank_input(), world));
    }
    must(recorder.finish(world));
    Replay replay = must(Replay::open(game, must(read_file(folder / "a.replay")),
                                      {.content = with(simulated), .accept_other_content = true}));
    static_cast<void>(must(replay.verify(20)));
    return must(replay.verify());
}

TEST(Verify, NamesEveryKindOfDifference) {
    const std::vector<std::tuple<Slip, std::string, std::string>> cases{
        {Slip::count, "Bag.items[].count", "entity 1v1, Bag.items[1].count: 2 against 3"},
        {Slip::swap, "Bag.items[].count", "entity 1v1, Bag.items[0].count: 1 against 2"},
        {Slip::label, "Bag.items[].label", R"(Bag.items[0].label: "" against "new")"},
        {Slip::length, "Bag.items[].count", "Bag.items[0].count: 1 against absent"},
        {Slip::tool, "Bag.tool", "Bag.tool: axe against saw"},
        {Slip::weight, "Bag.weight", "Bag.weight: 0 against 0.5"},
        {Slip::tag, "Stunned", "entity 1v1, Stunned: absent against present"},
        {Slip::disable, "Bag", "Bag: present against disabled"},
        {Slip::spawn, "(entity)", "entity 2v1, (entity): absent against present"},
        {Slip::parent, "(entity).children", "entity 0v1, (entity).children: length 0 against length 1"},
        {Slip::freeze, "(entity).clock.frozen_from", "entity 1v1, (entity).clock.frozen_from: 0 against 42"}};
    for (const auto& [slip, field, values] : cases) {
        const Replay::Mismatch mismatch = verified(Slip::none, slip).value();
        EXPECT_EQ(mismatch.field, field);
        EXPECT_EQ(mismatch.differs, 42) << field;
        EXPECT_THAT(mismatch.text(), HasSubstr(values));
        EXPECT_EQ(verified(slip, Slip::none).value().differs, 42) << field;
        EXPECT_FALSE(verified(slip, slip)) << field;
    }
}

TEST(Verify, FindsADifferenceThatLastsOneTick) {
    EXPECT_EQ(verified(Slip::none, Slip::blink).value().text(), "the match first differs on tick 41, in Bag.weight");
}

TEST(Verify, FailsOnFaultsAndCountsThemAll) {
    const Replay::Mismatch mismatch = verified(Slip::fault, Slip::fault).value();
    EXPECT_FALSE(mismatch.plays_differently());
    EXPECT_EQ(mismatch.faults.count(), 70U);
    EXPECT_THAT(mismatch.text(), HasSubstr("tick 0, Slips: broken"));
}

/// Stuns an entity for the few ticks around a digest, if the game has that component.
template <bool Stuns>
struct Flash {
    Entities entities;
    CurrentTick tick;

    void initialize() { entities.create(); }
    void run() {
        if (Stuns && *tick == 28)
            entities.add(Entity{0, 1}, Stunned{});
        if (Stuns && *tick == 31)
            entities.remove<Stunned>(Entity{0, 1});
    }
    friend REPRISE_SYSTEM(Flash, entities, tick);
};

std::string flash_replay() {
    const Game game{"flash", Schedule().add<Flash<true>>().declare<Stunned>()};
    const test_support::TemporaryFolder folder;
    World world = must(World::create(game.schedule));
    Recorder recorder = must(Recorder::start(game, world, folder / "a.replay", {.fields_every = 25}));
    while (world.tick() < 70) {
        world.step();
        must(recorder.record(world.blank_input(), world));
    }
    must(recorder.finish(world));
    return must(read_file(folder / "a.replay"));
}

TEST(Verify, TellsABriefComponentThatWasDroppedFromOneThatIsMissing) {
    const Game dropped{"flash", Schedule().add<Flash<false>>().dropped("Stunned")};
    const Game broken{"flash", Schedule().add<Flash<false>>().declare<Stunned>()};
    const std::string replay = flash_replay();
    for (const std::string& bytes : {replay, format_1::in_format_1(replay)}) {
        EXPECT_FALSE(must(must(Replay::open(dropped, bytes)).verify()));
        EXPECT_EQ(must(must(Replay::open(broken, bytes)).verify()).value().differs, 30);
    }
    EXPECT_EQ(must(must(Replay::open(broken, replay)).verify()).value().field, "Stunned");
}

/// A state of one resource: a tree of structures with two fields each, on top of a chain of structures with one.
std::string state_with_fields(int forks, std::uint64_t chain, const std::string& name) {
    detail::ByteWriter out;
    const std::uint64_t levels = chain + static_cast<std::uint64_t>(forks);
    out.number(levels + 1);
    out.number(static_cast<std::uint64_t>(Kind::boolean));
    for (std::uint64_t level = 0; level < levels; ++level) {
        out.number(static_cast<std::uint64_t>(Kind::structure));
        out.text("Level");
        out.number(level < chain ? 1 : 2);
        for (int field = level < chain ? 1 : 2; field > 0; --field) {
            out.text(name + std::to_string(field));
            out.number(level);
        }
    }
    out.number(0); // The tick.
    out.number(1);
    out.text("Tree");
    out.number(levels);
    return out.bytes + std::string((std::size_t{1} << forks) + 3, '\0');
}

TEST(Verify, RefusesAKeyframeThatWouldTakeFarMoreMemoryThanItsSize) {
    const auto problem = [](const std::string& state) {
        detail::FieldTree tree;
        const Result<detail::FieldHashes> hashes = detail::hash_fields(state, tree);
        return hashes ? "" : hashes.error().text();
    };
    EXPECT_EQ(problem(state_with_fields(3, 40, "a")), "");
    EXPECT_THAT(problem(state_with_fields(3, 40, std::string(2000, 'a'))), HasSubstr("a name is longer"));
    EXPECT_THAT(problem(state_with_fields(13, 40, "a")), HasSubstr("different fields"));
}

} // namespace verify_test
