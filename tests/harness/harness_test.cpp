#include <reprise/harness.hpp>

#include <atomic>
#include <csignal>
#include <thread>

#include <gmock/gmock.h>

#include <reprise/core/files.hpp>
#include <reprise/core/json.hpp>
#include <reprise/netplay.hpp>

#include "support/archery.hpp"
#include "support/fake_display.hpp"
#include "support/temporary_folder.hpp"

namespace harness_test {
using namespace archery;
using testing::HasSubstr;

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;

    [[nodiscard]] std::string digest() const {
        EXPECT_EQ(status, 0) << err;
        EXPECT_TRUE(Json::parse(out)) << out;
        const std::size_t at = out.find("\"digest\": \"");
        return at == std::string::npos ? "none" : out.substr(at + 11, 16);
    }
};

/// The port of a socket of this test's own, which never answers.
std::string port_in_use() {
    static const netplay::UdpTransport socket = netplay::UdpTransport::listen("127.0.0.1", 0).value();
    return std::to_string(socket.port());
}

int mistakes = 0;

struct Cheat {
    CurrentTick tick;
    Write<Archer> archers;

    void run() {
        if (*tick == 5)
            archers[{1, 1}].coins = ++mistakes;
        if (*tick == 2)
            archers[{9, 9}].coins = 1;
    }
};
REPRISE_SYSTEM(Cheat, tick, archers);

struct HarnessTest : testing::Test {
    HarnessTest() {
        program.options = {{"--quirk", "A tick to go wrong on", &quirk.from}};
        program.load_content = [this](const std::string&) { return content(quirk); };
        program.bot = [](const World& world, int player, TickInput& input) {
            RandomGenerator random(world.seed(), static_cast<std::uint64_t>(world.tick() * 2 + player));
            input.held<Controls>(player).pad = {random.between(0U, 31U)};
        };
        program.summary = [](const World& world) {
            std::string text;
            world.each<Archer>([&](Entity, const Archer& archer) { text += to_text(type_of<Archer>(), &archer); });
            world.each<Arrow>([&](Entity, const Arrow& arrow) { text += to_text(type_of<Vec2>(), &arrow.velocity); });
            return text;
        };
    }

    /// A trace, save or replay is a file in the test's folder.
    Outcome run(std::vector<std::string> words) {
        std::vector<const char*> argv{"archery"};
        for (std::string& word : words) {
            if (word.ends_with(".trace") || word.ends_with(".save") || word.ends_with(".replay"))
                word = folder / word;
            argv.push_back(word.c_str());
        }
        quirk = {};
        testing::internal::CaptureStdout();
        testing::internal::CaptureStderr();
        const int status = harness::run(program, static_cast<int>(argv.size()), argv.data());
        return {status, testing::internal::GetCapturedStdout(), testing::internal::GetCapturedStderr()};
    }

    void expect_refused(std::vector<std::string> words, const std::string& cause) {
        const Outcome outcome = run(std::move(words));
        EXPECT_EQ(outcome.status, 2) << cause;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
        EXPECT_EQ(outcome.out, "");
    }

    void write(const std::string& name, std::string_view text) { ASSERT_TRUE(write_file(folder / name, text)); }

    test_support::TemporaryFolder folder;
    Quirk quirk;
    harness::Program program{.game = game(), .players = 2};
};

TEST_F(HarnessTest, PlaySynctestAndVerifyAgree) {
    write("a.trace", "30 right\n5 LP aim=0.5,-1\n40");
    const Outcome played = run({"play", "--p1", "a.trace", "--seed", "4", "--record", "a.replay", "--json"});
    EXPECT_THAT(played.out, HasSubstr("\"ticks\": 75"));
    EXPECT_EQ(run({"synctest", "--p1", "a.trace", "--seed", "4", "--json"}).digest(), played.digest());
    EXPECT_EQ(run({"verify", "a.replay", "--json"}).digest(), played.digest());
    EXPECT_NE(run({"--p1", "a.trace", "--seed", "5", "--json"}).digest(), played.digest());
    EXPECT_EQ(run({"verify", "a.replay", "--ticks", "33", "--json"}).digest(),
              run({"--p1", "a.trace", "--seed", "4", "--ticks", "33", "--json"}).digest());
}

TEST_F(HarnessTest, AJsonReportIsOneValidLineWhateverTheSummaryHolds) {
    program.summary = [](const World&) { return "\"a\",\nb\xFF"; };
    const Outcome played = run({"--ticks", "2", "--json"});
    EXPECT_EQ(played.out, R"({"ok": true, "summary": "\"a\",\nb)"
                          "\xEF\xBF\xBD"
                          R"(", "ticks": 2, "digest": ")" +
                              played.digest() + "\", \"simulated\": 2, \"faults\": 0, \"first_faults\": []}\n");
}

/// Notes whether its loop has run on another thread.
struct Roam {
    ParallelLoop loop;
    Group<Read<Archer>> archers;
    static inline std::atomic<bool> left_the_main_thread = false;

    void run() const {
        const auto roam = [](const Archer&, std::thread::id main) {
            if (std::this_thread::get_id() != main)
                left_the_main_thread = true;
            // The first job holds its thread until another has taken the second.
            for (int waited = 0; !left_the_main_thread && waited < 20'000; ++waited)
                std::this_thread::sleep_for(std::chrono::milliseconds(1));
        };
        loop.each(archers, roam, std::this_thread::get_id());
    }
};
REPRISE_SYSTEM(Roam, loop, archers);

TEST_F(HarnessTest, ThreadsReachEveryCommandAndChangeNoDigest) {
    program.game.schedule.add<Roam>();
    Roam::left_the_main_thread = true;
    const std::string digest =
        run({"play", "--ticks", "20", "--threads", "1", "--record", "a.replay", "--json"}).digest();
    const auto digest_on_threads = [&](std::vector<std::string> words) {
        Roam::left_the_main_thread = false;
        words.insert(words.end(), {"--ticks", "20", "--threads", "3", "--json"});
        const Outcome outcome = run(words);
        EXPECT_TRUE(Roam::left_the_main_thread) << words[0];
        return outcome.digest();
    };
    EXPECT_EQ(digest_on_threads({"play"}), digest);
    EXPECT_EQ(digest_on_threads({"synctest"}), digest);
    EXPECT_EQ(digest_on_threads({"verify", "a.replay"}), digest);
    EXPECT_NE(digest_on_threads({"nettest"}), "none");
    expect_refused({"play", "--threads", "0"}, "from 1 to 256");
}

TEST_F(HarnessTest, ReportsThePlanAndAProfileAndWritesATrace) {
    const Outcome told = run({"play", "--ticks", "30", "--plan", "--profile", "--perfetto", folder / "run.json"});
    EXPECT_THAT(told.out, testing::AllOf(HasSubstr("after Shoot: they are in a sequence"), HasSubstr("(whole step)")));
    EXPECT_GT(Json::parse(read_file(folder / "run.json").value()).value().find("traceEvents")->items().size(), 90U);

    const Json report = Json::parse(run({"play", "--ticks", "30", "--profile", "--json"}).out).value();
    const Json& first = report.find("profile")->find("systems")->items()[0];
    EXPECT_EQ(first.find("name")->text(), "Shoot");
    EXPECT_EQ(first.find("runs")->text(), "30");
    EXPECT_NE(first.find("journal_bytes")->text(), "0");

    expect_refused({"play", "--perfetto", folder / "no/run.json"}, "its folder does not exist");
    expect_refused({"verify", "a.replay", "--perfetto", "a.replay"}, "would take the place of a save or a replay");
}

TEST_F(HarnessTest, ALoadedMatchGoesOnAsIfNeverSaved) {
    const std::string whole = run({"play", "--seed", "2", "--ticks", "90", "--json"}).digest();
    ASSERT_EQ(run({"play", "--seed", "2", "--ticks", "50", "--save", "half.save"}).status, 0);
    EXPECT_EQ(run({"play", "--load", "half.save", "--ticks", "40", "--record", "b.replay", "--json"}).digest(), whole);
    EXPECT_EQ(run({"synctest", "--load", "half.save", "--ticks", "40", "--json"}).digest(), whole);
    EXPECT_EQ(run({"verify", "b.replay", "--json"}).digest(), whole);
}

TEST_F(HarnessTest, TracesSpeakTheGamesOwnInput) {
    write("idle.trace", "");
    write("a.trace", "\xef\xbb\xbf# all kinds of word\r\n2 RIGHT Sprint !Wager(coins=5) !wager\r\n"
                     "1 lp aim=0.5,-1 !Wager(coins=9 bluff=true)\r\n1 LP aim.y=2\r\n3 disconnected\r\n");
    const std::string start = run({"--p1", "idle.trace", "--p2", "idle.trace"}).out;
    const int x = std::stoi(start.substr(start.find("x: ") + 3));
    EXPECT_THAT(run({"--p1", "a.trace", "--p2", "idle.trace", "--ticks", "9"}).out,
                testing::AllOf(HasSubstr("{x: " + std::to_string(x + 4) + ", y: 0}, coins: 6, absences: 3}"),
                               HasSubstr("{x: 0.5, y: -1}{x: 0, y: 2}\n9 ticks")));
}

TEST_F(HarnessTest, EveryMistakeInATraceIsNamedWithItsPlace) {
    write("bad.trace", "1 rihgt\n2 aim=1\n1 sprnt !Wagre\n1 !Wager(coins=many)");
    for (const char* cause : {"bad.trace:1:3: ", "bad.trace:2:3: Vec2 takes 2 values", "did you mean \"sprint\"",
                              "3:9: \"Wagre\" is no event of this game; did you mean", "4:3: \"many\" is no int32"})
        expect_refused({"--p2", "bad.trace"}, cause);
}

TEST_F(HarnessTest, SetChangesTheSetUp) {
    ASSERT_EQ(run({"--ticks", "0", "--set", "wind=0.5", "--set", "name=a, b", "--save", "windy.save"}).status, 0);
    const Loaded loaded = load(game(), *read_file(folder / "windy.save"), {content()}).value();
    EXPECT_EQ(to_text(type_of<Range>(), &loaded.world.setup<Range>()), R"({wind: 0.5, name: "a, b"})");
    expect_refused({"--set", "wnid=1"}, "did you mean \"wind\"");
}

TEST_F(HarnessTest, AFailedCheckExitsWithOne) {
    run({"--ticks", "100", "--record", "a.replay", "--save", "a.save"});
    run({"--ticks", "100", "--quirk", "40", "--save", "b.save"});
    const Outcome verified = run({"verify", "a.replay", "--quirk", "40"});
    EXPECT_EQ(verified.status, 1);
    EXPECT_THAT(verified.out, HasSubstr("first differs on tick 40, in Archer.coins"));
    const Outcome compared = run({"diff", "a.save", "b.save"});
    EXPECT_EQ(compared.status, 1);
    EXPECT_EQ(compared.out, "first difference at tick 99, entity 0v1, Archer.coins: 0 against 1000\n");
    EXPECT_EQ(run({"diff", "a.replay", "a.save", "--json"}).digest(), run({"verify", "a.replay", "--json"}).digest());

    program.game.schedule.add<Cheat>();
    mistakes = 0;
    const Outcome tested = run({"synctest", "--json"});
    EXPECT_EQ(tested.status, 1);
    EXPECT_THAT(tested.out, HasSubstr(R"({"tick": 5, "system": "Cheat", "entity": "1v1", "component": "Archer", )"
                                      R"("field": "coins", "left": "1", "right": "2"})"));
    EXPECT_EQ(tested.err, "fault: tick 2, Cheat: cannot access Archer: entity 9v9 no longer exists\n");
}

/// Has 20 faults on each tick on which the second player sprints.
struct Trip {
    Input<Controls> input;
    Faults faults;

    void run() const {
        for (int index = 0; index < 20 && input[1].sprint; ++index)
            faults.report("tripped");
    }
};
REPRISE_SYSTEM(Trip, input, faults);

TEST_F(HarnessTest, AFaultFailsEveryCheckAndItsFilesAreWritten) {
    program.game.schedule.add<Trip>();
    write("b.trace", "20\n1 sprint\n20");
    const auto expect_failure = [&](std::vector<std::string> words) {
        const Outcome told = run(words);
        EXPECT_EQ(told.status, 1) << words[0];
        EXPECT_THAT(told.out, HasSubstr("FAILED: 20 faults, first at tick 20, Trip: tripped")) << words[0];
        EXPECT_THAT(told.out, testing::Not(HasSubstr("passed")));
        std::string sixteen;
        for (int line = 0; line < 16; ++line)
            sixteen += "fault: tick 20, Trip: tripped\n";
        EXPECT_EQ(told.err, sixteen) << words[0];
        words.emplace_back("--json");
        EXPECT_THAT(run(words).out, testing::AllOf(HasSubstr(R"("ok": false)"),
                                                   HasSubstr(R"("faults": 20, "first_faults": [{"tick": 20, )"
                                                             R"("system": "Trip", "message": "tripped"}, )")));
    };
    for (const std::string command : {"play", "synctest", "nettest"}) {
        std::vector<std::string> words{command,           "--p2",     "b.trace",          "--save",
                                       command + ".save", "--record", command + ".replay"};
        if (command == "nettest")
            words.insert(words.end(), {"--delay", "0", "--latency", "80"});
        expect_failure(words);
        EXPECT_EQ(load(program.game, read_file(folder / (command + ".save")).value(), {content()})->world.tick(), 41);
        expect_failure({"verify", command + ".replay"});
    }
    expect_failure({"play", "play.replay"});
}

TEST_F(HarnessTest, AFaultDoesNotFailAPlayersMatch) {
    [[maybe_unused]] const test_support::FakeDisplay display;
    program.game.schedule.add<Trip>();
    write("b.trace", "2\n2 sprint");
    const Outcome hosted = run({"host", "0", "--bind", "127.0.0.1", "--local", "2", "--p1", "b.trace", "--p2",
                                "b.trace", "--tick-rate", "240", "--json"});
    EXPECT_EQ(hosted.status, 0);
    EXPECT_THAT(hosted.out, HasSubstr(R"("faults": 40)"));

    program.window = [](harness::Match& match) -> Result<> {
        const World start = match.world().clone();
        for (int tick = 0; tick < 3; ++tick)
            REPRISE_TRY(match.step());
        return match.restore(start).and_then([&] { return match.step(); });
    };
    const Outcome played = run({"play", "--p2", "b.trace", "--json"});
    EXPECT_EQ(played.status, 0);
    EXPECT_THAT(played.out, HasSubstr(R"("faults": 40)"));
}

TEST_F(HarnessTest, VerifyChecksASuiteToItsEnd) {
    std::filesystem::create_directories(folder / "suite/b/empty");
    expect_refused({"verify", folder / "suite"}, "there is no *.replay in this folder");
    run({"--ticks", "30", "--record", "suite/c.replay"});
    run({"--ticks", "100", "--record", "suite/b/long.replay"});
    run({"--ticks", "10", "--record", folder / "suite/a.REPLAY"});
    write("suite/notes.txt", "not a replay");
    write("suite/._c.replay", "what macOS leaves on a stick");
#ifndef _WIN32
    std::filesystem::create_directory_symlink("..", folder / "suite/b/circle");
#endif
    const Outcome passed = run({"verify", folder / "suite", "suite/c.replay"});
    EXPECT_EQ(passed.status, 0);
    EXPECT_EQ(passed.out, "verified: 3 replays, 140 ticks\n");
    EXPECT_THAT(passed.err, testing::AllOf(HasSubstr("a.REPLAY: ok\n[2/3] "), HasSubstr("long.replay: ok\n[3/3] ")));
    EXPECT_THAT(run({"verify", folder / "suite", "--ticks", "20"}).out, HasSubstr("3 replays, 50 ticks"));

    write("suite/b/junk.replay", "junk");
    const Outcome failed = run({"verify", folder / "suite", "--quirk", "40"});
    EXPECT_EQ(failed.status, 1);
    EXPECT_THAT(failed.out, testing::AllOf(HasSubstr("junk.replay:\n  this is no Reprise replay\n"),
                                           HasSubstr("Archer.coins"), testing::EndsWith("FAILED: 2 of 4 replays\n")));
    const Json report = Json::parse(run({"verify", folder / "suite", "--quirk", "40", "--json"}).out).value();
    EXPECT_EQ(report.find("passed")->text(), "2");
    EXPECT_EQ(report.find("files")->items()[1].find("error")->text(), "this is no Reprise replay");
    EXPECT_EQ(report.find("files")->items()[3].find("ticks")->text(), "30");

    expect_refused({"verify", folder / "suite", "missing.replay"}, "missing.replay: there is no such file");
    expect_refused({"verify", folder / "suite", folder / "suite/b/empty"}, "there is no *.replay");
}

TEST_F(HarnessTest, PlayRunsOrShowsAReplay) {
    write("a.trace", "10 right\n1 LP !Wager(coins=3)\n30 right");
    const std::string digest = run({"--p1", "a.trace", "--seed", "3", "--record", "a.replay", "--json"}).digest();
    EXPECT_EQ(run({"a.replay", "--record", "again.replay", "--json"}).digest(), digest);
    EXPECT_EQ(read_file(folder / "again.replay").value(), read_file(folder / "a.replay").value());
    ASSERT_EQ(run({"play", "a.replay", "--ticks", "20", "--save", "half.save"}).status, 0);
    EXPECT_EQ(run({"--load", "half.save", "--ticks", "0", "--json"}).digest(),
              run({"verify", "a.replay", "--ticks", "20", "--json"}).digest());
    expect_refused({"play", "a.replay", "--ticks", "42"}, "the replay has only 41");
    expect_refused({"play", "a.replay", "--record", "a.replay"}, "the one that is played");
    expect_refused({"play", "a.replay", "--p2", "bot"}, "excludes");

    [[maybe_unused]] const test_support::FakeDisplay display;
    int frames = 0;
    program.window = [&](harness::Match& match) -> Result<> {
        EXPECT_EQ(match.source(0), harness::Source::trace);
        EXPECT_FALSE(match.restore(match.world().clone()));
        match.take_over(1);
        for (; !match.over(); ++frames) {
            match.input().held<Controls>(1).pad = input::keys::right;
            REPRISE_TRY(match.step());
        }
        return match.step();
    };
    EXPECT_EQ(run({"play", "a.replay", "--json"}).digest(), digest);
    EXPECT_EQ(frames, 41);
}

TEST_F(HarnessTest, OfflineMatchesTakeMorePlayers) {
    program.most_players = 4;
    write("c.trace", "20 right");
    const std::string digest = run({"play", "--players", "3", "--p3", "c.trace", "--json"}).digest();
    EXPECT_EQ(run({"synctest", "--players", "3", "--p3", "c.trace", "--json"}).digest(), digest);
    run({"--players", "3", "--p3", "c.trace", "--ticks", "5", "--save", "three.save"});
    EXPECT_EQ(run({"--load", "three.save", "--p3", "c.trace", "--ticks", "15", "--json"}).digest(), digest);
    expect_refused({"--p3", "bot"}, "see --players");
    expect_refused({"--players", "5"}, "from 2 to 4");
    expect_refused({"--load", "three.save", "--p4", "bot"}, "the save has only 3 players");
    program.most_players = 0;
    expect_refused({"--load", "three.save"}, "the save has 3 players, and this game has 2");
}

TEST_F(HarnessTest, BadUsageExitsWithTwoAndLosesNothing) {
    write("old.replay", "precious");
    write("junk.save", "junk");
    expect_refused({"verfy"}, "did you mean \"verify\"");
    expect_refused({"--ticks", "-1"}, "no whole number from 0");
    expect_refused({"--seed", "1e3"}, "no whole number from 0");
    expect_refused({"synctest", "--depth", "0"}, "from 1 to 600");
    expect_refused({"--p3", "bot"}, "--p3");
    expect_refused({"--p1", "keys"}, "needs a window");
    expect_refused({"--p1", "missing.trace", "--record", "old.replay"}, "missing.trace: cannot read the file");
    expect_refused({"--load", "junk.save", "--record", "old.replay"}, "junk.save: this is no Reprise save");
    expect_refused({"--load", "junk.save", "--seed", "1"}, "excludes");
    expect_refused({"--save", "old.replay", "--record", "old.replay"}, "different names");
    expect_refused({"--save", "no/folder.save", "--record", "old.replay"}, "its folder does not exist");
    expect_refused({"verify", "old.replay"}, "old.replay: this is no Reprise replay");
    expect_refused({"diff", "junk.save"}, "required");
    EXPECT_EQ(*read_file(folder / "old.replay"), "precious");
    for (const char* command : {"play", "synctest", "verify", "diff"})
        EXPECT_THAT(run({command, "--help"}).out, HasSubstr("--quirk"));
}

TEST_F(HarnessTest, AHeadlessRunEndsWhenTheGameIsFinished) {
    program.finished = [](const World& world) { return world.tick() >= 17; };
    EXPECT_THAT(run({}).out, HasSubstr("\n17 ticks"));
    EXPECT_THAT(run({"--ticks", "20"}).out, HasSubstr("\n20 ticks"));
}

TEST_F(HarnessTest, AWindowSuppliesItsOwnPlayersInput) {
    [[maybe_unused]] const test_support::FakeDisplay display;
    program.window = [](harness::Match& match) {
        EXPECT_EQ(match.source(0), harness::Source::keys);
        EXPECT_EQ(match.source(1), harness::Source::bot);
        EXPECT_THAT(match.restore(match.world().clone()).error().text(), HasSubstr("being recorded"));
        match.input().held<Controls>(0).pad = input::keys::right;
        for (int frame = 0; frame < 12; ++frame)
            EXPECT_TRUE(match.step());
        EXPECT_TRUE(match.over());
        return Result<>();
    };
    write("a.trace", "10 right");
    EXPECT_EQ(run({"--ticks", "10", "--record", "a.replay", "--json"}).digest(),
              run({"--headless", "--p1", "a.trace", "--json"}).digest());
}

TEST_F(HarnessTest, AWindowCanTakeOverFromABot) {
    [[maybe_unused]] const test_support::FakeDisplay display;
    program.window = [](harness::Match& match) -> Result<> {
        match.take_over(1);
        EXPECT_EQ(match.source(1), harness::Source::window);
        match.input().held<Controls>(1).pad = input::keys::right;
        while (!match.over())
            REPRISE_TRY(match.step());
        return Result<>();
    };
    write("a.trace", "10");
    write("b.trace", "10 right");
    EXPECT_EQ(run({"--ticks", "10", "--json"}).digest(),
              run({"--headless", "--p1", "a.trace", "--p2", "b.trace", "--json"}).digest());
}

using HarnessDeathTest = HarnessTest;

TEST_F(HarnessDeathTest, AReplaySurvivesAKill) {
#ifdef _WIN32
    // A death test's child would have another folder here. A kill leaves what another reader sees at that moment.
    program.bot = [this](const World& world, int, TickInput&) {
        if (world.tick() == 100)
            write("killed.replay", read_file(folder / "running.replay").value());
    };
    EXPECT_EQ(run({"--ticks", "120", "--headless", "--record", "running.replay"}).status, 0);
#else
    program.bot = [](const World& world, int, TickInput&) {
        if (world.tick() == 100)
            static_cast<void>(std::raise(SIGKILL));
    };
    const std::string path = folder / "killed.replay";
    const std::array argv{"archery", "--record", path.c_str()};
    EXPECT_EXIT(static_cast<void>(harness::run(program, 3, argv.data())), testing::KilledBySignal(SIGKILL), "");
#endif
    const Outcome verified = run({"verify", "killed.replay"});
    EXPECT_EQ(verified.status, 0);
    EXPECT_THAT(verified.err, HasSubstr("never finished; it reaches tick 90"));
}

TEST_F(HarnessTest, MadeUpArgumentsStartNoFreshProcess) {
    const Outcome tested = run({"synctest", "--ticks", "5"});
    EXPECT_EQ(tested.status, 0);
    EXPECT_THAT(tested.out, HasSubstr("no fresh process continued it"));
}

TEST_F(HarnessTest, AFailingSyncTestRecordsTheFailingTick) {
    program.game.schedule.add<Cheat>();
    EXPECT_EQ(run({"synctest", "--ticks", "20", "--record", "failed.replay"}).status, 1);
    const Replay replay = Replay::open(program.game, read_file(folder / "failed.replay").value(), {content()}).value();
    EXPECT_EQ(replay.last_tick(), 6);
    EXPECT_TRUE(replay.warnings().empty());
}

TEST_F(HarnessTest, ACatalogueReplacesOnlyACatalogue) {
    for (const std::string text : {"RPRSPLAY", R"({"nodes": []})", "[]"}) {
        write("item_catalogue.json", text);
        expect_refused({"catalogue", folder / "item_catalogue.json"}, "this is no catalogue");
        EXPECT_EQ(read_file(folder / "item_catalogue.json"), text);
    }
    for (int time = 0; time < 2; ++time)
        EXPECT_EQ(run({"catalogue", folder / "types.json"}).status, 0);
}

TEST_F(HarnessTest, NoOutputReplacesATrace) {
    write("a.trace", "5 right\n");
    for (const char* flag : {"--save", "--record"})
        expect_refused({"play", "--p2", "a.trace", flag, "a.trace"}, "take the place of a player's trace");
    EXPECT_EQ(read_file(folder / "a.trace"), "5 right\n");
}

TEST_F(HarnessTest, AnOutputReplacesOnlyAFileOfItsKind) {
    const std::vector<std::string> flags{"--save", "--record", "--perfetto"};
    write("graph.json", R"({"nodes": []})");
    for (const std::string& flag : flags) {
        for (int time = 0; time < 2; ++time)
            EXPECT_EQ(run({"play", "--ticks", "3", flag, folder / flag}).status, 0) << flag;
        expect_refused({"play", flag, folder / "graph.json"}, "so it is not replaced");
    }
    for (const std::string& flag : flags)
        for (const std::string& other : flags)
            if (other != flag)
                expect_refused({"nettest", flag, folder / other}, "so it is not replaced");
    EXPECT_EQ(read_file(folder / "graph.json"), R"({"nodes": []})");
    write("catalogue.json", R"({"swords": []})");
    expect_refused({"catalogue", folder / "catalogue.json"}, "this is no catalogue");
}

TEST_F(HarnessTest, AnUnwritableOutputIsFoundBeforeTheFirstTick) {
    program.bot = [](const World&, int, TickInput&) { ADD_FAILURE() << "it played"; };
    write("kept", "");
    std::filesystem::permissions(folder / "kept", std::filesystem::perms::owner_read);
    for (const char* flag : {"--save", "--record", "--perfetto"})
        expect_refused({"play", "--ticks", "1", flag, folder / "kept"}, "it is read-only");
    std::filesystem::permissions(folder / "kept", std::filesystem::perms::owner_all);
}

#ifndef _WIN32
TEST_F(HarnessTest, NoLinkLeadsPastTheGuards) {
    std::filesystem::create_symlink("new.replay", folder / "link.save");
    expect_refused({"--save", "link.save", "--record", "new.replay"}, "different names");
    write("notes", "my notes");
    std::filesystem::create_symlink("notes", folder / "catalogue.json");
    expect_refused({"catalogue", folder / "catalogue.json"}, "this is no catalogue");
    expect_refused({"--save", folder / "catalogue.json"}, "this is no save");
}
#endif

TEST_F(HarnessTest, AWindowThatDoesNotOpenCostsNoFile) {
    ASSERT_EQ(run({"play", "--ticks", "50", "--save", "a.save", "--record", "a.replay"}).status, 0);
    const std::string files = *read_file(folder / "a.save") + *read_file(folder / "a.replay");
    [[maybe_unused]] const test_support::FakeDisplay display;
    program.window = [](harness::Match&) -> Result<> { return fail("cannot open a window"); };
    expect_refused({"play", "--save", "a.save", "--record", "a.replay"}, "cannot open a window");
    EXPECT_EQ(*read_file(folder / "a.save") + *read_file(folder / "a.replay"), files);
}

struct Hoard {
    CurrentTick tick;
    void run() const {
        if (*tick == 40)
            throw std::bad_alloc();
    }
};
REPRISE_SYSTEM(Hoard, tick);

TEST_F(HarnessTest, ALackOfMemoryIsNeitherSavedNorRecorded) {
    program.game.schedule.add<Hoard>();
    for (const char* command : {"play", "synctest", "nettest"}) {
        expect_refused({command, "--ticks", "99", "--save", "a.save", "--record", "a.replay"},
                       "the world stopped at tick 40: out of memory");
        EXPECT_FALSE(read_file(folder / "a.save"));
        EXPECT_THAT(run({"verify", "a.replay", "--json"}).out, HasSubstr("\"ticks\": 30"));
    }
}

TEST_F(HarnessTest, NettestAgreesWithPlayAndVerify) {
    write("a.trace", "20 right\n1 LP !Wager(coins=3)\n40 right sprint\n");
    write("b.trace", "5\n90 right\n");
    const std::string played = run({"play", "--p1", "a.trace", "--p2", "b.trace", "--seed", "4", "--json"}).digest();
    const Outcome online = run({"nettest", "--p1", "a.trace", "--p2", "b.trace", "--seed", "4", "--delay", "0",
                                "--loss", "12.5", "--record", "online.replay", "--json"});
    EXPECT_EQ(online.digest(), played);
    EXPECT_THAT(online.out, HasSubstr("\"agreeing\": 3"));
    EXPECT_EQ(run({"verify", "online.replay", "--json"}).digest(), played);
}

TEST_F(HarnessTest, NettestTakesMorePlayersAndTheirPicks) {
    program.most_players = 8;
    program.setup = [](const harness::Request& request, const Content&) {
        return Value(Range{0, String(request.picks.at(4))});
    };
    program.summary = [](const World& world) { return to_text(type_of<Range>(), &world.setup<Range>()); };
    const Outcome outcome = run({"nettest", "--players", "5", "--ticks", "100", "--pick", "moor"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr("6 of 6 machines"), HasSubstr("moor")));
}

TEST_F(HarnessTest, NettestNamesADesync) {
    program.game.schedule.add<Cheat>();
    const Outcome outcome = run({"nettest", "--ticks", "100", "--dumps", folder / ""});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, HasSubstr("tick 5, entity 1v1, Archer.coins"));
}

TEST_F(HarnessTest, OnlineMistakesAreFoundBeforeAnyPacketIsSent) {
    const auto join = [](const std::string& flag, const std::string& value) {
        return std::vector<std::string>{"join", "127.0.0.1:" + port_in_use(), "--bind", "127.0.0.1", flag, value};
    };
    write("notes", "my notes");
    expect_refused(join("--ticket", folder / "notes"), "this is no ticket");
    EXPECT_EQ(read_file(folder / "notes"), "my notes");
    expect_refused(join("--p2", "missing.trace"), "missing.trace");
    expect_refused(join("--record", "no/folder.replay"), "its folder does not exist");
    expect_refused(join("--key", ""), "the key is empty");
    expect_refused({"watch", "127.0.0.1"}, "no HOST:PORT");
    expect_refused({"host", port_in_use(), "--bind", "127.0.0.1"}, "in use");
    expect_refused({"nettest", "--players", "3"}, "from 2 to 2");
    expect_refused({"nettest", "--loss", "101"}, "from 0 to 90");
}

TEST_F(HarnessTest, AHostPlaysRematchesAndRecordsEach) {
    const Outcome outcome = run({"host", "0", "--bind", "127.0.0.1", "--wait-for", "1", "--matches", "2", "--ticks",
                                 "20", "--tick-rate", "240", "--record", "set.replay", "--json"});
    EXPECT_THAT(outcome.out, HasSubstr("\"matches\": 2"));
    EXPECT_EQ(run({"verify", "set-2.replay", "--json"}).digest(), outcome.digest());
    EXPECT_NE(run({"verify", "set.replay", "--json"}).digest(), outcome.digest());
}

} // namespace harness_test
