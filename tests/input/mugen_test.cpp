#include "input/support.hpp"

namespace reprise::input::testing::mugen_test {

std::string section(const std::string& command, const std::string& more = {}) {
    return "[Command]\nname = \"x\"\ncommand = " + command + "\n" + more;
}

CommandSpec only_entry(const std::string& text) {
    return must(parse_mugen(text)).commands.at(0);
}

std::string warnings(const std::string& text) {
    // A good command follows, since a file with none is an error.
    return Error{must(parse_mugen(text + "\n" + section("s"), "f")).warnings}.text();
}

/// The ticks on which a file's commands fire.
std::string ticks(const std::string& text, const std::string& trace) {
    std::string fired = play(must(CommandList::parse(text)), trace);
    std::erase_if(fired, [](char letter) { return letter == ' ' || letter == 'x'; });
    return fired;
}

TEST(Mugen, TranslatesEverySymbol) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"x,y,z,a,b,c,s,d,w,m", "LP, MP, HP, LK, MK, HK, START, MISC1, MISC2, SELECT"},
        {"~D, DF ,F, x+y ; comment", "~D, DF, F, LP + MP"},
        {"/$F", "@*F"},
        {"/$DF", "*DF"},
        {"~30$D, $U", "@~D[30], @U"},
        {"~30a", "~LK[30]"},
        {"a, >~a", "LK, >~LK"},
        {"F, F, F", "F, >~F, >F, >~F, >F"},
        {"~F, F", "~F, F"},
        {"/DB, a", "*DB, LK"},
        {"/$x+y", "*LP & *MP"},
        {"/F+a", "LK & *F"},
        {"x+x", "LP"},
        {"~x+y", "MP & ~LP"},
        {"x | ~y|/F", "LP | ~MP | *F"},
        {"/40$B, F", "@*B[40], F"},
        {"F, N, F", "F, N, F"},
        {"L, DL, UL, R, DR, UR, /$L", "left, down-left, up-left, right, down-right, up-right, @*left"},
        {"~/z, /~$D, ~/D, ~/30z", "!HP, !D, !*D, ~HP[30]"},
        {"$D, $D", "@D, >@~D, >@D"},
        {"~F, ~F", "~F, >F, >~F"},
        {"F, >F", "F, >~F, >F"},
        {"D, $D", "D, @D"},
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
    EXPECT_THAT(warnings(section("x+y|z")), HasSubstr(R"(cannot have both "+" and "|")"));
    EXPECT_THAT(warnings(section("df")), HasSubstr(R"(letter case matters; did you mean "DF"?)"));
    EXPECT_THAT(warnings(section("X")), HasSubstr(R"(letter case matters; did you mean "x"?)"));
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

TEST(Mugen, NothingThatLooksMeantIsDroppedInSilence) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"[Defaults]\ncommand.tiem = 3",
         R"(f:2:1: warning: the key "command.tiem" is ignored; did you mean "command.time"?)"},
        {"[Defaults]\ntime = 3", R"(f:2:1: warning: the key "time" is ignored)"},
        {"[Defaults]\n[Defaults]\ncommand.time = 3", R"(f:2:1: warning: the section "defaults" is repeated)"},
        {"[Comand]\nname = a\ncommand = a",
         R"(f:1:1: warning: the section "comand" is ignored; did you mean "command"?)"},
        {"name = a\ncommand = a", "f:2:1: warning: the key \"command\" is ignored: it is outside a [Command] section"},
        {"[State -1]\ncommand.time = 3", "it is outside a [Defaults] section"},
        {"[Command] name = a", "after the section's name is ignored"},
        {section("x", "time 20"), R"(f:4:1: warning: "time 20" is ignored: it has no "=")"},
        {section("x", "autogreater = no"), R"("no" is neither 0 nor 1; 1 is used)"},
        {section("x", "time = 20.5"), "; 20 is used"},
        {section("x", "buffer.pauseend = 0"), R"("buffer.pauseend" is ignored)"},
        {section("/x", "buffer.time = 3"), "is 1 for a command that only holds"},
        {section("x, y", "time = 2000"), "at most 1000 ticks"},
    };
    for (const auto& [text, warning] : cases)
        EXPECT_THAT(warnings(text), HasSubstr(warning));
    EXPECT_EQ(
        warnings(section("x", "steptime = -1\nbuffer.pauseend = 1\n-----\n[State -1]\ntrigger1 = command = \"x\"")),
        "");
}

TEST(Mugen, AFileWithNoCommandLeftIsAnErrorThatSaysWhy) {
    const std::string error = error_of(CommandList::parse(section("D, FD")));
    EXPECT_THAT(error, HasSubstr(R"("FD" is no direction)"));
    EXPECT_THAT(error, HasSubstr("no command is left"));
}

TEST(Mugen, AFileIsKnownByItsSectionsAndNotByItsName) {
    for (const char* name : {"a.cds", "a.txt", "a.json", ""})
        EXPECT_EQ(play(must(CommandList::parse("\xEF\xBB\xBF[ COMMAND Jab ]\r\nname=x\r\ncommand=x", name)), "1 LP"),
                  "0 x;");
    const std::string json = "/*\n[Command]\n*/ {\"commands\": [{\"name\": \"x\", \"command\": \"P\"}]}";
    EXPECT_FALSE(is_mugen(json));
    EXPECT_EQ(play(must(CommandList::parse(json, "a.cmd")), "1 LP"), "0 x;");
    EXPECT_THAT(error_of(CommandList::parse("[Statedef -1]", "a.cmd")), HasSubstr("no [Command] section"));
    EXPECT_EQ(must(parse_mugen(section("x") + "\xEF\xBB\xBF" + section("y"))).commands.size(), 2U);
}

TEST(Mugen, MotionsFireOnTheTicksOfIkemenGo) {
    struct Case {
        std::string command, settings, trace, fired;
    };
    const std::string quarter = "2 down; 2 down right; 2 right; ";
    const std::vector<Case> cases{
        {"F, F", "", "2 right; 2 down right; 2 right", ""},
        {"F, F", "", "1 right; 1 left; 1 right", ""},
        {"F, F", "", "1 right; 1; 1 right LP", ""},
        {"F, F", "", "1 right; 1; 1 right; 1; 1 right; 1; 1 right", "2;6;"},
        {"B, B", "autogreater = 0", "2 left; 1; 1 LK; 1; 1 left", "5;"},
        {"$D, $D, z", "", "3 down; 2 down right; 1 down right HP", ""},
        {"$D, $D, z", "", "2 down; 2; 1 down; 1 down HP", "5;"},
        {"~$D, DF, F, x", "", quarter + "1 right LP", "6;"},
        {"~D, DF, F, x", "", quarter + "1 LP; 1; 1 LP; 1; 1 LP", "6;"},
        {"~D, DF, F, x", "", "2 down left; 1 down right; 1 right LP", "3;"},
        {"~D, DB, B, x|y|z", "", "1 down; 1 down left; 1 left; 1 MP", "3;"},
        {"D, DF, F, x", "steptime = 2", quarter + "1 LP", "6;"},
        {"D, DF, F, x", "steptime = 2", quarter + "1; 1 LP", ""},
        {"D, F, x", "steptime = 3", "1 down; 1 right; 1; 1 right; 1; 1 LP", ""},
        {"D, F, D, F, x", "time = 4", "2 down; 1 right; 2 down; 2 right; 1 LP", "7;"},
        {"D, F, D, F, x", "time = 4", "2 down; 3 right; 1 down; 1 right; 1 LP", ""},
        {"F, ~x", "", "1 LP; 1 right", ""},
        {"F, ~x", "", "1 LP; 1 right LP; 1", "2;"},
        {"/D, a", "time = 1", "5 down; 1 LK", "5;"},
        {"/D, a", "time = 1", "5 down; 1; 1 LK", ""},
        {"/40$B, F, c", "", "20 left; 20 down left; 1 right HK", "40;"},
        {"/40$B, F, c", "", "39 left; 1 right HK", ""},
        {"F, N, F", "", "1 right; 1; 1 right", "2;"},
        {"D, DR, R, b", "", "facing left; " + quarter + "1 MK", "6;"},
        {"D, DR, R, b", "", "facing left; 1 down; 1 down left; 1 left MK", ""},
        {"R, R", "", "facing left; 1 right; 1; 1 right; 1; 1 right; 1 down right; 1 right", "2;"},
        {"F, B", "", "1 right; 1; facing left; 1 right", "2;"},
        {"~/z", "", "1; 2 HP; 1", "0;3;"},
        {"$N", "", "1; 2 up; 2 up LP; 2 up; 2", "1;3;5;7;"},
        {"x+y", "", "1 LP; 1 LP MP; 1; 2 LP; 1 LP MP", "1;"},
    };
    for (const Case& it : cases)
        EXPECT_EQ(ticks(section(it.command, it.settings), it.trace), it.fired) << it.command << " on " << it.trace;
}

TEST(Mugen, AlternativesStartOverTogetherUnlessTheyAreNotShared) {
    const std::string piano = "1 down; 1 right; 1 LP; 1 MP";
    EXPECT_EQ(ticks(section("D, F, x") + section("D, F, y"), piano), "2;");
    EXPECT_EQ(ticks(section("D, F, x") + section("D, F, y", "buffer.shared = 0"), piano), "2;3;");
    EXPECT_EQ(ticks(section("D, F, x") + "[Command]\nname = y\ncommand = D, F, y", piano), "2;3y;");
}

TEST(Mugen, IkemensSettingsComeFromTheCommandOrTheDefaults) {
    const std::string defaults = "[Defaults]\ncommand.steptime = 5\ncommand.autogreater = 0\n"
                                 "command.buffer.hitpause = 0\ncommand.buffer.shared = 0\n";
    const CommandSpec usual = only_entry(defaults + section("F, F"));
    EXPECT_TRUE(usual.command == "F, F" && usual.window == 5 && usual.ages_frozen && !usual.shared);
    const CommandSpec own = only_entry(
        defaults + section("F, F", "steptime = -1\nautogreater = 1\nbuffer.hitpause = 1\nbuffer.shared = 1"));
    EXPECT_TRUE(own.command == "F, >~F, >F" && own.window == 15 && !own.ages_frozen && own.shared);
}

TEST(Mugen, TheRulesNeedTheirFacingAndSharingNeedsTheRules) {
    const auto error = [](const std::string& settings) {
        return error_of(CommandList::parse(R"({"commands": [{"name": "a", "command": "P", )" + settings + "}]}"));
    };
    EXPECT_THAT(error(R"("rules": "mugen")"), HasSubstr(R"(needs "facing": "at-input")"));
    EXPECT_THAT(error(R"("shared": false)"), HasSubstr(R"(needs "rules": "mugen")"));
}

TEST(Mugen, ASaveFromANativeListOfTheSameCommandsKeepsItsCharge) {
    const CommandList native = list_of(R"({"name": "x", "command": "@~B[30] & !B, F, LP"})");
    const CommandList mugen = must(CommandList::parse(section("~30$B, F, x")));
    for (const bool faces_left : {false, true}) {
        Reader before;
        play(before, native, faces_left ? "facing left; 20 right" : "20 left");
        Reader after = must(Reader::load(before.save(native), mugen));
        EXPECT_EQ(play(after, mugen, faces_left ? "facing left; 10 right; 1 left LP" : "10 left; 1 right LP"), "10 x;");
    }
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
    EXPECT_EQ(play(imported, "1 LP; 1 MP"), R"(0 \x83\x5C;;1 \x84\x5C;;)");
}

TEST(Mugen, ANameThatIsNotUtf8IsFoundByItsEscapesOrItsBytes) {
    // "Удар" and "Удав" in Windows-1251, and a name in UTF-8 beside them.
    const CommandList list = must(CommandList::parse("[Command]\nname = \xD3\xE4\xE0\xF0\ncommand = x\n"
                                                     "[Command]\nname = \xD3\xE4\xE0\xE2\ncommand = y\n"
                                                     "[Command]\nname = 波\ncommand = z\n"));
    EXPECT_EQ(play(list, "1 LP; 1 MP; 1 HP"), R"(0 \xD3\xE4\xE0\xF0;1 \xD3\xE4\xE0\xE2;2 波;)");
    EXPECT_EQ(list.find(R"(\xD3\xE4\xE0\xE2)"), 1);
    EXPECT_EQ(list.find("\xD3\xE4\xE0\xE2"), 1);
    EXPECT_EQ(list.find("\xD3\xE4\xE0"), std::nullopt);
}

TEST(Mugen, SavesAndHashesKeepTheKeysOfFormatVersion1) {
    const CommandList list = must(CommandList::parse("[Command]\nname = \x83\x5C\xE9\ncommand = x, y\n"));
    Content content;
    must(list.add_to(content, "moves"));
    EXPECT_EQ(content.items()[0].version_1_hash, hash_bytes(R"({
  "format": "reprise-commands/1",
  "commands": [
    {"name": "ƒ\\é", "command": "LP, MP", "window": 15, "time": 15, "facing": "at-input", "rules": "mugen"}
  ]
}
)"));
    Reader reader;
    play(reader, list, "1 LP");
    const SavedReader saved = reader.save(list);
    EXPECT_EQ(saved.commands.at(0).name, "ƒ\\é");
    Reader loaded = must(Reader::load(saved, list));
    EXPECT_EQ(play(loaded, list, "1 MP"), R"(0 \x83\x5C\xE9;)");
}

TEST(Mugen, WhatCannotBeReadSaysToSaveAsUtf8) {
    EXPECT_EQ(error_of(CommandList::parse(std::string("[\0C\0o\0m\0m\0a\0n\0d\0]\0", 18), "f.cmd")),
              "f.cmd:1:2: this is not UTF-8 text: it has the byte 0x00; save the file as UTF-8");
    EXPECT_THAT(warnings(section("D,\xA0x")), HasSubstr("f:3:11: warning: command \"x\" is skipped: its \"command\" is "
                                                        "not UTF-8 text; save the file as UTF-8"));
}

TEST(Mugen, EndlessStrayLinesAreRefused) {
    std::string text = section("a");
    for (int line = 0; line < 100'000; ++line)
        text += "q=1\n";
    EXPECT_EQ(parse_mugen(text, "f").error().text(),
              "f:100002:1: a MUGEN file has at most 100000 command sections, settings and warnings");
}

TEST(Mugen, ASavedMotionThatNoLongerFitsIsLeftOut) {
    const CommandList loose = must(CommandList::parse(section("D, F, x", "time = 30")));
    const CommandList strict = must(CommandList::parse(section("D, F, x", "time = 30\nsteptime = 2")));
    Reader reader;
    reader.update(loose, keys::down);
    for (int tick = 0; tick < 6; ++tick)
        reader.update(loose, keys::none);
    Reader loaded = must(Reader::load(reader.save(loose), strict));
    for (const Pad pad : {keys::right, keys::right | keys::lp}) {
        reader.update(loose, pad);
        loaded.update(strict, pad);
    }
    EXPECT_TRUE(reader.fired(0));
    EXPECT_FALSE(loaded.fired(0));
}

} // namespace reprise::input::testing::mugen_test
