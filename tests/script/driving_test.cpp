#include <reprise/core/files.hpp>

#include "fsm/test_match.hpp"
#include "script/internal/inspect.hpp"
#include "stage.hpp"
#include "support/temporary_folder.hpp"

namespace reprise::script_game::driving_test {

TEST(Freeze, StopsTheClockOfItsOwnOrAnotherEntityFromTheNextTick) {
    Stage stage(graph(R"({"id": "stop", "type": "Freeze", "ticks": 3}, {"id": "wait", "type": "Wait", "ticks": 2},
                         {"id": "go", "type": "Entry", "name": "Go"},
                         {"id": "stun", "type": "Freeze", "ticks": 2, "entity": "Other"})" +
                          logs({"now", "later"}),
                      "start.Out -> stop.In, stop.Out -> now.In, now.Out -> wait.Begin, wait.OnFinished -> later.In,"
                      "go.Out -> stun.In",
                      R"({"name": "Other", "type": "entity", "access": "set"})"));
    EXPECT_EQ(stage.run(7).logged(), (Lines{"1 now", "6 later"}));

    Entity other;
    stage.tick([&](Controls& controls) {
        other = controls.entities.create(Body{});
        controls.scripts.set(stage.instance, script::Variable<Entity>("Other"), other);
        controls.scripts.pulse(stage.instance, "Go");
    });
    EXPECT_FALSE(stage.world.entities().frozen(stage.hero));
    EXPECT_TRUE(stage.run(1).world.entities().frozen(other));
    EXPECT_FALSE(stage.run(1).world.entities().frozen(other));
    EXPECT_EQ(stage.faults(), "");
}

TEST(Spawn, GivesATemplatesComponentsGraphsAndView) {
    Stage stage(
        graph(R"({"id": "unused", "type": "SpawnDetached", "template": "ball"})", ""),
        {{"ball", R"({"components": {"Body": {"velocity": [6, 0]}}, "graphs": ["fly"], "view": "Body"})"},
         {"fly", graph(R"({"id": "say", "type": "Log", "value": "self.Body.velocity"})", "start.Out -> say.In")}});
    Entity ball;
    stage.tick([&](Controls& controls) { ball = controls.scripts.spawn(Ref<script::Template>("ball"), 7); });
    EXPECT_EQ(stage.logged(), Lines{"1 (6, 0)"});
    const std::span<const ViewEvent> views = stage.world.poll_views();
    ASSERT_EQ(views.size(), 1U);
    EXPECT_EQ(views[0].entity, ball);
    EXPECT_TRUE(views[0].key.is<Body>());
    EXPECT_EQ(views[0].key.key, 7U);
    EXPECT_EQ(stage.faults(), "");

    stage.tick([&](Controls& controls) { ball = controls.scripts.spawn(Ref<script::Template>("bell")); });
    EXPECT_FALSE(ball);
    EXPECT_TRUE(mentions(stage.faults(), "template"));
}

TEST(Files, ASubgraphMayBeALinkWithinTheFolderButNotOutOfIt) {
    const test_support::TemporaryFolder folder;
    std::filesystem::create_directory(folder / "content");
    must(write_file(folder / "content/main", graph(R"({"id": "sub", "type": "Subgraph", "graph": "link"})", "")));
    const auto load_through = [&](std::string_view target) {
        must(write_file(folder / target, graph("", "")));
        std::error_code failure;
        std::filesystem::remove(folder / "content/link");
        std::filesystem::create_symlink(folder / target, folder / "content/link", failure);
        Content content;
        const auto added = script::Graph::add_to(content, script::Files::in_folder(folder / "content"), "main");
        return failure ? "no links" : added ? "loaded" : added.error().text();
    };
    const std::string inside = load_through("content/child");
    if (inside == "no links")
        GTEST_SKIP() << "this system makes no symbolic links";
    EXPECT_EQ(inside, "loaded");
    EXPECT_TRUE(mentions(load_through("outside"), "a link leads out of the content folder"));
    EXPECT_TRUE(mentions(load_through("content-beside"), "a link leads out of the content folder"));
}

struct Brittle {
    void begin(script::Node&) const { throw std::runtime_error("in begin"); }
    void update(script::Node& node) const {
        node.finish();
        throw 1;
    }
    void end(script::Node&) const { throw std::runtime_error("in end"); }
};
REPRISE_FIELDS(Brittle);

struct Starter {
    Entities entities;
    script::Scripts scripts;
};
REPRISE_BUNDLE(Starter, entities, scripts);

TEST(GameNodes, AnExceptionIsAFaultAndTheGraphGoesOn) {
    script::Library library;
    library.state<Brittle>({});
    library.action("Trip", {},
                   [](script::Node&, const script::NoProperties&) { throw std::runtime_error("in action"); });
    library.function("stumble", "", []() -> int { throw std::runtime_error("in function"); });
    const std::string text = graph(R"x({"id": "trip", "type": "Trip"}, {"id": "state", "type": "Brittle"},
                                       {"id": "say", "type": "Log", "value": "stumble() + 1"})x",
                                   "start.Out -> trip.In, trip.Out -> state.Begin, state.OnFinished -> say.In");
    Content content;
    must(library.add_to(content));
    must(script::Graph::add_to(content, script::Files::in_memory({{"main", text}}), "main"));
    test_support::TestMatch<Starter, script::System> match(content);
    match.step([](const Starter& starter) { starter.scripts.start(starter.entities.create(), main_graph); });
    match.step();

    Lines lines;
    match.world.confirm(match.world.tick());
    append_logs(match.world, lines);
    EXPECT_EQ(lines, Lines{"1 1"});
    EXPECT_EQ(match.world.faults().size(), 5U) << match.faults();
    for (const char* place : {"in action", "in begin", "in end", "in function"})
        EXPECT_TRUE(mentions(match.faults(), place));
}

TEST(Inspection, KeepsTheVariablesOfASubgraphFromTheGame) {
    const std::string force = R"({"name": "Force", "type": "int", "access": "getset"})";
    const Content content =
        content_of({{"main", graph(R"({"id": "push", "type": "Subgraph", "graph": "child"})", "", force)},
                    {"child", graph("", "", force)}})
            .value();
    const auto describe = [&](std::string_view name) {
        return script::detail::describe_variable(content[main_graph], name);
    };
    EXPECT_EQ(describe("Force").value().write_refusal, "");
    EXPECT_FALSE(describe("push/Force").value().is_own);
    EXPECT_EQ(describe("push/Force").value().read_refusal, R"(variable "push/Force" is private)");
    EXPECT_FALSE(describe("Farce"));
}

} // namespace reprise::script_game::driving_test
