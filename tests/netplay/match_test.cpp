#include <gmock/gmock.h>

#include <reprise/core/files.hpp>

#include "netplay/rig.hpp"
#include "support/allocations.hpp"
#include "support/temporary_folder.hpp"

namespace match_test {
using namespace rig;
using testing::HasSubstr;
using Kind = Event::Kind;

void idle(Tick, int, TickInput&) {}

TEST(Match, EndsOnTheOfflineDigestAndMeasuresItsLink) {
    Rig rig(defaults(), {50ms, 0ms, 0.1, 0.1});
    Machine& guest = rig.admit();
    rig.start({5, Coast{3}, 600});
    EXPECT_EQ(rig.finish(), "");
    for (Machine* machine : {&rig.host, &guest}) {
        const Statistics& statistics = (*machine)->statistics();
        EXPECT_EQ((*machine)->ending(), Ending::finished);
        EXPECT_EQ((*machine)->confirmed_tick(), 600);
        EXPECT_EQ(machine->cues.size(), rig.offline_cues.size());
        EXPECT_NEAR(static_cast<double>(statistics.ping / 1ms), 100, 20);
        EXPECT_NEAR(statistics.loss, 0.1, 0.05);
        EXPECT_GT(statistics.rollbacks, 30U);
        EXPECT_LE(statistics.deepest_rollback, 8);
        EXPECT_GT(statistics.comparisons, 300U);
        EXPECT_GT(statistics.repeated_packets, 20U);
        EXPECT_EQ(statistics.rejected, 0U);
    }
    EXPECT_EQ(guest.world().setup<Coast>().tide, 3U);
}

TEST(Match, WithoutHistoryOnlyGuessedTicksAreJournalled) {
    Options frugal = defaults();
    frugal.history = 0;
    Rig rig(frugal, {60ms, 10ms, 0.1});
    rig.admit(frugal);
    Machine* spectator = nullptr;
    int unjournalled = 0;
    frugal.confirmed = [&](Tick, const TickInput&) {
        unjournalled += spectator->world().oldest_tick() == spectator->tick() ? 1 : 0;
    };
    spectator = &rig.admit(with_local(0, frugal));
    rig.start({5, Coast{3}, 400});
    EXPECT_EQ(rig.finish(), "");
    EXPECT_GT(rig.host->statistics().rollbacks, 20U);
    EXPECT_EQ(spectator->cues.size(), rig.offline_cues.size());
    EXPECT_GT(unjournalled, 380);
}

TEST(Match, LockstepNeverGuesses) {
    Options options = defaults(3);
    options.window = options.delay = 0;
    Rig rig(options);
    Machine& guest = rig.admit(with_local(2, options));
    rig.start({.ticks = 60});
    EXPECT_EQ(rig.finish(), "");
    EXPECT_EQ(guest->statistics().rollbacks + rig.host->statistics().rollbacks, 0U);
    EXPECT_GT(guest->statistics().stalled_ticks, 60U);
    EXPECT_EQ(guest.keeper(2).absences, 0U);
}

TEST(Match, APredictorThatIsRightSparesEveryRollback) {
    Options options = defaults();
    options.predict = [](int player, Tick age, TickInput& input) {
        if (std::uint32_t& stride = input.held<Controls>(player).stride; stride != 0)
            stride += age;
    };
    Rig rig(options, {70ms});
    Machine& guest = rig.admit();
    rig.host.script =
        guest.script = [](Tick tick, int player, TickInput& input) { input.held<Controls>(player).stride = tick; };
    rig.start({.ticks = 200});
    EXPECT_EQ(rig.finish(), "");
    EXPECT_LE(rig.host->statistics().rollbacks, 3U);
    EXPECT_GT(guest->statistics().rollbacks, 150U);
}

TEST(Match, ClocksDrawTogetherWithoutAPause) {
    Options options = defaults();
    options.window = 30;
    Rig rig(options, {100ms});
    Machine& guest = rig.admit(options);
    rig.start({});
    rig.run(20);
    EXPECT_GE(rig.host.tick() - guest.tick(), 4);
    int pauses = 0;
    for (int frames = 0; frames < 30; ++frames) {
        const Tick before = rig.host.tick();
        rig.run(10);
        pauses += rig.host.tick() - before < 9 ? 1 : 0;
    }
    EXPECT_EQ(pauses, 0);
    EXPECT_NEAR(rig.host.tick(), guest.tick(), 1);
    EXPECT_NEAR(guest->statistics().ticks_ahead, 0, 1);
}

TEST(Match, TheFractionGrowsBetweenTicks) {
    Session alone = Session::host(defaults(1)).value();
    alone.update(1000s, {});
    ASSERT_TRUE(alone.start({}));
    alone.update(1000s + frame / 4, {});
    EXPECT_NEAR(alone.tick_fraction(), 0.25, 0.01);
    alone.update(1000s + frame * 3 / 2, {});
    EXPECT_NEAR(alone.tick_fraction(), 0.5, 0.01);
    EXPECT_EQ(alone.world()->tick(), 1);
}

// Every guess is wrong, so a checksum taken before the rollback would differ on every tick.
TEST(Traps, NoChecksumIsTakenBeforeAPendingRollback) {
    Rig rig(defaults(), {60ms, 30ms});
    Machine& guest = rig.admit();
    rig.host.script =
        guest.script = [](Tick tick, int player, TickInput& input) { input.held<Controls>(player).stride = tick; };
    rig.start({.ticks = 200});
    EXPECT_EQ(rig.finish(), "");
    EXPECT_GT(guest->statistics().rollbacks, 80U);
    EXPECT_GT(guest->statistics().comparisons, 50U);
    EXPECT_FALSE(guest->desync() || rig.host->desync());
}

TEST(Traps, ACorrectionIsAppliedWhileStalled) {
    Options options = defaults(3);
    options.delay = 0;
    Rig rig(options, {});
    Machine& silent = rig.admit(options);
    Machine& late = rig.admit(options);
    rig.host.script = silent.script = idle;
    late.script = [](Tick tick, int player, TickInput& input) { input.held<Controls>(player).stride = tick == 33; };
    rig.start({.ticks = 100});
    rig.run_until([&] { return late.tick() == 30; });
    rig.network.set_cut(silent.address, rig.host.address, true);
    rig.network.set_cut(late.address, rig.host.address, true);
    rig.run(30);
    const Tick stalled_at = rig.host.tick();
    const std::uint32_t guessed = rig.host.keeper(2).trail;
    ASSERT_GT(stalled_at, 34);
    rig.cut(late, false);
    rig.run(5);
    EXPECT_LE(rig.host.tick(), stalled_at + 1);
    EXPECT_EQ(rig.host->statistics().rollbacks, 1U);
    EXPECT_NE(rig.host.keeper(2).trail, guessed);
    rig.cut(silent, false);
    EXPECT_EQ(rig.finish(), "");
}

TEST(Traps, AMispredictedSpawnLeavesNoTrace) {
    Rig rig(defaults(), {100ms});
    Machine& guest = rig.admit();
    rig.host.script = idle;
    guest.script = [](Tick tick, int player, TickInput& input) { input.held<Controls>(player).fire = tick == 50; };
    rig.start({.ticks = 60});
    EXPECT_EQ(rig.finish(), "");
    EXPECT_GT(rig.host.appearances, 1);
    EXPECT_EQ(rig.host.views.size(), 1U);
    EXPECT_EQ(rig.host.cancelled_cues, rig.host.appearances - 1);
    EXPECT_EQ(rig.host.cues.size(), 1U);
}

TEST(Traps, WhenOneOfThreeDropsTheOthersAgreeOnItsLastInput) {
    Rig rig(defaults(3));
    Machine& stays = rig.admit();
    Machine& goes = rig.admit();
    rig.start({.ticks = 200});
    rig.run(60);
    // The host gets its last input while the other guest hears nothing.
    rig.network.set_cut(rig.host.address, stays.address, true);
    rig.run(5);
    goes.session.reset();
    rig.run(60);
    rig.cut(stays, false);
    EXPECT_EQ(rig.finish(), "");
    EXPECT_NEAR(stays.keeper(2).absences, 135, 8);
    EXPECT_EQ(stays.texts(Kind::left), "it timed out\n");
    EXPECT_FALSE(stays->is_present(2));
}

TEST(Traps, SpectatorsThatLeaveVanishOrLagNeverStallAPlayer) {
    Rig rig;
    Machine& guest = rig.admit();
    Machine& leaves = rig.admit(with_local(0));
    Machine& vanishes = rig.admit(with_local(0));
    Machine& lags = rig.admit(with_local(0));
    rig.start({.ticks = 500});
    rig.run(50);
    leaves->leave();
    vanishes.session.reset();
    lags.frozen = true;
    Machine& late = rig.join(with_local(0));
    rig.run(200);
    lags.frozen = false;
    EXPECT_EQ(rig.finish(), "");
    EXPECT_EQ(rig.host->statistics().stalled_ticks + guest->statistics().stalled_ticks, 0U);
    EXPECT_EQ(leaves->phase(), Phase::closed);
    EXPECT_EQ(lags.tick(), 500);
    EXPECT_EQ(late.tick(), 500);
    EXPECT_EQ(late->statistics().rollbacks, 0U);
    EXPECT_TRUE(guest.heard(Kind::left).empty());
}

TEST(Match, ASpectatorMayBeSilentUntilTheTimeout) {
    Options options = defaults();
    options.timeout = 40s;
    for (const int silent_frames : {890, 1020, 1795, 2300}) {
        Rig rig(options);
        rig.admit(options);
        Machine& spectator = rig.admit(with_local(0, options));
        rig.start({.ticks = 2400});
        rig.run(20);
        spectator.frozen = true;
        rig.run(silent_frames);
        spectator.frozen = false;
        EXPECT_EQ(rig.finish(), "") << silent_frames;
        EXPECT_EQ(spectator->ending(), Ending::finished) << silent_frames;
        EXPECT_EQ(spectator.world().digest(), rig.host.world().digest());
        EXPECT_EQ(spectator.heard(Kind::started).size(), 1U);
    }
}

TEST(Match, AGuessedEndIsNotActedOn) {
    Options options = defaults();
    options.finished = [](const World& world) {
        int flares = 0;
        world.each<Flare>([&](Entity, const Flare&) { ++flares; });
        return flares >= 3;
    };
    Rig rig(options, {100ms});
    Machine& guest = rig.admit(options);
    rig.host.script = idle;
    guest.script = [](Tick tick, int player, TickInput& input) {
        input.held<Controls>(player).fire = tick == 40 || tick >= 100;
    };
    rig.start({});
    EXPECT_EQ(rig.finish(), "");
    EXPECT_GE(rig.host.cancelled_cues, 2);
    EXPECT_EQ(rig.host.tick(), 103);
    EXPECT_EQ(guest.heard(Kind::ended).size(), 1U);
}

TEST(Match, TheHostCanStopItAndLosingTheHostEndsIt) {
    Rig rig(defaults(), {40ms, 10ms, 0.2});
    Machine& guest = rig.admit();
    rig.start({});
    rig.run(60);
    EXPECT_FALSE(guest->stop());
    ASSERT_TRUE(rig.host->stop());
    EXPECT_EQ(rig.finish(), "");
    EXPECT_EQ(guest->ending(), Ending::stopped);

    rig.start({});
    rig.run(100);
    rig.host.session.reset();
    ASSERT_TRUE(rig.run_until([&] { return guest->phase() == Phase::closed; }));
    EXPECT_EQ(guest->ending(), Ending::disconnected);
    EXPECT_THAT(guest.texts(Kind::closed), HasSubstr("connection to the host was lost"));
    EXPECT_EQ(guest.tick(), guest->confirmed_tick());
    for (const auto& [key, state] : guest.cues)
        EXPECT_EQ(state, CueState::confirmed);
}

TEST(Match, EveryMachineRecordsAReplayThatVerifies) {
    const test_support::TemporaryFolder folder;
    Rig rig(defaults(), {60ms, 10ms, 0.1});
    Machine& guest = rig.admit();
    EXPECT_FALSE(guest->record(folder / "early"));
    rig.start({.ticks = 200});
    EXPECT_FALSE(rig.host->record(folder / "no/such/folder"));
    ASSERT_TRUE(rig.host->record(folder / "host"));
    rig.run(70);
    ASSERT_TRUE(guest->record(folder / "guest"));
    EXPECT_EQ(rig.finish(), "");
    for (const char* name : {"host", "guest"}) {
        Replay replay = Replay::open(game(), read_file(folder / name).value(), {content()}).value();
        EXPECT_TRUE(replay.warnings().empty());
        EXPECT_FALSE(replay.verify().value());
        EXPECT_EQ(replay.world().digest(), rig.offline->digest());
    }
}

TEST(Match, ARecorderNeedsTheWorldOnlyForItsDigests) {
    const test_support::TemporaryFolder folder;
    const World world = World::create(game().schedule, {.content = content()}).value();
    Recorder recorder = Recorder::start(game(), world, folder / "a.replay", {.digest_every = 2}).value();
    EXPECT_FALSE(recorder.needs_world());
    EXPECT_TRUE(recorder.record(world.blank_input()));
    EXPECT_TRUE(recorder.needs_world());
    EXPECT_FALSE(recorder.record(world.blank_input()));
}

TEST(Match, ASteadyTickDoesNotAllocate) {
    std::array sessions{Session::host(defaults()).value(), Session::join(defaults(), 0).value()};
    Time now{};
    const ReadInput press = [&now](TickInput& input) {
        for (const int player : {0, 1})
            input.held<Controls>(player).stride = static_cast<std::uint32_t>(now / frame % 4);
    };
    // Only every fifth packet arrives, so that there are rollbacks.
    const auto run = [&](int frames) {
        for (; frames > 0; --frames, now += frame) {
            for (const Address side : {0, 1}) {
                sessions[side].update(now, press);
                for (const Packet& packet : sessions[side].outgoing())
                    if (sessions[1].phase() != Phase::playing || frames % 5 == 0)
                        sessions[1 - side].receive({side, packet.bytes}, now);
            }
        }
    };
    run(10);
    ASSERT_TRUE(sessions[0].start({}));
    run(1200);
    const auto before = test_support::allocation_count();
    run(300);
    EXPECT_EQ(test_support::allocation_count(), before);
    EXPECT_GT(sessions[0].statistics().rollbacks, 200U);
}

class QuickSoak : public testing::TestWithParam<int> {};

TEST_P(QuickSoak, EveryMachineEndsOnTheOfflineDigest) {
    SoakTotals totals;
    EXPECT_EQ(soak(GetParam(), 1000, totals), "");
    EXPECT_GE(totals.peers, 2U);
}
INSTANTIATE_TEST_SUITE_P(Seeds, QuickSoak, testing::Range(0, 7));

} // namespace match_test
