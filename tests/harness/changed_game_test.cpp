// What the command line and the debugger make of an earlier version's replays. The two must agree.
#include <reprise/harness.hpp>

#include <gmock/gmock.h>

#include <reprise/core/files.hpp>
#include <reprise/debug/run.hpp>

#include "../sim/format_1.hpp"
#include "../sim/shop.hpp"
#include "support/temporary_folder.hpp"

namespace changed_game_test {
using namespace reprise;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

struct Printed {
    int status = 0;
    std::string text; ///< Standard output, and then standard error.
};

struct ChangedGame : testing::Test {
    ChangedGame() {
        EXPECT_EQ(run({"play", "--ticks", "160", "--record", replays[0]}).status, 0);
        EXPECT_TRUE(write_file(replays[1], format_1::in_format_1(read_file(replays[0]).value())));
    }

    [[nodiscard]] Printed run(const std::vector<std::string>& words) const {
        harness::Program program{.game = game};
        program.load_content = [&](const std::string&) { return content; };
        program.bot = [](const World& world, int player, TickInput& input) {
            input.held<shop::Controls>(player).buy = world.tick() % 3 == 0;
        };
        std::vector<const char*> argv{"shop"};
        for (const std::string& word : words)
            argv.push_back(word.c_str());
        testing::internal::CaptureStdout();
        testing::internal::CaptureStderr();
        const int status = harness::run(program, static_cast<int>(argv.size()), argv.data());
        const std::string out = testing::internal::GetCapturedStdout();
        return {status, out + testing::internal::GetCapturedStderr()};
    }

    /// Checks that `verify`, `play` and the debugger all give this answer for both formats, and returns the suite's.
    [[nodiscard]] std::string expect_all_to_say(bool differs) const {
        for (const std::string& path : replays) {
            SCOPED_TRACE(path);
            EXPECT_EQ(run({"verify", path}).status, differs ? 1 : 0);
            EXPECT_EQ(run({"play", path}).text.find("has left the recording") != std::string::npos, differs);
            debug::Run debugged = must(debug::Run::open_replay(game, {path, read_file(path).value()}, {content}));
            EXPECT_TRUE(debugged.seek(debugged.last_tick()));
            const auto tells = [](const Diagnostic& warning) { return warning.message.starts_with("the recorded"); };
            EXPECT_EQ(std::any_of(debugged.warnings().begin(), debugged.warnings().end(), tells), differs);
        }
        const Printed suite = run({"verify", folder / ""});
        EXPECT_EQ(suite.status, differs ? 1 : 0);
        return suite.text;
    }

    test_support::TemporaryFolder folder;
    std::array<std::string, 2> replays{folder / "new.replay", folder / "old.replay"};
    Game game = shop::game<1>();
    Content content = shop::content<1>();
};

TEST_F(ChangedGame, GrowthPassesAndSaysWhatWasNotCompared) {
    game = shop::game<5>();
    content = shop::content<5>();
    EXPECT_THAT(expect_all_to_say(false),
                AllOf(HasSubstr("that passed:\n  not compared, since only one version has it: "),
                      HasSubstr("Account.visits"), HasSubstr("verified: 2 replays, 320 ticks")));
    EXPECT_THAT(run({"verify", replays[0], "--json"}).text, HasSubstr(R"("not_compared": ["Account.debt", )"));
}

TEST_F(ChangedGame, ANewRuleFailsAtItsTickAndField) {
    game = shop::game<7>();
    content = shop::content<7>();
    EXPECT_THAT(expect_all_to_say(true), HasSubstr("first differs on tick 137, in Account.coins"));
    EXPECT_THAT(run({"verify", replays[0], "--json"}).text,
                HasSubstr(R"("agreed": 137, "differs": 138, "field": "Account.coins")"));
}

TEST_F(ChangedGame, OtherContentIsJudgedByHowItPlays) {
    content = shop::content<1>(7, 2);
    EXPECT_THAT(expect_all_to_say(false),
                AllOf(HasSubstr(R"(content differs, and the match plays the same: "bell.graph.json" has changed)"),
                      Not(HasSubstr("made with other content"))));
    content = shop::content<1>(8);
    EXPECT_THAT(expect_all_to_say(true), HasSubstr("content differs, and the match plays differently"));
}

} // namespace changed_game_test
