#include <map>

#include <gmock/gmock.h>

#include "sandbox.hpp"
#include "sim/container.hpp"

namespace save_test {
using namespace reprise;
using testing::ElementsAre;
using testing::HasSubstr;

namespace first_release {
struct Runner {
    Fixed distance;
    int blisters = 0;
    Fixed pace = 1;
};
REPRISE_FIELDS(Runner, distance, blisters, pace);

struct Hat {};
REPRISE_FIELDS(Hat);
} // namespace first_release

namespace reordered {
struct Runner {
    Fixed pace = 1;
    std::int64_t blisters = 0;
    Fixed distance;
};
REPRISE_FIELDS(Runner, pace, blisters, distance);
} // namespace reordered

namespace revised {
struct Runner {
    String name = "nobody";
    Fixed pace = 1;
    Fixed distance;
};
REPRISE_FIELDS(Runner, name, pace, distance);
REPRISE_CHANGES(Runner, dropped("blisters"));
} // namespace revised

template <class Runner>
struct Race {
    Entities entities;
    Random random;
    Group<Entity, Write<Runner>> runners;

    void run() {
        Runner newcomer;
        newcomer.pace = random->unit();
        entities.create(std::move(newcomer));
        for (auto [entity, runner] : runners)
            if ((runner.distance += runner.pace) > 5)
                entities.destroy(entity);
    }
    friend REPRISE_SYSTEM(Race, entities, random, runners);
};

struct Hatter {
    Entities entities;
    Local<int> sold;
    void initialize() { entities.create(first_release::Hat{}); }
};
REPRISE_SYSTEM(Hatter, entities, sold);

template <class Runner>
Game race() {
    return {"race", Schedule().add<Race<Runner>>()};
}

World after(int ticks, World world) {
    for (int tick = 0; tick < ticks; ++tick)
        world.step();
    return world;
}

World started(const Game& game, Content content = {}) {
    return after(40, World::create(game.schedule, {.seed = 3, .content = std::move(content)}).value());
}

template <class Runner>
std::vector<std::pair<Entity, Fixed>> standings(const World& world) {
    std::vector<std::pair<Entity, Fixed>> found;
    world.each<Runner>([&](Entity entity, const Runner& runner) { found.emplace_back(entity, runner.distance); });
    return found;
}

std::string refusal(const Game& game, std::string_view bytes, const LoadOptions& options = {}) {
    const Result<Loaded> loaded = load(game, bytes, options);
    return loaded ? "" : loaded.error().text();
}

std::vector<std::string> warnings_of(const Loaded& loaded) {
    std::vector<std::string> texts;
    for (const Diagnostic& warning : loaded.warnings)
        texts.push_back(warning.message);
    return texts;
}

struct SaveTest : testing::Test {
    const Game game = race<first_release::Runner>();
    const std::string bytes = save(game, started(game));
};

TEST_F(SaveTest, OpensAfterFieldsAreReorderedWithTheSameDigest) {
    Loaded loaded = load(race<reordered::Runner>(), bytes).value();
    EXPECT_TRUE(loaded.warnings.empty());
    EXPECT_EQ(after(50, std::move(loaded.world)).digest(), after(50, started(game)).digest());
}

TEST_F(SaveTest, OpensAfterFieldsAreAddedAndRemovedAndSimulatesOnAlike) {
    Loaded loaded = load(race<revised::Runner>(), bytes).value();
    EXPECT_TRUE(loaded.warnings.empty());
    loaded.world.each<revised::Runner>([](Entity, const revised::Runner& runner) { EXPECT_EQ(runner.name, "nobody"); });
    const auto expected = standings<first_release::Runner>(after(50, started(game)));
    EXPECT_GT(expected.size(), 5U);
    EXPECT_EQ(standings<revised::Runner>(after(50, std::move(loaded.world))), expected);
}

TEST_F(SaveTest, OpensAfterSystemsAndComponentsComeAndGo) {
    Game with_hats = game;
    with_hats.schedule.add<Hatter>().declare<first_release::Hat>();
    EXPECT_EQ(load(with_hats, bytes).value().world.local<int>("Hatter.sold"), 0);
    const std::string hats = save(with_hats, started(with_hats));
    Game without = game;
    EXPECT_THAT(refusal(without, hats), HasSubstr(R"(write schedule.dropped("Hatter");)"));
    without.schedule.dropped("Hatter");
    EXPECT_THAT(refusal(without, hats), HasSubstr(R"(write schedule.dropped("Hat");)"));
    without.schedule.dropped("Hat");
    EXPECT_EQ(load(without, hats).value().world.entities().count(), started(with_hats).entities().count());
}

TEST_F(SaveTest, RestoresARunningWorld) {
    World world = after(7, started(game));
    world.restore(load(game, bytes).value().world);
    EXPECT_EQ(world.tick(), 40);
    EXPECT_EQ(world.seed(), 3U);
    EXPECT_EQ(save(game, world), bytes);
}

TEST_F(SaveTest, SaysWhatIsWrongWithAFile) {
    EXPECT_EQ(refusal(game, ""), "the file is empty");
    EXPECT_EQ(refusal(game, "{\"json\": true}"), "this is no Reprise save");
    EXPECT_EQ(refusal(game, "RPRSPLAY" + bytes.substr(8)), "this is a replay, not a save");
    EXPECT_THAT(refusal(game, std::string(bytes).replace(8, 1, "\3")), HasSubstr("version 3, from a newer Reprise"));
    EXPECT_EQ(refusal({"chess", game.schedule}, bytes), R"(the file belongs to the game "race", not to "chess")");
    EXPECT_THAT(refusal(game, bytes + "x"), HasSubstr("corrupt"));
    for (std::size_t at = 1; at < bytes.size(); ++at) {
        ASSERT_THAT(refusal(game, bytes.substr(0, at)), HasSubstr("truncated")) << at;
        std::string damaged = bytes;
        damaged[at] = static_cast<char>(damaged[at] ^ 1 << at % 8);
        ASSERT_THAT(refusal(game, damaged), HasSubstr(at >= 20 ? "corrupt" : "save")) << at;
    }
}

TEST_F(SaveTest, OtherContentIsRefusedUnlessAskedFor) {
    Content then;
    Content now;
    for (const char* name : {"same.json", "edited.json", "deleted.json"})
        ASSERT_TRUE(then.add(name, 0, "old"));
    ASSERT_TRUE(now.add("same.json", 0, "old") && now.add("edited.json", 0, "new") && now.add("added.json", 0));
    const std::string saved = save(game, started(game, then));
    const std::string message = R"(the file was made with other content: "added.json" is new, )"
                                R"("deleted.json" is missing, "edited.json" has changed)";
    EXPECT_EQ(refusal(game, saved, {then}), "");
    EXPECT_EQ(refusal(game, saved, {now}), message);
    EXPECT_THAT(warnings_of(load(game, saved, {.content = now, .accept_other_content = true}).value()),
                ElementsAre(message));
}

// A peer can send a state whose checksums hold.
TEST(Save, StateThatMakesNoSenseIsRefusedOrIsSafeToRun) {
    using namespace sandbox;
    using detail::ChunkKind;
    World world = World::create(game().schedule).value();
    const std::vector<Operation> busy{{Verb::create, {}, {}, 13},
                                      {Verb::create, {}, {}, 3},
                                      {Verb::create},
                                      {Verb::create},
                                      {Verb::set_parent, {1, 1}, {0, 1}},
                                      {Verb::set_parent, {2, 1}, {1, 1}},
                                      {Verb::freeze, {1, 1}, {}, 0, 4},
                                      {Verb::destroy, {3, 1}},
                                      {Verb::tally},
                                      {Verb::send}};
    step(world, busy);
    const std::string bytes = save(game(), world);
    const std::vector<detail::Chunk> chunks = read_chunks(detail::FileKind::save, bytes).value().chunks;

    std::map<std::string, int> outcomes;
    for (std::size_t at = 0; at < chunks[1].payload.size(); ++at) {
        for (const int replacement : {0, 1, 2, 4, 0x7f, 0xff}) {
            std::string state(chunks[1].payload);
            state[at] = static_cast<char>(replacement);
            detail::ChunkWriter writer;
            std::string forged = writer.preamble(detail::FileKind::save);
            forged += writer.chunk(ChunkKind::header, chunks[0].payload);
            forged += writer.chunk(ChunkKind::state, state);
            Result<Loaded> loaded = load(game(), forged.replace(12, 8, writer.length()));
            ++outcomes[loaded ? "" : loaded.error().text()];
            if (!loaded)
                continue;
            ASSERT_EQ(load(game(), save(game(), loaded->world)).value().world.checksum(), loaded->world.checksum());
            step(loaded->world, busy);
            step(loaded->world, {{Verb::destroy, {0, 1}}, {Verb::sweep}});
        }
    }
    for (const char* cause : {"used twice", "two parents", "its own ancestor", "neither alive nor free", "backwards"})
        EXPECT_THAT(outcomes, testing::Contains(testing::Key(HasSubstr(cause))));
}

} // namespace save_test
