#include "input/internal/trace_words.hpp"
#include "input/support.hpp"

namespace reprise::input::testing::trace_test {

std::string trace_error(const std::string& text) {
    return error_of(parse_pad_trace(text, default_buttons(), "t"));
}

TEST(Trace, RunsCarryFacingAndFreeze) {
    const auto runs = must(parse_pad_trace("\xEF\xBB\xBF# top\r\n4\tDOWN lp#c\r\n\r\nFacing LEFT\rfreeze on\n99999990",
                                           default_buttons()));
    ASSERT_EQ(runs.size(), 2U);
    EXPECT_TRUE(runs[0].count == 4 && runs[0].facing == Facing::right && !runs[0].frozen);
    EXPECT_EQ(runs[0].pad, keys::down | keys::lp);
    EXPECT_TRUE(runs[1].count == 99999990 && runs[1].facing == Facing::left && runs[1].frozen);
    EXPECT_EQ(runs[1].pad, keys::none);
}

TEST(Trace, LeavesAGamesOwnWordsWhole) {
    std::vector<input::detail::TraceRun> runs;
    must(input::detail::parse_trace(
        "\n2 aim=0.5,-1 !Say(kind=2, text=\"é # )\") up # c", "t", [](const auto&) { return Result<>(); },
        [&](const auto& run) { runs.push_back(run); }));
    ASSERT_EQ(runs.at(0).words.size(), 3U);
    EXPECT_EQ(runs[0].words[0].text, "aim=0.5,-1");
    EXPECT_EQ(runs[0].words[1].text, "!Say(kind=2, text=\"é # )\")");
    EXPECT_EQ(runs[0].words[2].location.line, 2U);
    EXPECT_EQ(runs[0].words[2].location.column, 41U);
}

TEST(Trace, ReportsEveryError) {
    EXPECT_EQ(trace_error("1 dwon\nfacing up\nfreez on\n-1\n0 up\n1000000000000\n"),
              "t:1:3: unknown key \"dwon\"; did you mean \"down\"?\n"
              "t:2:8: write \"facing left\" or \"facing right\" on a line of its own\n"
              "t:3:1: a line starts with a count of ticks, not \"freez\"; did you mean \"freeze\"?\n"
              "t:4:1: a line starts with a count of ticks, not \"-1\"\n"
              "t:5:1: a count is at least 1\n"
              "t:6:1: the trace is longer than 100000000 ticks");
    EXPECT_THAT(trace_error("60000000\n60000000"), HasSubstr("t:2:1: the trace is longer"));
    EXPECT_THAT(trace_error("1 DF"), HasSubstr("the keys are up down left right LP"));
    EXPECT_DEATH(static_cast<void>(input::detail::parse_key({"up"}, std::vector<std::string>(25))), "24 buttons");
}

TEST(Trace, BoundsTheWordsOfALine) {
    std::string line = "1";
    for (int word = 1; word < 1000; ++word)
        line += " up";
    EXPECT_EQ(trace_error(line), "no error");
    EXPECT_THAT(trace_error(line + " up up"), HasSubstr("a line has at most 1000 words"));
}

TEST(Trace, StopsAfterAHundredErrors) {
    std::string text;
    for (int line = 0; line < 500; ++line)
        text += "x\n";
    EXPECT_THAT(trace_error(text), ::testing::EndsWith("t:101: too many errors; the rest was not read"));
}

} // namespace reprise::input::testing::trace_test
