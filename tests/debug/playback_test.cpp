#include "rig.hpp"
#include "studio/frame.hpp"

namespace playback_test {

using namespace debugger_rig;

TEST(Playback, ShowsTheLastLineOfTheSummary) {
    const Archery match(1);
    studio::ServedGame game;
    EXPECT_EQ(studio::summary_of(game, match.worlds[0]), "");
    for (const char* text : {"2 to 1", "a picture\nof the board\n2 to 1\n"}) {
        game.summary = [text](const World&) { return text; };
        EXPECT_EQ(studio::summary_of(game, match.worlds[0]), "2 to 1");
    }
}

TEST(Playback, ASeekFromAnywhereEqualsAStraightRun) {
    // Long enough for the keyframes to be thinned out, and from a match that was recorded from its middle.
    constexpr Tick start = 7;
    constexpr Tick ticks = 4500;
    const Archery match(ticks, start);
    Session session = match.session();
    RandomGenerator random(1);
    Tick tick = start;
    const auto wander = [&] {
        Playback& run = session.playback();
        const auto stride = static_cast<Tick>(random.below(2) == 0 ? random.between(-3, 3) : random.between(-900, 900));
        tick = std::clamp(tick + stride, start, run.reached());
        Activity activity;
        const World& world = random.below(2) == 0 ? run.at(tick) : run.watch(tick, activity);
        ASSERT_EQ(world.digest(), match.digests[tick - start]) << tick;
    };
    while (!session.finished()) {
        session.work([count = 0]() mutable { return ++count < 100; });
        wander();
    }
    for (int seek = 0; seek < 200; ++seek)
        wander();
    EXPECT_EQ(session.playback().reached(), start + ticks - 1);
    EXPECT_EQ(session.playback().keyframe_up_to(start + 30), start - 1);
    EXPECT_EQ(session.playback().at(start - 1).digest(), match.worlds[0].digest());
    EXPECT_TRUE(session.run().warnings().empty());
}

TEST(Playback, StepsBackToTheStart) {
    const Archery match(200);
    Session session = match.session();
    session.work(always);
    for (Tick tick = 199; tick >= 0; --tick)
        ASSERT_EQ(session.playback().at(tick).digest(), match.digests[tick]) << tick;
}

TEST(Playback, AReplayOpensUnderOtherContentAndSaysWhereItDeparts) {
    Archery match(100);
    match.quirk.from = 40;
    Session session = match.session();
    session.work(always);
    ASSERT_EQ(session.run().warnings().size(), 2U);
    EXPECT_EQ(session.run().warnings()[0].message, R"(the file was made with other content: "quirk" has changed)");
    EXPECT_EQ(session.run().warnings()[1].message,
              "the recorded input plays out differently here, at the latest from tick 59 on, in Archer.coins");
}

TEST(Playback, ADamagedFileIsRefusedByName) {
    const Archery match(1);
    const Result<Session> session =
        open_files(match.program.game, {}, match.loader(), std::array{NamedBytes{"odd.replay", "nonsense"}});
    ASSERT_FALSE(session);
    EXPECT_EQ(session.error().diagnostics[0].location.file, "odd.replay");
}

TEST(Playback, BotsPlayUntilTheGameEndsOrForTheTicksThatAreAskedFor) {
    Archery match(1);
    match.program.bot = [](const World&, int player, TickInput& input) {
        input.held<archery::Controls>(player).pad = input::keys::right;
    };
    match.program.finished = [](const World& world) { return world.tick() == 25; };
    harness::detail::Arguments arguments{.players = {"", ""}};
    for (const Tick ticks : {25, 40}) {
        Session session(played_session(match.program, match.loader(), arguments).value());
        session.work(always);
        EXPECT_EQ(session.last(), ticks - 1);
        const Fixed start = session.playback().at(-1).find<archery::Archer>({0, 1})->position.x;
        EXPECT_EQ(session.playback().at(ticks - 1).find<archery::Archer>({0, 1})->position.x, start + ticks);
        arguments.ticks = 40;
    }
}

} // namespace playback_test
