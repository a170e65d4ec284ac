#include <reprise/core/json.hpp>

#include "input/support.hpp"

namespace reprise::input::testing::language_test {

Result<CommandList> compile(const std::string& command) {
    CommandFile file;
    file.commands.push_back({"x", command});
    return CommandList::compile(file);
}

std::string repeated(const std::string& text, std::size_t count) {
    std::string all;
    while (count-- > 0)
        all += text;
    return all;
}

std::string file_error(const std::string& text) {
    return error_of(CommandList::parse(text, "f.json"));
}

TEST(Language, ABadCommandNamesItsColumnAndCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {" ", "2: the command is empty"},
        {"D,, F", R"(3: expected a position or a button, not ",")"},
        {"LP &", "5: expected a position or a button, but the command ends"},
        {"QF", R"(1: unknown position or button "QF")"},
        {"D, FD", R"(4: unknown position or button "FD"; did you mean "DF"?)"},
        {"D DF F", R"(1: unknown position or button "D DF F"; is a comma missing?)"},
        {"*~D", R"(2: "*" and "~" exclude each other)"},
        {"D, 1000000000000F", "4: a window is at most 1000 ticks"},
        {"236P", R"(1: a number here is a window, and the first step has none; write "<2>, <3>, <6>, P")"},
        {"2MK", R"(1: a number here is a window, and the first step has none; write "MK & *D")"},
        {"LP | 20F", "6: a number here is a window"},
        {"B[45]", "2: a charge needs"},
        {"*B[0]", "4: a charge is from 1 to 60000 ticks"},
        {"*B[45", R"(6: expected "]")"},
        {"(LP", R"x(4: expected ")")x"},
        {"LP)", R"(3: expected ",", "|" or "&")"},
        {"<0>", "2: expected one numpad digit"},
        {"LP + F", R"(6: "+" joins only buttons)"},
        {"*LP + LK", R"(5: "+" joins only plain buttons)"},
        {"P + P + P + LP", "1: this chord can never be pressed"},
        {repeated("D,", max_steps) + "D", "129: a command has at most 64 steps"},
        {repeated("!", 1000) + "D", R"(34: "(" and "!" nest more than 32 deep)"},
        {repeated("D|", 3000) + "D", "4097: a command has at most 4096 characters"},
    };
    for (const auto& [command, message] : cases)
        EXPECT_THAT(error_of(compile(command)), HasSubstr(R"(command "x", column )" + message));
}

TEST(Language, CaseAndSpacesDoNotMatter) {
    EXPECT_EQ(must(compile("~ d ,\t1 2 < 3 >,\xC2\xA0l p")).disassemble(), must(compile("~D,12DF,LP")).disassemble());
}

TEST(Language, AndBindsTighterThanOr) {
    EXPECT_EQ(play(must(compile("LK | LP & *F")), "1 LK; 1 LP; 1; 1 right LP"), "0 x;3 x;");
}

TEST(Language, NotAsksAboutHoldingOnlyForABareName) {
    EXPECT_EQ(play(must(compile("LK & !LP")), "1 LP; 1 LP LK"), "");
    EXPECT_EQ(play(must(compile("LK & !(LP)")), "1 LP; 1 LP LK"), "1 x;");
}

TEST(Language, TheStickWasNeutralBeforeTickZeroButNoStepWas) {
    EXPECT_EQ(play(must(compile("~N[30]")), "1 down"), "0 x;");
    EXPECT_EQ(play(must(compile("*N, D")), "1 down"), "");
}

TEST(Language, WorksAtItsLimits) {
    const CommandList longest = must(compile("LP" + repeated(", 1000LP", max_steps - 1)));
    EXPECT_EQ(play(longest, repeated("1 LP; 999;", max_steps)), "63000 x;");

    CommandFile file;
    for (std::size_t index = 0; index < max_commands; ++index)
        file.commands.push_back({std::to_string(index), index + 1 < max_commands ? "U, LK" : "D, LK"});
    EXPECT_EQ(play(must(CommandList::compile(file)), "1 down LK"), "0 2047;");
    file.commands.push_back({"more", "LP"});
    EXPECT_THAT(error_of(CommandList::compile(file)), HasSubstr("2049 commands; the limit is 2048"));
    EXPECT_THAT(file_error(to_json(file)), HasSubstr("2049 commands; the limit is 2048"));
}

TEST(CommandFile, HasCustomButtonsAndGroups) {
    const CommandList commands = list_of(R"({"name": "x", "command": "any + any"}, {"name": "p", "command": "P"})",
                                         R"("buttons": ["A", "C", "HP"], "groups": {"Any": ["a", "C"]},)");
    EXPECT_EQ(play(commands, "1 a; 1 a c; 1 hp"), "1 x;2 p;");
}

TEST(CommandFile, RefusesNamesThatWouldBeAmbiguous) {
    const auto with = [](const std::string& keys) { return file_error("{" + keys + R"(, "commands": []})"); };
    EXPECT_THAT(with(R"("buttons": ["A", "B"])"), HasSubstr(R"(f.json:1:13: button "B": it is named like a stick)"));
    EXPECT_THAT(with(R"("buttons": ["Up"])"), HasSubstr("named like a direction"));
    EXPECT_THAT(with(R"("buttons": ["a", "A"])"), HasSubstr("the name is taken"));
    EXPECT_THAT(with(R"("buttons": ["1"])"), HasSubstr("starts with a letter"));
    EXPECT_THAT(with(R"("buttons": [)" + repeated(R"("a",)", 24) + R"("a"])"),
                HasSubstr("25 buttons; the limit is 24"));
    EXPECT_THAT(with(R"("groups": {"LP": ["MP"]})"), HasSubstr("the name is taken"));
    EXPECT_THAT(with(R"("groups": {"X": ["STRAT"]})"), HasSubstr(R"(did you mean "START"?)"));
    EXPECT_THAT(with(R"("groups": {"X": []})"), HasSubstr("it has no buttons"));
}

TEST(CommandFile, EntriesOverrideDefaults) {
    const CommandList commands =
        list_of(R"({"name": "a", "command": "LP"}, {"name": "b", "command": "LP", "time": null, "clears": false})",
                R"("defaults": {"time": 9, "clears": true},)");
    const std::vector<CommandSpec>& specs = commands.source().commands;
    EXPECT_TRUE(specs[0].clears && specs[0].time == 9);
    EXPECT_TRUE(!specs[1].clears && !specs[1].time);
}

TEST(CommandFile, SettingsFromAGameAreCheckedToo) {
    CommandFile file;
    file.commands.push_back({"two\nlines", "LP"});
    file.commands[0].grace = 9;
    EXPECT_EQ(error_of(CommandList::compile(file)),
              "command \"two\\nlines\": \"grace\" must be from 0 to 8, not 9\n"
              "command \"two\\nlines\": a name must not be empty or hold control characters");
}

TEST(CommandFile, TheSchemaHasTheLoadersKeysAndRanges) {
    const Json schema = must(Json::load(REPRISE_SOURCE_DIR "/schemas/commands.schema.json"));
    const auto with = [](const std::string& key, long long value) {
        return file_error(R"({"commands": [], "defaults": {")" + key + "\": " + std::to_string(value) + "}}");
    };
    const std::span<const Json> settings = schema.find("definitions")->find("settings")->find("properties")->items();
    EXPECT_EQ(settings.size(), 12U);
    for (const Json& setting : settings) {
        EXPECT_THAT(with(setting.key(), 1), ::testing::Not(HasSubstr("unknown key")));
        for (const auto& [bound, beyond] : {std::pair("minimum", -1), std::pair("maximum", 1)}) {
            if (const Json* limit = setting.find(bound)) {
                EXPECT_EQ(with(setting.key(), std::stoll(limit->text())), "no error");
                EXPECT_THAT(with(setting.key(), std::stoll(limit->text()) + beyond), HasSubstr("must be"));
            }
        }
    }
}

TEST(CommandList, FindsNames) {
    const CommandList commands = list_of(
        R"({"name": "jab", "command": "LP"}, {"name": "dash", "command": "F, F"}, {"name": "jab", "command": "MP"})");
    EXPECT_EQ(commands.size(), 2U);
    EXPECT_EQ(commands.find("dash"), 1);
    EXPECT_EQ(commands.find("Dash"), std::nullopt);
    EXPECT_EQ(error_of(commands.set({"jab", "dsah"})), R"(there is no command "dsah"; did you mean "dash"?)");
    CommandSet both = must(commands.set({"jab"})) | CommandSet{1};
    EXPECT_TRUE(both(0) && both(1) && !(both & CommandSet{1})(0));
    both.erase(1);
    EXPECT_FALSE(both(1));
    EXPECT_DEATH(static_cast<void>(commands.name(2)), "no command of this id");
    EXPECT_DEATH(both.insert(max_commands), "no command list has this id");
}

TEST(Language, SidesOfTheScreenIgnoreTheFacing) {
    for (const std::string rule : {"current", "at-input"}) {
        const CommandList commands = list_of(
            R"({"name": "a", "command": "down, Down-Right, @right & !down, P & *B", "facing": ")" + rule + "\"}");
        EXPECT_EQ(play(commands, "facing left; 1 down; 1 down right; 1 right LP"), "2 a;");
        EXPECT_EQ(play(commands, "1 down; 1 down left; 1 left LP"), "");
    }
    EXPECT_THAT(error_of(CommandList::parse(R"({"commands": [{"name": "a", "command": "down-up"}]})")),
                HasSubstr(R"(column 6: expected "left" or "right")"));
}

TEST(CommandFile, TheHashedTextIsPinned) {
    const std::string text = R"({
  "format": "reprise-commands/1",
  "socd": "up",
  "buttons": ["A", "C"],
  "groups": {"X": ["A", "C"], "Y": ["A"]},
  "commands": [
    {"name": "a\"é", "command": "A,\u0009C\n", "clears": true, "priority": -3},
    {"name": "b", "command": "X", "reuses": ["a\"é", "b"]}
  ]
}
)";
    const CommandList list = must(CommandList::parse(text));
    Content content;
    must(list.add_to(content, "moves"));
    EXPECT_EQ(to_json(list.source()), text);
    EXPECT_EQ(content.items()[0].version_1_hash, hash_bytes(text));
}

TEST(CommandFile, ItsFormChangesNoHash) {
    const auto hash_of = [](const std::string& text) {
        Content content;
        must(must(CommandList::parse(text)).add_to(content, "moves"));
        return content.hash();
    };
    const std::uint64_t first = hash_of(
        R"({"groups": {"X": ["LP"], "Y": ["LK"]}, "commands": [{"name": "a", "command": "D, X", "window": 9}]})");
    EXPECT_EQ(first, hash_of(R"({"commands": [{"window": 9.0, "command": "D,X ", "name": "a"}], // A remark.
                                 "groups": {"Y": ["LK"], "X": ["LP"]}})"));
    EXPECT_NE(
        first,
        hash_of(
            R"({"groups": {"X": ["LP"], "Y": ["LK"]}, "commands": [{"name": "a", "command": "D, Y", "window": 9}]})"));
    EXPECT_EQ(
        hash_of("[Command]\nname = \"a\"\ncommand = D, x\ntime = 9\n"),
        hash_of("\xEF\xBB\xBF; A remark.\r\n[command]\r\n\r\ntime=9\r\ncommand=D,x ; Another.\r\nname=\"a\"\r\n"));
}

} // namespace reprise::input::testing::language_test
