#include <gmock/gmock.h>

#include <reprise/core/files.hpp>
#include <reprise/sim.hpp>
#include <reprise/state.hpp>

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
    must(content.add("slip", slip, "the same text"));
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
    Replay replay = must(Replay::open(game, must(read_file(folder / "a.replay")), {.content = with(simulated)}));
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

} // namespace verify_test
