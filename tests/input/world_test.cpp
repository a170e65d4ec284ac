#include <reprise/ecs.hpp>
#include <reprise/sim/save.hpp>

#include "input/generator.hpp"
#include "input/support.hpp"

namespace reprise::input::testing::world_test {

struct Controls {
    Pad pad;
    Facing facing = Facing::right;
    bool frozen = false;
};
REPRISE_FIELDS(Controls, pad, facing, frozen);

void read_tick(Reader& reader, const CommandList& commands, const Controls& controls) {
    reader.update(commands, controls.pad, controls.facing, controls.frozen);
    if (!controls.frozen)
        reader.take(commands);
}

struct ReadPads {
    Entities entities;
    Input<Controls> input;
    Immutable<CommandList> commands;
    Group<Entity, Write<Reader>> players;

    void initialize() { entities.create(Reader{}); }
    void run() {
        for (auto [entity, reader] : players)
            read_tick(reader, *commands, input[0]);
    }
};
REPRISE_SYSTEM(ReadPads, entities, input, commands, players);

void step(World& world, const Controls& controls) {
    TickInput input = world.blank_input();
    input.held<Controls>(0) = controls;
    world.step(input);
}

Reader reader_in(const World& world) {
    Reader found;
    world.each<Reader>([&](Entity /*entity*/, const Reader& reader) { found = reader; });
    return found;
}

TEST(World, AReaderIsAComponentThatRewindsAndLoads) {
    const Game game{"pads", Schedule().add<ReadPads>()};
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        Generator random(seed);
        std::vector<ModelCommand> models;
        const CommandList commands = must(CommandList::compile(random.file(models)));
        WorldOptions options{.history = 8};
        must(options.content.add("commands.json", commands));
        World straight = must(World::create(game.schedule, options));
        World rewound = must(World::create(game.schedule, options));
        Reader alone;
        PadRun tick;
        for (int count = 0; count < 60; ++count) {
            if (count % 10 == 0)
                rewound = std::move(must(load(game, save(game, rewound), {options.content, options.history})).world);
            PadRun guess = tick;
            for (int ahead = random.below(8); ahead > 0; --ahead) {
                guess = random.next_tick(guess);
                step(rewound, {guess.pad, guess.facing, guess.frozen});
            }
            ASSERT_TRUE(rewound.rewind(straight.tick()));
            tick = random.next_tick(tick);
            const Controls controls{tick.pad, tick.facing, tick.frozen};
            step(straight, controls);
            step(rewound, controls);
            read_tick(alone, commands, controls);
            ASSERT_TRUE(reader_in(rewound) == alone) << seed;
            ASSERT_EQ(rewound.checksum(), straight.checksum()) << seed;
        }
        EXPECT_EQ(rewound.digest(), straight.digest());
    }
}

} // namespace reprise::input::testing::world_test
