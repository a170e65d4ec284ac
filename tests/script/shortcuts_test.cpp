#include "script/program.hpp"
#include "stage.hpp"

// Formulas and the shortcuts of the pulse loop must not be observable. Each random graph is compiled twice, one copy is
// stripped of them, and the two must then play alike.
namespace reprise::script_game::shortcuts_test {

using script::detail::CompiledNode;
using script::detail::Formula;
using script::detail::Shortcut;

/// Numbers at the edges of what a formula takes, and of what an int holds, among small ones.
std::int64_t random_number(RandomGenerator& random) {
    const std::array bits{Formula::factor_bits, 31, Formula::value_bits, 47, 62};
    if (random.below(4) != 0)
        return random.between(-2, 4);
    const std::int64_t size = (std::int64_t{1} << bits[random.below(bits.size())]) + random.between(-1, 1);
    return random.below(2) == 0 ? size : -size;
}

std::string random_sum(RandomGenerator& random, int depth) {
    if (depth == 0 || random.below(4) == 0)
        return random.below(2) == 0 ? std::string(1, "ABC"[random.below(3)]) : std::to_string(random_number(random));
    std::string text = "(" + random_sum(random, depth - 1);
    text.append(" ").append(1, "+-*"[random.below(3)]).append(" ");
    return text.append(random_sum(random, depth - 1)).append(")");
}

std::string random_test(RandomGenerator& random) {
    std::string text = random_sum(random, 2);
    return text.append(random.below(4) == 0 ? " < " : " == ").append(random_sum(random, 1));
}

/// Waits, branches and writes, in and around the states that give them scopes. Links between actions lead forward.
std::string random_graph(RandomGenerator& random) {
    std::string nodes =
        R"({"id": "loop", "type": "Repeat", "every": 2}, {"id": "steps", "type": "Sequence", "steps": 2},
        {"id": "cut", "type": "Switch", "condition": "A == B"}, {"id": "say", "type": "Log", "value": "A"})";
    std::string links =
        "start.Out -> loop.Begin, start.Out -> cut.Begin, loop.OnRepeat -> steps.Begin, steps.OnEnd -> say.In";
    std::vector<std::string> outputs{"loop.OnRepeat", "steps.Step1", "steps.Step2", "cut.WhileTrue", "cut.WhileFalse"};
    std::vector<std::string> state_inputs{"steps.Abort", "cut.Abort", "cut.Begin"};
    const auto link_to = [&](const std::string& input) {
        links.append(",").append(outputs[random.below(outputs.size())]).append(" -> ").append(input);
    };
    for (int index = 0; index < 12; ++index) {
        const std::string id = "n" + std::to_string(index);
        const std::uint64_t kind = random.below(4);
        link_to(id + (kind < 2 ? ".Begin" : ".In"));
        nodes.append(R"(, {"id": ")").append(id);
        if (kind < 2) {
            nodes.append(R"(", "type": "Wait", "ticks": ")").append(random_sum(random, 1));
            outputs.insert(outputs.end(), {id + ".OnEnd", id + ".OnFinished", id + ".OnAborted"});
            outputs.push_back(id + (kind == 0 ? ".OnBegin" : ".While"));
            state_inputs.insert(state_inputs.end(), {id + ".Begin", id + ".Begin", id + ".Abort"});
        } else if (kind == 2) {
            nodes.append(R"(", "type": "Branch", "condition": ")").append(random_test(random));
            outputs.insert(outputs.end(), {id + ".True", id + ".False"});
        } else {
            nodes.append(R"(", "type": "SetVar", "variable": ")").append(1, "ABC"[random.below(3)]);
            nodes.append(R"(", "value": ")").append(random_sum(random, 3));
            outputs.push_back(id + ".Out");
        }
        nodes += "\"}";
    }
    for (int extra = 0; extra < 6; ++extra) {
        link_to(state_inputs[random.below(state_inputs.size())]);
        link_to("say.In");
    }
    return graph(nodes, links,
                 R"({"name": "A", "type": "int", "access": "set"}, {"name": "B", "type": "int", "access": "set"},
        {"name": "C", "type": "int", "access": "set"})");
}

/// Starts the graph, and on every tick gives one of its variables a new value.
struct Shaker {
    Entities entities;
    script::Scripts scripts;
    Random random;
    Local<script::Instance> instance;

    void initialize() const { *instance = scripts.start(entities.create(), main_graph); }
    void run() const {
        const script::Variable<std::int64_t> variable(std::string_view("ABC").substr(random->below(3), 1));
        scripts.set(instance.read(), variable, random_number(*random));
    }
};
REPRISE_SYSTEM(Shaker, entities, scripts, random, instance);

/// The checksum after each tick, the log and the faults of a graph whose nodes `change` has been applied to.
Lines play(std::uint64_t seed, const std::function<void(CompiledNode&)>& change) {
    RandomGenerator random(seed);
    const Content content = content_of({{"main", random_graph(random)}}).value();
    for (const std::unique_ptr<CompiledNode>& node : content[main_graph].program().nodes)
        change(*node);
    World world = World::create(Schedule().add<Shaker, script::System>(), {.seed = seed, .content = content}).value();
    Lines lines;
    for (int tick = 0; tick < 30; ++tick) {
        world.step();
        lines.push_back(std::to_string(world.checksum()));
        append_logs(world, lines);
    }
    for (const Fault& fault : world.faults())
        lines.push_back(fault.message);
    return lines;
}

void strip(CompiledNode& node) {
    node.formula.reset();
    node.shortcut = Shortcut::none;
}

constexpr std::uint64_t seeds = 80;

TEST(Shortcuts, PlayAsTheGeneralPathDoes) {
    std::size_t formulas = 0;
    std::size_t plain_waits = 0;
    const auto count = [&](const CompiledNode& node) {
        formulas += node.formula ? 1 : 0;
        plain_waits += node.shortcut == Shortcut::wait ? 1 : 0;
    };
    for (std::uint64_t seed = 0; seed < seeds; ++seed)
        ASSERT_EQ(play(seed, count), play(seed, strip)) << "seed " << seed;
    EXPECT_GT(formulas, 5 * seeds);
    EXPECT_GT(plain_waits, 2 * seeds);
}

TEST(Shortcuts, AreCaughtWhenTheyAreWrong) {
    const std::vector<void (*)(CompiledNode&)> mistakes{[](CompiledNode& node) {
                                                            if (node.formula && node.formula->terms[1].factor != 0)
                                                                ++node.formula->terms[1].factor;
                                                        },
                                                        [](CompiledNode& node) {
                                                            if (node.formula && node.type == "Wait")
                                                                node.shortcut = Shortcut::wait;
                                                        },
                                                        [](CompiledNode& node) {
                                                            if (node.shortcut == Shortcut::branch)
                                                                std::swap(node.links[0], node.links[1]);
                                                        }};
    for (std::size_t index = 0; index < mistakes.size(); ++index) {
        std::uint64_t seed = 0;
        while (seed < seeds && play(seed, mistakes[index]) == play(seed, strip))
            ++seed;
        EXPECT_LT(seed, seeds) << "mistake " << index;
    }
}

TEST(Shortcuts, EvaluateTheTicksOfAWaitOnceAndOnlyIfItBegins) {
    const std::string big = R"({"name": "Big", "type": "int", "value": 4611686018427387904})";
    const auto overflows = [&](const std::string& ticks, const char* links) {
        Stage stage(graph(R"({"id": "wait", "type": "Wait", "ticks": ")" + ticks + "\"}", links, big));
        return stage.run(1).world.faults().size();
    };
    EXPECT_EQ(overflows("Big * 4", "start.Out -> wait.Begin"), 1U);
    EXPECT_EQ(overflows("Big * 4 + 9", "start.Out -> wait.Begin, start.Out -> wait.Begin"), 1U);
}

} // namespace reprise::script_game::shortcuts_test
