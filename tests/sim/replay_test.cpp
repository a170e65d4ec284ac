#include <gmock/gmock.h>

#include <reprise/core/files.hpp>

#include "format_1.hpp"
#include "support/archery.hpp"
#include "support/patterns.hpp"
#include "support/temporary_folder.hpp"

namespace replay_test {
using namespace archery;
using testing::HasSubstr;

struct Take {
    Tick from = 0;
    Tick to = 200;
    Quirk quirk;
    Tick odd_wager = -1;
    bool finishes = true;
};

struct ReplayTest : testing::Test {
    std::string record(const Take& take) {
        World world = World::create(game().schedule, {2, 7, Range{0.25_fx, "cliff"}, content(take.quirk)}).value();
        std::optional<Recorder> recorder;
        RandomGenerator random(1);
        TickInput input = world.blank_input();
        for (digests.clear();; input.clear_events()) {
            digests.push_back(world.digest());
            if (world.tick() == take.from)
                recorder = Recorder::start(game(), world, folder / "match.replay", {10, 50}).value();
            if (world.tick() == take.to)
                break;
            const int player = random.between(0, 1);
            if (random.below(3) == 0)
                input.held<Controls>(player) = {{random.between(0U, 31U)}, {random.unit(), -1}, random.chance(0.5_fx)};
            if (random.below(10) == 0)
                input.set_connected(player, !input.connected(player));
            if (random.below(5) == 0 || world.tick() == take.odd_wager) {
                EXPECT_TRUE(input.add_event(player, Wager{world.tick() == take.odd_wager ? 500 : 2}));
            }
            world.step(input);
            if (recorder) {
                EXPECT_TRUE(recorder->record(input, world));
            }
        }
        if (take.finishes) {
            EXPECT_TRUE(recorder->finish(world));
        }
        saved = save(game(), world);
        // Read while the recorder is still open, as after a kill.
        return read_file(folder / "match.replay").value();
    }

    static Replay open(const std::string& bytes, Quirk quirk = {}) {
        return Replay::open(game(), bytes, {content(quirk), 4}).value();
    }

    static std::string diff(std::string_view left, std::string_view right) {
        const auto found = first_difference(game(), {"left", left}, {"right", right}, {content()});
        return !found ? found.error().text() : *found ? (*found)->text() : "none";
    }

    test_support::TemporaryFolder folder;
    std::vector<std::uint64_t> digests;
    std::string saved;
};

TEST_F(ReplayTest, PlaysEveryTickAsItWas) {
    for (const Tick from : {0, 33}) {
        Replay replay = open(record({from, 123}));
        EXPECT_EQ(replay.first_tick(), from);
        EXPECT_EQ(replay.world().setup<Range>().name, "cliff");
        EXPECT_EQ(replay.world().seed(), 7U);
        EXPECT_TRUE(replay.warnings().empty());
        while (replay.world().tick() < 123) {
            ASSERT_TRUE(replay.step());
            ASSERT_EQ(replay.world().digest(), digests[static_cast<std::size_t>(replay.world().tick())]);
        }
        EXPECT_THAT(replay.step().error().text(), HasSubstr("no input for tick 123"));
        ASSERT_TRUE(replay.seek(from));
        EXPECT_FALSE(replay.verify().value());
        EXPECT_EQ(replay.world().tick(), 123);
    }
}

TEST_F(ReplayTest, SeeksBothWays) {
    Replay replay = open(record({}));
    for (const Tick tick : {200, 0, 151, 149, 150, 77, 75, 99, 100, 3}) {
        ASSERT_TRUE(replay.seek(tick));
        EXPECT_EQ(replay.world().digest(), digests[static_cast<std::size_t>(tick)]) << tick;
    }
    EXPECT_THAT(replay.seek(201).error().text(), HasSubstr("reaches from tick 0 to 200"));
}

TEST_F(ReplayTest, SeekingLeavesAFullHistory) {
    Replay replay = open(record({}));
    ASSERT_TRUE(replay.seek(140));
    ASSERT_TRUE(replay.world().rewind(136));
    EXPECT_EQ(replay.world().digest(), digests[136]);
}

TEST_F(ReplayTest, SeekingUsesKeyframes) {
    Replay replay = open(record({.quirk = {20}}));
    ASSERT_TRUE(replay.seek(160));
    EXPECT_EQ(replay.world().digest(), digests[160]);
}

TEST_F(ReplayTest, VerifyingNamesWhereItLeftTheRecording) {
    const Replay::Mismatch mismatch = open(record({}), {73}).verify().value().value();
    EXPECT_EQ(mismatch.agreed, 73);
    EXPECT_EQ(mismatch.differs, 74);
    EXPECT_EQ(mismatch.field, "Archer.coins");
    EXPECT_THAT(mismatch.text(), testing::StartsWith("the match first differs on tick 73, in Archer.coins\n"));
    EXPECT_THAT(mismatch.at_keyframe->text(), HasSubstr("tick 99, entity 0v1, Archer.coins: "));
}

TEST_F(ReplayTest, AReplayWithoutFieldHashesIsJudgedByItsDigests) {
    const std::string bytes = format_1::in_format_1(record({}));
    EXPECT_FALSE(open(bytes).verify().value());
    const Replay::Mismatch mismatch = open(bytes, {73}).verify().value().value();
    EXPECT_EQ(mismatch.agreed, 70);
    EXPECT_EQ(mismatch.differs, 80);
    EXPECT_THAT(mismatch.at_keyframe->text(), HasSubstr("tick 99, entity 0v1, Archer.coins: "));
}

TEST_F(ReplayTest, SteppingCanAskWhetherItStillAgrees) {
    Replay replay = open(record({}), {73});
    while (!replay.difference())
        ASSERT_TRUE(replay.step());
    EXPECT_EQ(replay.world().tick(), 74);
    EXPECT_EQ(replay.difference(), "Archer.coins");
}

TEST_F(ReplayTest, AnUnfinishedRecordingOpensUpToItsLastDigest) {
    const std::string bytes = record({.to = 128, .finishes = false});
    for (const auto& [cut, reach] : {std::pair{0U, 120}, {5U, 110}}) {
        Replay replay = open(bytes.substr(0, bytes.size() - cut));
        EXPECT_EQ(replay.last_tick(), reach);
        EXPECT_THAT(replay.warnings()[0].message, HasSubstr("never finished"));
        EXPECT_FALSE(replay.verify().value());
    }
}

TEST_F(ReplayTest, AFinishedOneThatIsDamagedIsRefused) {
    const std::string bytes = record({.to = 25});
    for (std::size_t at = 1; at < bytes.size(); ++at) {
        ASSERT_THAT(Replay::open(game(), bytes.substr(0, at), {content()}).error().text(), HasSubstr("truncated"));
        std::string damaged = bytes;
        damaged[at] = static_cast<char>(damaged[at] ^ 0x10);
        ASSERT_FALSE(Replay::open(game(), damaged, {content()})) << at;
    }
}

TEST_F(ReplayTest, TheRecorderRefusesAGap) {
    World world = World::create(game().schedule, {.content = content()}).value();
    EXPECT_THAT(Recorder::start(game(), world, folder / "no/such.replay").error().text(), HasSubstr("does not exist"));
    Recorder recorder = Recorder::start(game(), world, folder / "gap.replay").value();
    world.step();
    world.step();
    EXPECT_THAT(recorder.record(world.blank_input(), world).error().text(), HasSubstr("at tick 1, not 2"));
    EXPECT_FALSE(recorder.finish(world));
}

TEST_F(ReplayTest, DiffFindsTheFirstTickThatDiffers) {
    const std::string odd = record({.odd_wager = 64});
    const std::string odd_save = saved;
    const std::string plain = record({});
    const std::string plain_save = saved;
    EXPECT_EQ(diff(plain, plain), "none");
    EXPECT_EQ(diff(plain, plain_save), "none");
    EXPECT_THAT(diff(plain, odd),
                testing::ContainsRegex("^tick 64, entity .v1, Archer.coins: " REPRISE_TEST_DIGITS " against 5"));
    EXPECT_THAT(diff(odd_save, plain_save), testing::ContainsRegex("^tick 199, entity .v1, Archer.coins: 5"));
    EXPECT_EQ(diff(odd, plain_save), diff(odd_save, plain_save));
    EXPECT_EQ(diff(plain, record({.from = 20, .to = 90})), "tick 89, (file).last_tick: 200 against 90");
    EXPECT_EQ(diff(plain, "junk"), "right: this is no Reprise save or replay");
}

TEST_F(ReplayTest, DiffSeesADesyncBetweenRecordingsOfEqualInput) {
    const std::string desynced = record({.quirk = {73}});
    EXPECT_THAT(diff(record({}), desynced),
                testing::ContainsRegex("^tick 99, entity 0v1, Archer.coins: .* against 10"));
}

} // namespace replay_test
