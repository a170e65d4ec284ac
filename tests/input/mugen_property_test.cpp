#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "input/generator.hpp"
#include "input/support.hpp"

// Compares the reader with a slow model of the rules in docs/mugen.md. The model knows commands as data, and shares
// neither the translation nor the matcher.
namespace reprise::input::testing::mugen_property_test {

struct Key {
    std::string name;
    /// For a player who faces right.
    Pad pad;
    bool is_direction = true;
};

struct Symbol {
    Key key;
    bool held = false;
    bool released = false;
    bool four_way = false;
    bool strict = false;
};

struct Move {
    std::string name;
    std::vector<Symbol> steps;
    int time = 0;
    int step_time = 0;
    bool shared = true;
    /// The tick of each step that is waiting for the next.
    std::vector<std::optional<int>> done;
    int started = 0;

    void restart() { done.assign(steps.size(), std::nullopt); }
};

bool is_true(const Symbol& symbol, Pad before, Pad now) {
    const Pad key = symbol.key.pad;
    const Pad mask = symbol.key.is_direction ? keys::directions : key;
    before &= mask;
    now &= mask;
    const auto is_on = [&](Pad pad) { return symbol.four_way ? pad.all(key) : pad == key; };
    if (symbol.held)
        return is_on(now);
    if (!symbol.released)
        return before != now && is_on(now);
    const bool left_a_diagonal = key != keys::none && before.all(key) && now != key && !now.any(before & ~key);
    return before != now && (is_on(before) || left_a_diagonal);
}

bool changes_another_key(const Symbol& symbol, Pad before, Pad now) {
    const Pad pressed = symbol.released ? keys::none : symbol.key.pad;
    const Pad released = symbol.released ? symbol.key.pad : keys::none;
    const Pad from = before & keys::directions;
    const Pad to = now & keys::directions;
    return (now & ~before & ~pressed).any(keys::buttons) || (before & ~now & ~released).any(keys::buttons) ||
           (from != to && ((to != keys::none && to != pressed) || (from != keys::none && from != released)));
}

bool may_share(const Symbol& first, const Symbol& second) {
    if (!first.key.is_direction || second.held || first.key.name == second.key.name)
        return false;
    return second.key.is_direction ? first.released && !second.released : first.released || !second.released;
}

bool advance(Move& move, int tick, Pad before, Pad now) {
    const std::vector<std::optional<int>> old = move.done;
    for (std::size_t index = 0; index < move.steps.size(); ++index) {
        const Symbol& step = move.steps[index];
        const bool happens = is_true(step, before, now);
        if (index > 0) {
            const std::optional<int> from =
                may_share(move.steps[index - 1], step) ? move.done[index - 1] : old[index - 1];
            if (!from || tick - *from > move.step_time)
                continue;
            const bool is_spoilt = step.strict && changes_another_key(step, before, now);
            const bool is_interrupted = step.strict && before != now && *from != tick;
            if (((happens && !is_spoilt) || is_interrupted) && move.done[index - 1] == from)
                move.done[index - 1].reset();
            if (is_spoilt)
                continue;
        }
        if (happens)
            move.done[index] = tick;
        if (happens && index == 0)
            move.started = tick;
    }
    const bool fires = move.done.back().has_value();
    if (fires || tick - move.started >= move.time)
        move.restart();
    return fires;
}

/// Adds the move's section to `text`.
Move random_move(Generator& random, std::string& text) {
    const std::array<Key, 8> all_keys{{{"D", keys::down},
                                       {"F", keys::right},
                                       {"B", keys::left},
                                       {"U", keys::up},
                                       {"DF", keys::down_right},
                                       {"N", keys::none},
                                       {"x", keys::lp, false},
                                       {"y", keys::mp, false}}};
    Move move{"c" + std::to_string(random.below(4))};
    std::string command;
    for (int count = 1 + random.below(4); count > 0; --count) {
        const auto key = static_cast<std::size_t>(random.below(8));
        Symbol symbol{all_keys[key], random.one_in(6)};
        symbol.released = !symbol.held && random.one_in(3);
        symbol.four_way = key < 4 && random.one_in(2);
        symbol.strict = !move.steps.empty() && random.one_in(5);
        command.append(command.empty() ? "" : ", ").append(symbol.strict ? ">" : "").append(symbol.held ? "/" : "");
        command.append(symbol.released ? "~" : "").append(symbol.four_way ? "$" : "").append(symbol.key.name);
        move.steps.push_back(symbol);
    }
    move.time = random.below(20);
    move.step_time = 1 + random.below(20);
    move.shared = !random.one_in(3);
    move.restart();
    text += "[Command]\nautogreater = 0\nname = " + move.name + "\ncommand = " + command +
            "\ntime = " + std::to_string(move.time) + "\nsteptime = " + std::to_string(move.step_time) +
            "\nbuffer.shared = " + (move.shared ? "1\n" : "0\n");
    return move;
}

TEST(MugenProperty, TheReaderItsSavesAndExplainAgreeWithTheModel) {
    std::size_t firings = 0;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        Generator random(seed);
        std::string text;
        std::vector<Move> moves(6);
        for (Move& move : moves)
            move = random_move(random, text);
        SCOPED_TRACE(text);
        const CommandList commands = must(CommandList::parse(to_json(must(parse_mugen(text)))));
        const Facing facing = random.one_in(2) ? Facing::left : Facing::right;
        Reader reader;
        std::vector<PadRun> trace;
        std::set<std::string> ever;
        PadRun run{1};
        Pad before;
        for (int tick = 0; tick < 100; ++tick) {
            run = random.next_tick(run);
            run.facing = facing;
            trace.push_back(run);
            reader.update(commands, run.pad, facing, run.frozen);
            const Pad held = reader.controller().now().held();
            const Pad now = facing == Facing::left ? held.mirrored() : held;
            std::set<std::string> expected;
            for (Move& move : moves)
                if (advance(move, tick, before, now))
                    expected.insert(move.name);
            for (Move& move : moves)
                if (move.shared && expected.contains(move.name))
                    move.restart();
            before = now;

            std::set<std::string> fired;
            reader.for_each_fired([&](CommandId id) { fired.insert(commands.name(id)); });
            ASSERT_EQ(fired, expected) << "seed " << seed << ", tick " << tick;
            ASSERT_TRUE(must(Reader::load(reader.save(commands), commands)) == reader) << "tick " << tick;
            firings += fired.size();
            ever.merge(fired);
        }
        for (CommandId id = 0; id < static_cast<CommandId>(commands.size()); ++id)
            ASSERT_EQ(explain(commands, trace, id).starts_with(commands.name(id) + " fired"),
                      ever.contains(commands.name(id)));
    }
    EXPECT_GT(firings, 3000U);
}

} // namespace reprise::input::testing::mugen_property_test
