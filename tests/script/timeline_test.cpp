#include "stage.hpp"

namespace reprise::script_game::timeline_test {

const std::string variables = R"({"name": "Frame", "type": "int", "access": "get"},
                                 {"name": "Held", "type": "bool", "access": "getset", "value": true},
                                 {"name": "Goal", "type": "int", "access": "getset"})";

/// A graph that begins the timeline `move`, which has these properties. The entry `Seek` is there to be linked.
std::string timeline(const std::string& properties, const std::string& links = {}) {
    return graph(R"({"id": "seek", "type": "Entry", "name": "Seek"},
                    {"id": "move", "type": "Timeline", "variable": "Frame", )" +
                     properties + "}" + logs({"a", "b", "end"}),
                 "start.Out -> move.Begin, move.OnFinished -> end.In" + links, variables);
}

/// The damage of each of the hero's children.
std::string damages(const Stage& stage) {
    std::string text;
    for (const Entity child : stage.world.entities().children(stage.hero))
        text += std::to_string(stage.world.find<Hitbox>(child)->damage);
    return text.empty() ? "." : text;
}

std::string frames(Stage& stage, int ticks) {
    std::string text;
    while (ticks-- > 0)
        text += std::to_string(stage.run(1).get<int>("Frame"));
    return text;
}

void seek(Stage& stage, int frame) {
    stage.tick([&](Controls& controls) {
        controls.scripts.set(stage.instance, script::Variable<int>("Goal"), frame);
        controls.scripts.pulse(stage.instance, "Seek");
    });
}

const std::string two_attached = R"("ticks": 7, "windows": [{"from": 1, "to": 3, "attach": {"Hitbox": {"damage": 1}}},
                                                            {"from": 2, "to": 5, "attach": {"Hitbox": {"damage": 2}}}])";

TEST(Timeline, AttachesAnEntityForEachOpenWindow) {
    Stage stage(timeline(two_attached));
    Lines seen;
    for (int tick = 0; tick < 7; ++tick)
        seen.push_back(damages(stage.run(1)));
    EXPECT_EQ(seen, (Lines{".", "1", "12", "12", "2", "2", "."}));
    EXPECT_EQ(stage.world.entities().count(), 1U);
    EXPECT_EQ(stage.faults(), "");
}

TEST(Timeline, LeavesNoAttachedEntityBehind) {
    const std::array<std::function<void(Stage&)>, 3> endings{
        [](Stage& stage) { stage.tick([&](Controls& controls) { controls.scripts.stop(stage.instance); }); },
        [](Stage& stage) { stage.tick([&](Controls& controls) { controls.entities.destroy(stage.hero); }); },
        [](Stage& stage) {
            const LoadOptions edited{.content = Stage::prepared(timeline(R"("ticks": 7)")),
                                     .accept_other_content = true};
            stage.world.restore(must(load(stage.game, save(stage.game, stage.world), edited)).world);
            stage.world.step();
        }};
    for (const auto& end : endings) {
        Stage stage(timeline(two_attached));
        ASSERT_EQ(damages(stage.run(3)), "12");
        end(stage);
        EXPECT_EQ(stage.world.entities().count(), stage.world.entities().alive(stage.hero) ? 1U : 0U);
    }
}

TEST(Timeline, MovesNumbersBetweenKeyframesAndStepsOtherValues) {
    Stage stage(
        timeline(R"("ticks": 9, "rate": 0.5, "windows": [{"from": 0, "to": 4, "attach": {"Body": {}, "Hitbox": {}},
        "keyframes": {"Body.position": {"3": [8, 0], "1": [0, 4]}, "Hitbox.damage": {"0": 7, "2": 3}}}])"));
    Lines seen;
    for (int tick = 0; tick < 8; ++tick) {
        const Entity child = *stage.run(1).world.entities().children(stage.hero).begin();
        const Vec2 at = stage.world.find<Body>(child)->position;
        seen.push_back(to_string(at.x) + " " + to_string(at.y) + " " + damages(stage));
    }
    EXPECT_EQ(seen, (Lines{"0 4 7", "0 4 7", "0 4 7", "2 3 7", "4 2 3", "6 1 3", "8 0 3", "8 0 3"}));
}

TEST(Timeline, PausesWhileItsConditionHoldsEvenAtAHighRate) {
    Stage stage(timeline(R"("ticks": 9, "rate": 2, "paused": "Frame == 3 && Held")"));
    EXPECT_EQ(frames(stage, 6), "023333");
    stage.tick(
        [&](Controls& controls) { controls.scripts.set(stage.instance, script::Variable<bool>("Held"), false); });
    EXPECT_EQ(stage.get<int>("Frame"), 5);
    EXPECT_EQ(stage.run(2).logged(), (Lines{"9 end"}));
}

TEST(Timeline, TakesThreeTicksForAFrameAtAThirdOfTheRateAndStopsInHitstop) {
    Stage stage(timeline(R"("ticks": 9, "rate": "1.0 / 3")"));
    EXPECT_EQ(frames(stage, 7), "0001112");
    stage.tick([&](Controls& controls) { controls.entities.freeze(stage.hero, 2); });
    EXPECT_EQ(frames(stage, 4), "2223");
}

TEST(Timeline, ShowsEveryWindowForATickHoweverFastItRuns) {
    Stage stage(timeline(R"("ticks": 7, "rate": 4, "windows": [{"from": 1, "attach": {"Hitbox": {"damage": 1}}},
        {"from": 2, "attach": {"Hitbox": {"damage": 2}}}, {"from": 6, "attach": {"Hitbox": {"damage": 3}}}])"));
    Lines seen;
    for (int tick = 0; tick < 4; ++tick)
        seen.push_back(damages(stage.run(1)));
    EXPECT_EQ(seen, (Lines{".", "12", "3", "."}));
    EXPECT_EQ(stage.logged(), (Lines{"4 end"}));
}

TEST(Timeline, SeeksBothWaysAndPastItsEnd) {
    Stage stage(timeline(R"("seek": "Goal", )" + two_attached, ", seek.Out -> move.Seek"));
    seek(stage.run(1), 4);
    EXPECT_EQ(stage.get<int>("Frame"), 4);
    EXPECT_EQ(damages(stage), "2");
    seek(stage, 1);
    EXPECT_EQ(damages(stage), "1");
    EXPECT_EQ(frames(stage, 2), "23");
    seek(stage, 7);
    EXPECT_EQ(damages(stage), ".");
    EXPECT_EQ(stage.logged(), (Lines{"6 end"}));
    EXPECT_EQ(stage.faults(), "");
}

TEST(Timeline, LoopsWhenAWindowSeeks) {
    Stage stage(timeline(R"("ticks": 9, "seek": 1, "windows": [{"name": "Again", "from": 3}, {"name": "B", "from": 3},
                                                           {"name": "A", "from": 1}])",
                         ", move.Again -> move.Seek, move.A -> a.In, move.B -> b.In"));
    EXPECT_EQ(frames(stage, 6), "012121");
    EXPECT_EQ(stage.logged(), (Lines{"2 a", "4 a", "6 a"}));
}

TEST(Timeline, ReportsMistakesInItsWindowsAndPlaysOn) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"("ticks": 5, "windows": [{"from": 1, "to": 3, "hold": {"Hitbox": {"damage": 1}}},
                                    {"from": 3, "hold": {"Hitbox": {"damage": 2}}}])",
         R"(windows 1 and 2 both hold "Hitbox" on frame 3)"},
        {R"("ticks": 5, "windows": [{"from": 0}, {"name": "Late", "from": 5}])", "window 2 opens on frame 5"},
        {R"("ticks": 5, "windows": [{"from": 3, "to": 5}])", "window 1 lasts to frame 5"}};
    for (const auto& [properties, mistake] : cases) {
        Stage stage(timeline(properties));
        EXPECT_TRUE(mentions(stage.world.content()[main_graph].warnings().at(0).text(), mistake));
        EXPECT_EQ(stage.run(6).logged(), (Lines{"6 end"}));
        EXPECT_TRUE(mentions(stage.faults(), mistake));
    }
    EXPECT_TRUE(
        mentions(Stage(timeline(R"("ticks": "Goal + 2", "windows": [{"from": 2}])")).run(1).faults(), "frame 2"));
    EXPECT_TRUE(mentions(Stage(timeline(R"("ticks": 5, "rate": -1)")).run(2).faults(), "rate is from 0 to 64, not -1"));
}

TEST(Timeline, AcceptsEqualHoldsAndAComputedLengthThatCutsAWindowShort) {
    Stage stage(timeline(
        R"("ticks": "Goal + 4", "windows": [{"from": 0, "to": 9, "hold": {"Hitbox": {"damage": 1, "height": "'low'"}}},
                                                         {"from": 1, "hold": {"Hitbox": {"height": "'low'", "damage": 1}}}])"));
    EXPECT_EQ(stage.run(6).faults(), "");
    EXPECT_TRUE(stage.world.content()[main_graph].warnings().empty());
}

TEST(Timeline, RefusesKeyframesAndSeeksThatMakeNoSense) {
    const auto error = [](const std::string& text) { return content_of({{"main", text}}).error().text(); };
    const auto keyed = [&](const std::string& keyframes) {
        return error(timeline(R"("ticks": 9, "windows": [{"from": 2, "to": 4, "attach": {"Body": {}}, "keyframes": )" +
                              keyframes + "}]"));
    };
    EXPECT_TRUE(mentions(keyed(R"({"Hitbox.damage": {"2": 1}})"), R"(no such component under "attach")"));
    EXPECT_TRUE(mentions(keyed(R"({"Body.positon": {"2": [0, 0]}})"), "did you mean"));
    EXPECT_TRUE(mentions(keyed(R"({"Body": {"2": 1}})"), "no single value"));
    EXPECT_TRUE(mentions(keyed(R"({"Body.position.x": {"5": 1}})"), "lasts from 2 to 4"));
    EXPECT_TRUE(mentions(keyed(R"({"Body.position.x": {"2.5": 1}})"), "not a frame"));
    EXPECT_TRUE(mentions(error(timeline(R"("ticks": 9)", ", seek.Out -> move.Seek")), R"(needs the property "seek")"));
}

} // namespace reprise::script_game::timeline_test
