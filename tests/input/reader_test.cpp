#include <functional>

#include <reprise/core/codec.hpp>

#include "input/generator.hpp"
#include "input/support.hpp"
#include "support/allocations.hpp"

namespace reprise::input::testing::reader_test {

constexpr CommandId jab = 0;
constexpr CommandId ball = 1;
const std::string moves = R"(
    {"name": "jab", "command": "LP", "buffer": 5},
    {"name": "ball", "command": "D, DF, F, P", "buffer": 5, "priority": 1, "clears": true},
    {"name": "boom", "command": "@*B[4], F, K"})";
const std::string ball_motion = "1 down; 1 down right; 1 right LP;";

TEST(Reader, TakesTheBestOfWhatIsAllowed) {
    const CommandList commands = list_of(moves);
    Reader reader;
    play(reader, commands, ball_motion);
    EXPECT_TRUE(reader.fired(jab) && reader.fired(ball));
    EXPECT_EQ(reader.best(commands, CommandSet{jab, ball}), ball);
    EXPECT_EQ(reader.take(commands, CommandSet{}), std::nullopt);
    EXPECT_EQ(reader.take(commands, [](CommandId id) { return id != ball; }), jab);
    EXPECT_FALSE(reader.available(commands, jab));
    EXPECT_TRUE(reader.consume(commands, ball));
    EXPECT_FALSE(reader.consume(commands, ball));
}

TEST(Reader, AnUnlistedFacingFromADamagedSaveCountsAsRight) {
    const CommandList commands = list_of(moves);
    Reader reader;
    for (const Pad pad : {keys::down, keys::down_right, keys::right | keys::lp})
        reader.update(commands, pad, static_cast<Facing>(99));
    EXPECT_TRUE(reader.fired(ball));
}

TEST(Reader, ConsumingLateSparesWhatCameAfterTheFiring) {
    const CommandList commands = list_of(moves);
    Reader reader;
    play(reader, commands, ball_motion + "1 down; 1 down right");
    EXPECT_EQ(reader.take(commands), ball);
    EXPECT_FALSE(reader.available(commands, jab));
    EXPECT_FALSE(reader.take_press(keys::lp, 8));
    EXPECT_TRUE(reader.take_press(keys::down, 8));
    EXPECT_EQ(play(reader, commands, "1 right MP"), "0 ball;");
}

TEST(Reader, AnEarlierFiringOutlivesALaterOneThatBeganSoonerUnderTheOtherFacing) {
    const CommandList commands =
        list_of(R"({"name": "x", "command": "F, LP"}, {"name": "y", "command": "LK", "clears": true})",
                R"("defaults": {"buffer": 9},)");
    Reader reader;
    EXPECT_EQ(play(reader, commands, "1 left; 1 LK; 1 right; 1 LP; facing left; 1; 1 LP; 1"), "1 y;3 x;5 x;");
    EXPECT_TRUE(reader.consume(commands, 1));
    EXPECT_TRUE(reader.consume(commands, 0));
    EXPECT_FALSE(reader.consume(commands, 0));
}

TEST(Reader, ClearForgetsFiringsAndMotionsButNotCharges) {
    const CommandList commands = list_of(moves);
    Reader reader;
    play(reader, commands, "1 down LP; 1 down right; 3 left");
    reader.clear();
    EXPECT_EQ(reader.take(commands), std::nullopt);
    EXPECT_EQ(play(reader, commands, "1 left; 1 right MP LK"), "1 boom;");
}

TEST(Reader, WaitingFiringsStayFewThroughALongFreeze) {
    const CommandList commands = list_of(R"({"name": "held", "command": "*D", "grace": 8, "buffer": 600})");
    Reader reader;
    play(reader, commands, "300 down; freeze on; 300 down");
    EXPECT_LE(reader.save(commands).commands[0].firings.size(), 10U);
}

TEST(Reader, LookingForACommandThatTheListLacksDoesNotAllocate) {
    const CommandList list = must(CommandList::parse(R"({"commands": [{"name": "jab", "command": "LP"}]})"));
    const std::size_t before = test_support::allocation_count();
    const std::optional<CommandId> found = list.find("a move that only some characters have");
    EXPECT_EQ(test_support::allocation_count(), before);
    EXPECT_EQ(found, std::nullopt);
}

TEST(Reader, NeitherTicksNorSnapshotsAllocateOnceStarted) {
    const CommandList commands = must(CommandList::load(REPRISE_SOURCE_DIR "/bench/input/bench-64.json"));
    Generator random(1);
    Reader reader;
    Reader snapshot;
    const auto allocations_in_ticks = [&] {
        const std::size_t before = test_support::allocation_count();
        PadRun tick;
        for (int count = 0; count < 2000; ++count) {
            tick = random.next_tick(tick);
            reader.update(commands, tick.pad, tick.facing);
            snapshot = reader;
            reader.take(commands);
        }
        return test_support::allocation_count() - before;
    };
    EXPECT_GT(allocations_in_ticks(), 0U);
    random = Generator(1);
    EXPECT_EQ(allocations_in_ticks(), 0U);
}

TEST(Reader, BelongsToOneList) {
    Reader reader;
    reader.update(list_of(moves), keys::none);
    reader.update(list_of(moves), keys::none);
    EXPECT_DEATH(reader.update(list_of(""), keys::none), "another command list");
    EXPECT_DEATH(static_cast<void>(encode(reader)), "add its CommandList to the content");
}

TEST(SavedReader, SurvivesReorderingAndAddingCommands) {
    const CommandList before = list_of(moves);
    const CommandList after = list_of(R"({"name": "new", "command": "*U[9], LP + LK"},)" + moves);
    Reader reader;
    play(reader, before, "1 down LP; 1 down right; 3 left");
    Reader loaded = must(Reader::load(must(decode<SavedReader>(encode(reader.save(before)))), after));
    EXPECT_EQ(loaded.take(after), after.find("jab"));
    EXPECT_EQ(play(loaded, after, "1 left; 1 right MP LK"), "1 ball;1 boom;");
}

TEST(SavedReader, FindsItsListInTheContent) {
    Content content;
    const CommandList& commands = content[must(content.add("moves.json", list_of(moves)))];
    must(content.add("other.json", list_of("")));
    Reader reader;
    EXPECT_TRUE(must(decode<Reader>(encode(reader))) == reader);
    play(reader, commands, ball_motion);
    const std::string bytes = encode(reader, content);
    EXPECT_TRUE(must(decode<Reader>(bytes, content)) == reader);
    EXPECT_THAT(error_of(decode<Reader>(bytes)), HasSubstr(R"(no command list "moves.json")"));
}

TEST(SavedReader, WhatDoesNotFitIsRefused) {
    const CommandList commands = list_of(moves);
    Reader reader;
    play(reader, commands, ball_motion);
    const auto after = [&](const std::function<void(SavedReader&)>& damage) {
        SavedReader saved = reader.save(commands);
        damage(saved);
        return error_of(Reader::load(saved, commands));
    };
    EXPECT_THAT(after([](auto& it) { it.commands[0].name = "jib"; }), HasSubstr(R"(no command "jib")"));
    EXPECT_THAT(after([](auto& it) { it.commands[0].alternative = 1; }), HasSubstr("alternative 1"));
    EXPECT_THAT(after([](auto& it) { it.commands[1] = it.commands[0]; }), HasSubstr("repeated"));
    EXPECT_THAT(after([](auto& it) { it.commands[1].steps[0].step = 4; }), HasSubstr("after step 4 of 4"));
    EXPECT_THAT(after([](auto& it) { it.commands[1].steps[0].ticks_ago = 9; }), HasSubstr("outside its windows"));
    EXPECT_THAT(after([](auto& it) { it.commands[0].firings[0].age = 5; }), HasSubstr("outside its buffer"));
    EXPECT_THAT(after([](auto& it) { it.commands[0].firings.resize(2); }), HasSubstr("out of order"));
    EXPECT_THAT(after([](auto& it) { it.commands[0].firings.resize(99); }), HasSubstr("too many"));
    EXPECT_THAT(after([](auto& it) { it.holds[0].keys = "LP"; }), HasSubstr("cannot have a charge"));
    EXPECT_THAT(after([](auto& it) { it.controller = {}; }), HasSubstr("no history"));
    EXPECT_THAT(after([](auto& it) { it.quiet_ticks = 5000; }), HasSubstr("damaged"));
}

TEST(Explain, GivesTheCause) {
    const auto why = [](const std::string& settings, const std::string& lines) {
        const CommandList commands = list_of(R"({"name": "x", )" + settings + "}");
        return explain(commands, trace_of(commands, lines), 0);
    };
    const std::string motion = R"("command": "D, DF, F, LP")";
    EXPECT_THAT(why(motion, "1 down; 20 down right; 1 right; 1 down; 11 down right; 1 right"),
                HasSubstr("tick 34: step 3, F, came 11 ticks after DF; its window is 8"));
    EXPECT_THAT(why(motion, "1 down; 1 down right"), HasSubstr("step 3, F, never came after DF (last on tick 1)"));
    EXPECT_THAT(why(motion, "1 down; 1 down left; 1 left LP"), HasSubstr("step 2, DF, never came"));
    EXPECT_THAT(why(motion, "1 down; 1 down right; 1 right; facing left; 1 LP"), HasSubstr("while facing left"));
    EXPECT_THAT(why(motion + R"(, "time": 1)", ball_motion), HasSubstr("2 ticks after the first step"));
    EXPECT_THAT(why(motion, ball_motion), HasSubstr("fired on tick 2\n"));
    EXPECT_THAT(why(motion, ""), HasSubstr("no ticks"));
    EXPECT_THAT(why(R"("command": "D, >LP")", "1 down; 1; 1 LP"), HasSubstr("a key changed on tick 1"));
    EXPECT_THAT(why(R"("command": "LP, D")", "1 down LP"), HasSubstr("on the same tick as LP"));
    EXPECT_THAT(why(R"("command": "*B[45], F")", "44 left; 1 right"), HasSubstr("hold of left was 44 ticks"));
    EXPECT_THAT(why(R"("command": "*D")", "25 down"), HasSubstr("18, 19 and 5 more"));
}

} // namespace reprise::input::testing::reader_test
