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
