#include "stage.hpp"

namespace reprise::script_game::limits_test {

/// Gold is too large for a `fixed`.
Stage logging(const std::string& expression) {
    return Stage(graph(R"({"id": "say", "type": "Log", "value": )" + json_quote(expression) + "}",
                       "start.Out -> say.In",
                       R"({"name": "Gold", "type": "int", "value": 2500000000},
                          {"name": "Far", "type": "fixed", "value": 2000000000})"));
}

TEST(Overflow, TheRightValueIsGivenWhereverItFits) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"Gold > 0.5 && Gold >= 0.5 && 0.5 < Gold && -Gold <= -Far && Gold != 0.5", "true"},
        {"4294967296 == 0.0", "false"},
        {"Gold * 0.5", "1250000000"},
        {"-0.25 * Gold", "-625000000"},
        {"Gold * vec2(0.5, -0.25)", "(1250000000, -625000000)"},
        {"Gold - Far", "500000000"},
        {"-Far + Gold", "500000000"},
        {"Gold / -2.5", "-1000000000"},
        {"Far / (Gold + 1500000000)", "0.5"},
        {"(Gold + 1) % 1.5", "0.5"},
        {"-Far % Gold", "-2000000000"},
        {"min(Gold, 0.5) + max(-Gold, 1.5) + clamp(Gold, 0, 2.5)", "4.5"},
        {"sqrt(50000 * 50000)", "50000"},
        {"lerp(Gold, -Gold, 0.25)", "1250000000"},
        {"lerp(-Far, Far, 0.75)", "1000000000"},
        {"round(2147483647.75)", "2147483648"},
        {"Gold * 65535 * 1000", "163837500000000000"}};
    for (const auto& [expression, value] : cases) {
        Stage stage = logging(expression);
        EXPECT_EQ(stage.run(1).logged(), Lines{"1 " + value}) << expression;
        EXPECT_EQ(stage.faults(), "") << expression;
    }
}

TEST(Overflow, ElsewhereItIsAFaultThatNamesTheNode) {
    const std::vector<std::array<std::string, 3>> cases{
        {"Gold * 4611686018427387904", "0", "a product"},
        {"9223372036854775807 + 1", "-9223372036854775808", "a sum"},
        {"-9223372036854775808 - Gold", "9223372034354775808", "a difference"},
        {"-9223372036854775808 / -1", "-9223372036854775808", "a change of sign"},
        {"abs(-9223372036854775808)", "-9223372036854775808", "a change of sign"},
        {"Far + Far", "-294967296", "a sum"},
        {"Far * 2", "-294967296", "a Fixed product"},
        {"Far / 0.5", "-294967296", "a Fixed quotient"},
        {"Gold + 0.5", "-1794967295.5", "a conversion from int to fixed"},
        {"true ? Gold : 0.5", "-1794967296", "a conversion from int to fixed"},
        {"dot(vec2(33000, 33000), vec2(33000, 33000))", "-2116967296", "a dot product"},
        {"length(vec2(Far, Far))", "2147483647.9999999998", "length"}};
    for (const auto& [expression, value, operation] : cases) {
        Stage stage = logging(expression);
        EXPECT_EQ(stage.run(1).logged(), Lines{"1 " + value}) << expression;
        EXPECT_EQ(stage.faults(), R"(main on entity 0v1, node "say": )" + operation + " overflowed\n") << expression;
    }
}

TEST(Overflow, ACounterAnOverrideAndANarrowFieldAreChecked) {
    Stage stage(graph(R"({"id": "count", "type": "SetVar", "variable": "Count", "value": "Count + 1"},
                         {"id": "hurt", "type": "SetVar", "variable": "Life", "value": "Count - 1"},
                         {"id": "boost", "type": "Override", "variable": "Speed", "mode": "multiply", "value": 4},
                         {"id": "say", "type": "Log", "value": "Speed"})",
                      "start.Out -> hurt.In, start.Out -> count.In, start.Out -> boost.Begin, start.Out -> say.In",
                      R"({"name": "Count", "type": "int", "value": 9223372036854775807},
                         {"name": "Life", "type": "int", "field": "Health.current"},
                         {"name": "Speed", "type": "fixed", "value": 1000000000})"));
    stage.run(1);
    for (const char* fault : {R"("count": a sum overflowed)", R"("hurt": Health.current overflowed: it cannot hold)",
                              R"("say": a Fixed product overflowed)"})
        EXPECT_TRUE(mentions(stage.faults(), fault));
}

TEST(Strings, HoldUpTo255BytesInEveryKindOfVariableAndRewind) {
    const std::string first(255, 'a');
    const std::string second(80, 'b');
    Stage stage(graph(R"({"id": "mask", "type": "Override", "variable": "Own", "value": "Shared"},
                         {"id": "wait", "type": "Wait", "ticks": 2},
                         {"id": "say", "type": "Log", "value": "Own"})",
                      "start.Out -> say.In, start.Out -> wait.Begin, wait.While -> mask.Begin, start.Out -> say.In",
                      R"({"name": "Own", "type": "string", "access": "getset", "value": ")" + first + R"("},
                         {"name": "Shared", "type": "string", "access": "getset", "scope": "entity", "value": ")" +
                          second + "\"}"));
    const auto set_both = [&](const std::string& text) {
        stage.tick([&](Controls& controls) {
            for (const char* name : {"Own", "Shared"})
                EXPECT_TRUE(controls.scripts.set(stage.instance, script::Variable<std::string_view>(name), text));
        });
    };
    stage.run(3);
    const std::uint64_t checksum = stage.world.checksum();
    for (const std::string& text : {std::string("short"), std::string(200, 'c'), second, std::string(79, 'd')}) {
        set_both(text);
        EXPECT_EQ(stage.get<std::string_view>("Own"), text);
        EXPECT_EQ(stage.get<std::string_view>("Shared"), text);
    }
    ASSERT_TRUE(stage.world.rewind(4));
    EXPECT_EQ(stage.world.checksum(), checksum);
    EXPECT_EQ(stage.get<std::string_view>("Own"), first);
    EXPECT_EQ(stage.logged(), (Lines{"1 " + first, "1 " + second}));
    EXPECT_EQ(stage.faults(), "");
}

TEST(Spawning, AGraphThatSpawnsTwoOfItselfIsStopped) {
    const std::string spawn = R"("type": "SpawnDetached", "template": "cell"})";
    const Content content = Stage::prepared(
        graph(R"({"id": "a", )" + spawn + R"(, {"id": "b", )" + spawn, "start.Out -> a.In, start.Out -> b.In"),
        {{"cell", R"({"components": {}, "graphs": ["main"]})"}});
    World world =
        World::create(Schedule().add<test_support::Scripted<Controls>, script::System>(), {.content = content}).value();
    auto& next = *content.only<test_support::Script<Controls>>()->next;
    next = [&](Controls& controls) {
        if (world.tick() == 0)
            controls.scripts.start(controls.entities.create(), main_graph);
    };
    while (world.tick() < 22)
        world.step();
    next = nullptr;
    std::size_t entities = 0;
    world.each<>([&](Entity) { ++entities; });
    EXPECT_EQ(entities, 262'144U);
    EXPECT_TRUE(mentions(world.faults().back().message, "262144 entities have graphs already"));
}

TEST(Loading, OnlyTheFirstHundredMisspeltLinksGetASuggestion) {
    std::string links = "strat.Out -> say.In";
    for (int count = 1; count < 3000; ++count)
        links += ", strat.Out -> say" + std::to_string(count) + ".In";
    const Error errors = content_of({{"main", graph(R"({"id": "say", "type": "Log", "value": 1})", links)}}).error();
    EXPECT_EQ(errors.diagnostics.size(), 5999U);
    const auto suggests = [](const Diagnostic& error) {
        return error.message.find("did you mean") != std::string::npos;
    };
    EXPECT_EQ(std::count_if(errors.diagnostics.begin(), errors.diagnostics.end(), suggests), 100);
}

} // namespace reprise::script_game::limits_test
