#include "studio/rig.hpp"

namespace routes_test {

using namespace studio_rig;

TEST_F(StudioRoutes, AnEmptyListIsAnArrayAndWhatIsAbsentIsNull) {
    EXPECT_EQ(must(call("files/list", JsonOutput::object())).dump(), "[]");
    EXPECT_TRUE(must(call("info", JsonOutput::object())).at("game").is_null());
    EXPECT_EQ(must(call("check", {{"path", "a.trace"}, {"text", "2 LP"}})).dump(),
              R"({"ok":true,"summary":"2 ticks","diagnostics":[]})");
    EXPECT_EQ(must(call("files/write", {{"path", "a.json"}, {"text", "1"}, {"version", "12"}})).dump(),
              R"({"saved":false,"version":null})");
}

TEST_F(StudioRoutes, TheListingFollowsAFileThatChangesItsKind) {
    put("b.json", R"({"commands": []})");
    put("a.replay", "");
    put("notes.txt", "");
    const auto kinds = [&] {
        std::string text;
        for (const JsonOutput& file : must(call("files/list", JsonOutput::object())))
            text += file.at("path").get<std::string>() + ":" + file.at("kind").get<std::string>() + " ";
        return text;
    };
    EXPECT_EQ(kinds(), "a.replay:replay b.json:commands ");
    EXPECT_EQ(kinds(), "a.replay:replay b.json:commands ");
    put("b.json", R"({"links": []})");
    EXPECT_EQ(kinds(), "a.replay:replay b.json:graph ");
}

TEST_F(StudioRoutes, TheDebuggerRunsAGraphWithoutAGame) {
    put("a.graph.json", R"({"nodes": [{"id": "start", "type": "Entry"}]})");
    const JsonOutput opened = must(call("debug/open", {{"kind", "graph"}, {"paths", {"a.graph.json"}}, {"ticks", 9}}));
    EXPECT_EQ(opened.at("status").at("last"), 8);
    const JsonOutput tab{{"session", opened.at("session")}};
    EXPECT_EQ(must(call("debug/frame", tab)).at("tick"), -1);
    EXPECT_TRUE(call("debug/close", tab));
    EXPECT_EQ(call("debug/work", tab).error().text(), "this run is no longer open");
    EXPECT_THAT(call("debug/open", {{"kind", "match"}}).error().text(), testing::HasSubstr("needs the game's rules"));
}

TEST_F(StudioRoutes, TheLabTellsWhatFiredAndWhatAGameWouldTake) {
    const JsonOutput played = must(
        call("input/play", {{"text", R"({"commands": [{"name": "jab", "command": "LP"}]})"}, {"trace", "2\n1 LP\n"}}));
    EXPECT_EQ(played.dump(), R"({"history":[{"tick":0,"count":2,"held":0,"pressed":0,"fired":[],"taken":null},)"
                             R"({"tick":2,"count":1,"held":16,"pressed":16,"fired":["jab"],"taken":"jab"}],)"
                             R"("explanation":null})");
}

TEST_F(StudioRoutes, AGraphsProblemsAndVariablesComeWithTheirJsonPaths) {
    put("a.graph.json", "the unsaved text counts");
    const auto analyse = [&](const std::string& text) {
        return must(call("graph/analyse", {{"path", "a.graph.json"}, {"texts", {{"a.graph.json", text}}}}));
    };
    const JsonOutput found = analyse(R"({"variables": [{"name": "Ammo", "type": "int"}], "nodes": [
        {"id": "start", "type": "Entry"}, {"id": "wait", "type": "Wait", "ticks": "2 * Ammo", "tickz": 1}]})");
    EXPECT_EQ(found.at("uses").dump(), R"([{"variable":"Ammo","path":["nodes",1,"ticks"],"offset":4,"read":true}])");
    EXPECT_EQ(found.at("problems").at(0).at("path").dump(), R"(["nodes",1,"tickz"])");
    EXPECT_EQ(analyse("3").at("problems").at(0).at("path").dump(), "[]");
    EXPECT_TRUE(analyse("{").at("problems").at(0).at("path").is_null());
}

} // namespace routes_test
