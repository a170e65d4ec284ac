#include <cstdlib>

#include <reprise/core/codec.hpp>

#include "input/generator.hpp"
#include "input/support.hpp"

namespace reprise::input::testing::property_test {

/// `REPRISE_INPUT_SEEDS` asks for a longer run.
std::uint64_t seed_count() {
    const char* text = std::getenv("REPRISE_INPUT_SEEDS");
    return text != nullptr ? std::stoull(text) : 300;
}

struct Timeline {
    Reader reader;
    Oracle oracle;
    PadRun tick;
};

TEST(Property, ReaderAgreesWithTheOracleThroughConsumptionSavesAndRewinds) {
    std::size_t firings = 0;
    std::size_t takings = 0;
    for (std::uint64_t seed = 0; seed < seed_count(); ++seed) {
        Generator random(seed);
        std::vector<ModelCommand> models;
        const CommandFile file = random.file(models);
        SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + to_json(file));
        const CommandList commands = must(CommandList::parse(to_json(file)));
        Timeline now{{}, Oracle(models, file.socd), {}};
        Timeline past = now;
        for (int step = 0; step < 120; ++step) {
            if (random.one_in(10))
                past = now;
            else if (random.one_in(25))
                now = past;
            now.tick = random.next_tick(now.tick);
            now.reader.update(commands, now.tick.pad, now.tick.facing, now.tick.frozen);
            std::set<std::string> fired;
            now.reader.for_each_fired([&](CommandId id) { EXPECT_TRUE(fired.insert(commands.name(id)).second); });
            ASSERT_EQ(fired, now.oracle.update(now.tick)) << "step " << step;
            firings += fired.size();

            while (random.one_in(3)) {
                CommandSet allowed;
                std::set<std::string> names;
                for (CommandId id = 0; id < static_cast<CommandId>(commands.size()); ++id) {
                    if (!random.one_in(3)) {
                        allowed.insert(id);
                        names.insert(commands.name(id));
                    }
                }
                const std::optional<CommandId> taken = now.reader.take(commands, allowed);
                ASSERT_EQ(taken ? std::optional(commands.name(*taken)) : std::nullopt, now.oracle.take(names))
                    << "step " << step;
                takings += taken ? 1 : 0;
            }
            if (random.one_in(5)) {
                ASSERT_TRUE(must(Reader::load(now.reader.save(commands), commands)) == now.reader) << "step " << step;
            }
        }
    }
    EXPECT_GT(firings, 50 * seed_count());
    EXPECT_GT(takings, 15 * seed_count());
}

TEST(Property, ExplainAgreesWithTheReader) {
    for (std::uint64_t seed = 0; seed < seed_count() / 3; ++seed) {
        Generator random(seed);
        std::vector<ModelCommand> models;
        const CommandList commands = must(CommandList::compile(random.file(models)));
        std::vector<PadRun> trace;
        Reader reader;
        CommandSet fired;
        for (PadRun tick{1}; trace.size() < 30;) {
            trace.push_back(tick = random.next_tick(tick));
            reader.update(commands, tick.pad, tick.facing, tick.frozen);
            reader.for_each_fired([&](CommandId id) { fired.insert(id); });
        }
        for (CommandId id = 0; id < static_cast<CommandId>(commands.size()); ++id)
            ASSERT_EQ(explain(commands, trace, id).starts_with(commands.name(id) + " fired"), fired(id)) << seed;
    }
}

TEST(Property, DamagedSavesAreRefusedOrHarmless) {
    int refused = 0;
    for (std::uint64_t seed = 0; seed < seed_count() / 10; ++seed) {
        Generator random(seed);
        std::vector<ModelCommand> models;
        const CommandList commands = must(CommandList::compile(random.file(models)));
        Reader reader;
        PadRun tick;
        for (int step = 0; step < 6; ++step)
            reader.update(commands, (tick = random.next_tick(tick)).pad);
        const std::string bytes = encode(reader.save(commands));
        for (int trial = 0; trial < 40; ++trial) {
            std::string damaged = bytes;
            damaged[random.below(static_cast<int>(bytes.size()))] = static_cast<char>(random.below(256));
            Result<Reader> loaded = decode<SavedReader>(damaged).and_then(
                [&](const SavedReader& it) { return Reader::load(it, commands); });
            refused += loaded ? 0 : 1;
            for (int step = 0; loaded && step < 4; ++step) {
                loaded->update(commands, (tick = random.next_tick(tick)).pad);
                loaded->take(commands);
                ASSERT_TRUE(must(Reader::load(loaded->save(commands), commands)) == *loaded) << seed;
            }
        }
    }
    EXPECT_GT(refused, 0);
}

} // namespace reprise::input::testing::property_test
