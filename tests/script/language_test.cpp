#include "core/internal/json_output.hpp"
#include "stage.hpp"

namespace reprise::script_game::language_test {

std::string log_of(const std::string& expression) {
    return graph(R"({"id": "say", "type": "Log", "value": )" + json_quote(expression) + "}", "start.Out -> say.In",
                 R"({"name": "Ammo", "type": "int", "value": 6}, {"name": "Aim", "type": "vec2", "value": [3, 4]},
                    {"name": "Name", "type": "string", "value": "it's"}, {"name": "Twin", "type": "int", "ref": "Ammo"},
                    {"name": "X", "type": "float", "field": "Body.position.x"})");
}

std::string errors_of(const std::string& main, FileList files = {}) {
    files.insert(files.begin(), {"main", main});
    const Result<Content> content = content_of(files);
    return content ? "no error" : content.error().text();
}

TEST(Expressions, GiveTheirValues) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"10 - 3 - 2 * 2", "3"},
        {"-7 / 2", "-3"},
        {"-7 % 2", "-1"},
        {"7 / 2.0", "3.5"},
        {"1 -1", "0"},
        {"20 - (Ammo - 1) * 3 - 2 * Twin", "-7"},
        {"Ammo + Twin + Ammo", "18"},
        {"Ammo * Twin - 0 * Ammo", "36"},
        {"Ammo + 6 == Twin * 2", "true"},
        {"Ammo == 7", "false"},
        {"(Ammo == 7) == false", "true"},
        {"1 < 2 == true", "true"},
        {"true or 1 / 0 == 0", "true"},
        {"false and 1 / 0 == 0", "false"},
        {"!(Ammo != 6) ? 1 : 0.5", "1"},
        {"false ? 0.5 : false ? 2 : 3", "3"},
        {"0.1", "0.1"},
        {"length(Aim)", "5"},
        {"2 * Aim - Aim / 2", "(4.5, 6)"},
        {"dot(Aim, vec2(1, 0)) + -Aim.y", "-1"},
        {"normalize(vec3(0, 0, 2))", "(0, 0, 1)"},
        {"lerp(Aim, Aim * 3, 0.5).x", "6"},
        {"clamp(9, 0, 2.5)", "2.5"},
        {"vec3(round(-2.5), round(-0.49), round(0.5))", "(-3, 0, 1)"},
        {"floor(-1.5) + round(2.5) + floor(7) / 2", "4"},
        {"sqrt(16) + cos(0) + sin(0) + atan2(0, 1)", "5"},
        {"min(Twin, 2) + max(1, abs(-3))", "5"},
        {R"(Name == 'it\'s')", "true"},
        {"half(Ammo) + count() + count()", "6"},
        {"self.Health.current + X", "100"},
        {"self.Health && !self.Hitbox && alive(self) && self != null", "true"},
        {"random(4, 4) + floor(random())", "4"}};
    for (const auto& [expression, value] : cases) {
        Stage stage(log_of(expression));
        EXPECT_EQ(stage.run(1).logged(), Lines{"1 " + value}) << expression;
        EXPECT_EQ(stage.faults(), "") << expression;
    }
}

TEST(Expressions, GiveZeroAndAFaultWhenThereIsNoValue) {
    Stage stage(log_of("5 / (Ammo - 6) + null.Health.current"));
    EXPECT_EQ(stage.run(1).logged(), Lines{"1 0"});
    EXPECT_TRUE(mentions(stage.faults(), R"(main on entity 0v1, node "say": division by zero)"));
    EXPECT_TRUE(mentions(stage.faults(), "entity null has no Health"));
}

TEST(Expressions, NameTheColumnOfAnError) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"1 + Amo", R"(node "say": "value", column 5: there is no variable "Amo"; did you mean "Ammo"?)"},
        {"Ammo + true", "column 6: + does not work on int and bool"},
        {"Ammo = 1", R"(column 6: expected an operator, but found "="; == compares)"},
        {"Ammo – 1", R"(column 6: expected an operator, but found "–")"},
        {"(1", R"x(column 3: expected ")", but found the end)x"},
        {"lenght(Aim)", R"(did you mean "length"?)"},
        {"length(1)", "length takes (vec2) or (vec3), not (int)"},
        {"Aim.z", R"(column 5: vec2 has no field "z")"},
        {"self.Health.curent", R"(column 13: Health has no field "curent"; did you mean "current"?)"},
        {"self.Hitbox.height == 'lo'", R"(Height has no value "lo")"},
        {"'open", "column 1: this text has no closing quote"},
        {"99999999999999999999", "does not fit an int"},
        {std::string(40, '(') + "1" + std::string(40, ')'), "nests at most 32 deep"}};
    for (const auto& [expression, error] : cases)
        EXPECT_TRUE(mentions(errors_of(log_of(expression)), error));
}

TEST(Loading, ReportsEveryError) {
    const std::string errors = errors_of(graph(
        R"({"id": "a", "type": "Wiat"}, {"id": "b", "type": "Wait", "tick": 1}, {"id": "b", "type": "Exit"},
           {"id": "set", "type": "SetVar", "variable": "Empty", "value": true},
           {"id": "loop", "type": "Log", "value": 1}, {"id": "poll", "type": "Switch", "condition": "count() > 1"},
           {"id": "over", "type": "Override", "variable": "Life", "value": 1},
           {"id": "box", "type": "HoldComponent", "component": "Hitbox", "fields": {"damage": 70000}},
           {"id": "m", "type": "StateMachine", "initial": "Idel"}, {"id": "idle", "type": "StateMachineState", "name": "Idle"},
           {"id": "go", "type": "StateMachineTransition", "to": "Run"})",
        "start.Out -> b.Begn, strat.Out -> b.Begin, set.Out -> loop.In, loop.Out -> set.In, m.States -> idle.In",
        R"x({"name": "Empty", "type": "bool", "expression": "Full"}, {"name": "Full", "type": "bool", "expression": "!Empty"},
           {"name": "Luck", "type": "fixed", "expression": "random()"}, {"name": "Me", "type": "int", "ref": "Me"},
           {"name": "Life", "type": "int", "field": "Health.current"}, {"name": "Y", "type": "int", "field": "Body.position.y"})x"));
    for (const char* expected :
         {R"(main:4:)", R"(there is no type of node "Wiat"; did you mean "Wait"?)", R"(did you mean "ticks"?)",
          "another node has this id", R"(variable "Empty" is read-only)", "count changes the world",
          "random changes the world", "cannot be overridden", "70000 does not fit Hitbox.damage",
          R"(no state named "Idel"; did you mean "Idle"?)", R"(no machine has a state "Run")",
          R"(has no input "Begn"; did you mean "Begin"?)", R"(did you mean "start"?)",
          "cycle with no state in it: set -> loop -> set", "depends on itself", "its references form a cycle",
          "it is int, but Body.position.y is fixed"})
        EXPECT_TRUE(mentions(errors, expected));
}

std::string including(const std::string& path, const std::string& more = {}) {
    return graph(R"({"id": "sub", "type": "Subgraph", "graph": ")" + path + '"' + more + "}", "");
}

TEST(Loading, ReportsAMisspeltTypeOfVariableOnce) {
    const std::string errors = errors_of(graph(R"({"id": "say", "type": "Log", "value": "!Armed"})", "",
                                               R"({"name": "Armed", "type": "bol", "value": true})"));
    EXPECT_TRUE(mentions(errors, R"(did you mean "bool")"));
    EXPECT_EQ(errors.find('\n'), std::string::npos) << errors;
}

TEST(Loading, RefusesBadSubgraphs) {
    EXPECT_TRUE(mentions(errors_of(including("absent")), "absent: there is no such file"));
    EXPECT_TRUE(mentions(errors_of(including("a/../../up")), "is outside the content folder"));
    EXPECT_TRUE(mentions(errors_of(including("/root")), "is outside the content folder"));
    EXPECT_TRUE(
        mentions(errors_of(including("in/a"), {{"in/a", including("../main")}}), R"("main" -> "in/a" -> "main")"));
    EXPECT_TRUE(mentions(errors_of(including("a", R"(, "bind": {"Own": 1})"),
                                   {{"a", graph("", "", R"({"name": "Own", "type": "int"})")}}),
                         "is private, so it cannot be bound"));
}

TEST(Loading, RefusesWhatGrowsPastTheLimits) {
    FileList chain;
    FileList doubling;
    std::string variables = R"({"name": "v0", "type": "int"})";
    for (int level = 0; level < 40; ++level) {
        const std::string name = std::to_string(level);
        const std::string next = std::to_string(level + 1);
        const std::string node = R"(", "type": "Subgraph", "graph": ")" + next + "\"}";
        chain.emplace_back(name, including(next));
        doubling.emplace_back(
            name,
            graph(level > 14 ? "" : std::string(R"({"id": "a)").append(node).append(R"(, {"id": "b)").append(node),
                  ""));
        variables.append(R"(, {"name": "v)").append(next).append(R"(", "type": "int", "expression": "v)");
        variables.append(name).append(" + v").append(name).append("\"}");
    }
    EXPECT_TRUE(mentions(errors_of(including("0"), chain), "subgraphs nest at most 32 deep"));
    EXPECT_TRUE(mentions(errors_of(including("0"), doubling), "more than 4096 nodes"));
    EXPECT_TRUE(mentions(errors_of(graph("", "", variables)), "more than 4096 operations"));
}

TEST(Loading, HashesNeitherLayoutNorComments) {
    const auto hash_of = [](const std::string& text) { return content_of({{"main", text}}).value().hash(); };
    EXPECT_EQ(hash_of(R"({"nodes": []})"), hash_of(R"({"nodes":[], /* moved */ "layout": {"a": [1, 2]}})"));
    EXPECT_NE(hash_of(R"({"nodes": []})"), hash_of(graph("", "")));
}

TEST(Catalogue, ChecksGraphsWithoutTheGame) {
    const std::string text = script::Library::catalogue_json(content_of({{"main", graph("", "")}}).value());
    EXPECT_EQ(detail::JsonOutput::parse(text)["nodes"]["Probe"]["properties"][0].dump(),
              R"({"name":"beats","type":"int","required":false,"help":"How many."})");
    Content content;
    ASSERT_TRUE(script::Library::from_json(Json::parse(text).value()).value().add_to(content));
    const script::Files files = script::Files::in_memory(
        {{"good", graph(R"x({"id": "p", "type": "Probe", "beats": "floor(half(self.Body.position.x))"},
                            {"id": "s", "type": "Spawn", "template": "thing"})x",
                        "p.OnBeat -> s.Begin")},
         {"thing", R"({"components": {"Hitbox": {"height": "low"}}})"},
         {"bad", graph(R"({"id": "p", "type": "Probe", "beats": true})", "")}});
    const Result<Ref<script::Graph>> good = script::Graph::add_to(content, files, "good");
    EXPECT_TRUE(good) << good.error().text();
    EXPECT_TRUE(
        mentions(script::Graph::add_to(content, files, "bad").error().text(), "expected int, but this is bool"));
    EXPECT_FALSE(World::create(Schedule().add<script::System>(), {.content = content}));
}

} // namespace reprise::script_game::language_test
