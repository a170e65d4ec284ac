#include <gmock/gmock.h>

#include <reprise/core/files.hpp>

#include "physics/chaos.hpp"
#include "support/temporary_folder.hpp"

namespace physics_rollback_test {
using namespace physics_chaos;
using testing::HasSubstr;

/// The hashes leave the snapshot out, so this compares it too.
testing::AssertionResult same(const World& a, const World& b) {
    if (a.checksum() != b.checksum() || a.resource<Snapshot>().view() != b.resource<Snapshot>().view())
        return testing::AssertionFailure() << "the worlds differ after " << a.tick() << " ticks";
    return testing::AssertionSuccess();
}

TEST(Rollback, WrongGuessesLeaveNoTrace) {
    for (std::uint32_t seed = 1; seed <= 2; ++seed) {
        World straight = played(0, seed, 0);
        World guessing = played(0, seed);
        RandomGenerator random(seed);
        while (straight.tick() < 320) {
            const Tick tick = straight.tick();
            if (random.next() % 3 == 0) {
                for (auto left = 1 + random.next() % 8; left > 0; --left)
                    step(guessing, {static_cast<std::uint32_t>(random.next())});
                must(guessing.rewind(tick));
            }
            step(straight, whim_at(tick, seed));
            step(guessing, whim_at(tick, seed));
            ASSERT_TRUE(same(straight, guessing)) << "seed " << seed;
        }
        EXPECT_GT(straight.resource<Heard>().messages, 100U);
        EXPECT_GT(straight.resource<Heard>().sleepers, 0U);
        EXPECT_EQ(straight.fault_count(), 0U) << straight.faults().front().text();
    }
}

TEST(Rollback, ClonesAndLoadsGoOnExactly) {
    for (std::uint32_t seed = 11; seed <= 12; ++seed) {
        World world = played(0, seed);
        World copy = world.clone();
        while (world.tick() < 320) {
            if (world.tick() % 8 == 0)
                copy.restore(world.tick() % 32 == 0 ? reloaded(world) : world.clone());
            step(world, whim_at(world.tick(), seed));
            step(copy, whim_at(copy.tick(), seed));
            ASSERT_TRUE(same(world, copy)) << "seed " << seed;
        }
    }
}

TEST(Rollback, AReplayVerifiesAndSeeksFromItsKeyframes) {
    const test_support::TemporaryFolder folder;
    World world = played(0, 6);
    Recorder recorder = must(Recorder::start(game(), world, folder / "chaos.replay", {.keyframe_every = 30}));
    while (world.tick() < 80) {
        TickInput input = world.blank_input();
        input.held<Whim>(0) = whim_at(world.tick(), 6);
        world.step(input);
        must(recorder.record(input, world));
    }
    must(recorder.finish(world));
    Replay replay = must(Replay::open(game(), must(read_file(folder / "chaos.replay")), {.content = content()}));
    EXPECT_FALSE(must(replay.verify()));
    must(replay.seek(70));
    must(replay.seek(80));
    EXPECT_TRUE(same(replay.world(), world));
}

// CI runs this with GCC at -O3 and with Clang at -O0.
TEST(Rollback, TheDigestIsPinned) {
    EXPECT_EQ(to_hex(played(320, 7).digest()), "bd2ef072ff12a585");
}

constexpr std::uint32_t version_place = offsetof(SnapshotHeader, jolt_version);

TEST(Saves, OfAnotherJoltOpenFromTheComponents) {
    World ours = played(150, 3);
    World theirs = ours.clone();
    step(ours, {});
    step(theirs, {.damage = {snapshot_word, version_place, 0x060000}});
    ASSERT_NE(ours.resource<Snapshot>().view(), theirs.resource<Snapshot>().view());
    World opened = reloaded(theirs);
    EXPECT_EQ(opened.digest(), ours.digest());
    EXPECT_EQ(opened.checksum(), ours.checksum());

    const std::uint32_t messages = opened.resource<Heard>().messages;
    step(ours, {});
    step(opened, {});
    EXPECT_EQ(opened.fault_count(), 0U);
    ASSERT_EQ(opened.notices().size(), 1U);
    EXPECT_THAT(opened.notices()[0].message, HasSubstr("another version"));
    // Contacts that had begun do not begin again.
    EXPECT_LT(opened.resource<Heard>().messages, messages + 8);
    for (const auto [entity, pose] : ours.group<Pose>())
        EXPECT_LT(distance(pose.position, opened.find<Pose>(entity)->position), 0.05_fx);
}

TEST(Saves, WithADamagedSnapshotGoOnFromTheComponentsWithAFault) {
    const World sound = played(60, 4);
    World next = sound.clone();
    step(next, {});
    SnapshotParts parts;
    ASSERT_EQ(read_snapshot(next.resource<Snapshot>().view(), next.content(), parts), Verdict::sound);
    const auto bodies = static_cast<std::uint32_t>(parts.roster_size + 17);
    const auto contacts = static_cast<std::uint32_t>(bodies + 4 + 134 * parts.places.size());
    constexpr std::uint32_t nan = 0x7fc00000;
    constexpr std::uint32_t record = sizeof(SnapshotHeader);
    for (const Damage& damage : std::initializer_list<Damage>{
             {snapshot_size, 3},
             {snapshot_size, contacts + 9},
             {snapshot_word, offsetof(SnapshotHeader, bodies), UINT32_MAX},
             {snapshot_word, record + offsetof(BodyRecord, id), 70'000},
             {snapshot_word, record + offsetof(BodyRecord, design.position), nan},
             {snapshot_word, record + offsetof(BodyRecord, design.shape.kind), 9},
             {snapshot_word, bodies + 4, 999}, // The id of no body.
             {snapshot_word, bodies + 9, nan}, // A position.
             {snapshot_word, contacts, UINT32_MAX},
         }) {
        World world = sound.clone();
        step(world, {.damage = damage});
        World opened = reloaded(world);
        step(opened, {});
        step(opened, {});
        ASSERT_EQ(opened.fault_count(), 1U) << damage.place;
        EXPECT_THAT(opened.faults()[0].message, HasSubstr("snapshot is damaged"));
    }
}

TEST(Saves, WithAnyNumbersNeitherCrashJoltNorDesync) {
    const World sound = played(60, 5);
    // Floats that are NaN, infinite, huge, large, tiny and 0; and counts.
    constexpr std::array<std::uint32_t, 9> words{0x7fc00000, 0xff800000, 0x5d000000, 0x4e000000, 0x49000000,
                                                 1,          0,          5,          UINT32_MAX};
    const std::array<Fixed, 10> numbers{Fixed::lowest(), Fixed::highest(), Fixed::epsilon(), 0, 0.001_fx, 1000, 9999,
                                        -99'999,         99'999,           1'000'000'000};
    for (std::uint32_t seed = 1; seed <= 80; ++seed) {
        RandomGenerator random(seed);
        World world = sound.clone();
        for (int blow = 0; blow < 3; ++blow) {
            const auto target = static_cast<std::uint8_t>(seed % 2 == 0 ? 1 : 2 + random.next() % 6);
            const auto place = static_cast<std::uint32_t>(random.next());
            const std::uint64_t value = target == snapshot_word
                                            ? words[random.next() % words.size()]
                                            : static_cast<std::uint64_t>(numbers[random.next() % numbers.size()].raw());
            step(world, {.damage = {target, place, value}});
        }
        World opened = seed % 8 < 2 ? reloaded(world) : world.clone();
        for (int tick = 0; tick < 3; ++tick) {
            step(world, {});
            step(opened, {});
        }
        ASSERT_EQ(world.checksum(), opened.checksum()) << "seed " << seed;
    }
}

} // namespace physics_rollback_test
