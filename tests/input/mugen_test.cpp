#include "input/support.hpp"

namespace reprise::input::testing::mugen_test {

std::string section(const std::string& command, const std::string& more = {}) {
    return "[Command]\nname = \"x\"\ncommand = " + command + "\n" + more;
}

CommandSpec only_entry(const std::string& text) {
    return must(parse_mugen(text)).commands.at(0);
}

std::string warnings(const std::string& text) {
    return Error{must(parse_mugen(text, "f")).warnings}.text();
}

TEST(Mugen, TranslatesEverySymbol) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"x,y,z,a,b,c,s,d,w", "LP, MP, HP, LK, MK, HK, START, MISC1, MISC2"},
        {"~D, DF ,F, x+y ; comment", "~D, DF, F, LP + MP"},
        {"/$F", "@*F"},
        {"/$DF", "*DF"},
        {"~30$D, $U", "@~D[30] & !D, @U"},
        {"~30a", "~LK[30]"},
        {"a, >~a", "LK, >~LK"},
        {"F, F, F", "F, >~F, >F, >~F, >F"},
        {"~F, F", "~F, F"},
        {"/DB, a", "*DB, LK & *DB"},
        {"/$x+y", "*LP & *MP"},
        {"/F+a", "LK & *F"},
        {"x+x", "LP"},
    };
    for (const auto& [mugen, ours] : cases)
        EXPECT_EQ(only_entry(section(mugen)).command, ours);
}

TEST(Mugen, TimesComeFromTheCommandOrTheDefaults) {
    const std::string defaults = "[ DEFAULTS ]\nCommand.Time=20\ncommand.buffer.time = 3\n";
    EXPECT_EQ(only_entry(section("x")).time, 15);
    const CommandSpec usual = only_entry(section("x") + defaults);
    EXPECT_TRUE(usual.time == 20 && usual.window == 20 && usual.buffer == 3);
    const CommandSpec own = only_entry(defaults + section("x", "TIME = 5000\nBuffer.Time = 0"));
    EXPECT_TRUE(own.time == 5000 && own.window == max_window && own.buffer == 1);
    EXPECT_EQ(only_entry(defaults + section("/x")).buffer, 1);
}

TEST(Mugen, TimeZeroAllowsOnlyOneTick) {
    EXPECT_EQ(play(must(CommandList::parse(section("x, y", "time = 0"), "A.CMD")), "1 LP; 1 MP; 1; 1 LP MP"), "");
    EXPECT_EQ(play(must(CommandList::parse(section("x", "time = 0"), "a.cmd")), "1 LP"), "0 x;");
}

TEST(Mugen, RemapMovesAndRemovesButtons) {
    const std::string text = section("x") + section("y") + section("a") + "[Remap]\nx = c\ny =\na = x\n";
    EXPECT_EQ(play(must(CommandList::parse(text, "a.cmd")), "1 MP; 1 HK; 1 LK; 1 LP"), "1 x;3 x;");
}

TEST(Mugen, WhatCannotBeReadIsAWarningWithItsLine) {
    EXPECT_EQ(warnings(section("")), R"(f:3:10: warning: command "x" is skipped: the command is empty)");
    EXPECT_THAT(warnings(section("D, FD")),
                HasSubstr(R"(f:3:14: warning: command "x" is skipped: "FD" is no direction)"));
    EXPECT_THAT(warnings(section("x,")), HasSubstr("a direction or a button is missing"));
    EXPECT_THAT(warnings(section("/~x")), HasSubstr("exclude each other"));
    EXPECT_THAT(warnings(section("~99999999999x")), HasSubstr("a charge is at most"));
    EXPECT_THAT(warnings(section("x", "time = soon")), HasSubstr("f:4:8: warning: \"soon\" is no number"));
    EXPECT_THAT(warnings(section("x", "tiem = 3")), HasSubstr(R"(did you mean "time"?)"));
    EXPECT_THAT(warnings(section("x", "command = y")), HasSubstr("repeated; the first counts"));
    EXPECT_THAT(warnings(section("x", "[Remap]\nq = x")), HasSubstr("remap is ignored"));
    EXPECT_THAT(warnings("[Command]\ncommand = x"), HasSubstr("f:1:1: warning: a command without a readable name"));
    EXPECT_THAT(warnings("[Command]\nname = x"), HasSubstr(R"(it has no "command")"));
    std::string taps = "F";
    for (int count = 0; count < 40; ++count)
        taps += ",F";
    EXPECT_THAT(warnings(section(taps)), HasSubstr("at most 64 steps"));
    EXPECT_EQ(must(parse_mugen(section("?") + section("x"))).commands.size(), 1U);
    EXPECT_THAT(error_of(parse_mugen("[Statedef -1]")), HasSubstr("no [Command] section"));
}

TEST(Mugen, QuotesAndOddBlanksAreNoPartOfAValue) {
    const std::string hard = "\xC2\xA0";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"name = \"jab\"\ncommand = \"D, x\"\ntime = \"9\"", ""},
        {"name = “jab”\ncommand = D, x\ntime = 9", ""},
        {"name" + hard + "=" + hard + "\"jab\"" + hard + "\ncommand = D," + hard + "x\n" + hard + "time = 9" + hard,
         ""},
        {"name = \"jab\" # checked\ncommand = D, x\ntime = 9",
         R"(f:2:1: warning: "# checked" after the closing quote is ignored; a comment starts with ;)"},
        {"name = \"jab\ncommand = D, x\ntime = 9", "f:2:1: warning: the closing quote is missing"},
    };
    for (const auto& [lines, warning] : cases) {
        const CommandSpec entry = only_entry("[Command]\n" + lines);
        EXPECT_EQ(entry.name, "jab") << lines;
        EXPECT_EQ(entry.command, "D, LP") << lines;
        EXPECT_EQ(entry.time, 9) << lines;
        EXPECT_EQ(warnings("[Command]\n" + lines), warning);
    }
}

TEST(Mugen, NamesInOtherEncodingsStayDistinctAndImportAsText) {
    // Shift-JIS, in which a character's second byte may be a backslash.
    const std::string text = "; \x93\x8a\x82\xb0\r\n[command]\r\nname = \"\x83\x5c;\"\r\ncommand = x\r\n"
                             "[State -1]\r\ncommand = ?\r\n[Command]\r\nname = \"\x84\x5c;\"\r\ncommand = y\r\n";
    const CommandList imported = must(CommandList::parse(to_json(must(parse_mugen(text)))));
    EXPECT_EQ(play(imported, "1 LP; 1 MP"), "0 ƒ\\;;1 „\\;;");
}

} // namespace reprise::input::testing::mugen_test
