#include <gmock/gmock.h>

#include <reprise/input/pad.hpp>

#include "check/internal/check_file.hpp"

namespace check_file_test {

using namespace reprise;
using testing::HasSubstr;
using testing::StartsWith;

const std::string machine = R"({"initial": "idle", "states": [{"name": "idle"}, {"name": "walk"}]})";
const std::string mugen = "[Command]\nname = \"jab\"\ncommand = x\n";

class Check : public testing::Test {
protected:
    /// The summary of a good file, or the errors of a bad one.
    std::string judge(const std::string& name, const std::string& bytes) {
        const auto types = [&]() -> Result<std::optional<Json>> {
            if (catalogue.empty())
                return std::nullopt;
            return Json::parse(catalogue, "catalogue.json").map([](const Json& json) { return std::optional(json); });
        };
        const Result<check::Checked> checked =
            check::check_file({name, bytes, &buttons, types, script::Files::in_memory({{name, bytes}}), name});
        return checked ? checked->summary : checked.error().text();
    }

    std::vector<std::string> buttons = input::default_buttons();
    std::string catalogue;
};

TEST(Kind, TheFormatComesBeforeTheEndingAndTheEndingBeforeAKey) {
    EXPECT_EQ(check::kind_of("a.tree.json", R"({"format": "reprise-graph/1", "states": []})"), "graph");
    EXPECT_EQ(check::kind_of("A.TREE.JSON", R"({"states": []})"), "tree");
    EXPECT_EQ(check::kind_of("a.json", R"({"states": []})"), "machine");
    EXPECT_EQ(check::kind_of("a.json", R"({"speed": 3})"), "");
}

TEST(Kind, AMugenFileIsKnownByItsSectionsUnlessItIsJson) {
    EXPECT_EQ(check::kind_of("notes.graph.json", mugen), "mugen");
    EXPECT_EQ(check::kind_of("a.json", "/*\n[Command]\n*/ {\"steps\": []}"), "timeline");
}

TEST_F(Check, KnowsTheFilesOfTiled) {
    const std::string map = R"({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": [], "layers": [
        {"type": "objectgroup", "name": "walls", "objects": [{"id": 2, "type": "solid", "width": 4, "height": )";
    EXPECT_EQ(judge("a.json", map + "4}]}]}"), "a stage with 4 edges and 1 object");
    EXPECT_THAT(judge("a.tmj", map + "-4}]}]}"), HasSubstr(R"(layer "walls", object (id 2): "height" must be)"));
    EXPECT_THAT(judge("a.tmx", "<map/>"), HasSubstr("save or export it as a JSON map"));
    EXPECT_EQ(judge("a.tsj", R"({"tilewidth": 8, "tileheight": 8, "tiles": [{"id": 3}]})"), "a tileset");
    EXPECT_EQ(judge("a.tj", R"({"type": "template", "object": {"point": true}})"), "an object template");
    EXPECT_THAT(judge("a.tj", R"({"object": {"widht": 3}})"), HasSubstr(R"(did you mean "width")"));
}

TEST_F(Check, SummarisesAGoodFileOfEachKind) {
    EXPECT_EQ(judge("a.json", R"({"commands": [{"name": "a", "command": "LP"}, {"name": "a", "command": "LK"}]})"),
              "2 commands under 1 name");
    EXPECT_EQ(judge("a.trace", "3 down\n2 LP aim=1,2 !Taunt\n"), "5 ticks");
    EXPECT_EQ(judge("a.cmd", mugen), "1 command");
    EXPECT_THAT(judge("a.json", machine), StartsWith("2 states; without a catalogue"));
    EXPECT_THAT(judge("a.json", R"({"steps": [{"wait": 3}]})"), StartsWith("1 step;"));
    EXPECT_THAT(judge("a.json", R"({"root": {"wait": 3}})"), StartsWith("1 node;"));
    EXPECT_EQ(judge("a.json", R"({"nodes": [{"id": "start", "type": "Entry"}], "links": []})"), "1 node");
    EXPECT_EQ(judge("a.json", R"({"components": {}})"), "an entity with 0 graphs");
    EXPECT_EQ(judge("a.json", R"({"catalogue": {}})"), "0 types");
}

TEST_F(Check, ReportsASyntaxErrorOfEachJsonKindAtItsLine) {
    for (const std::string kind : {"commands", "machine", "timeline", "tree", "graph", "entity", "catalogue", "other"})
        EXPECT_THAT(judge("a." + kind + ".json", "{\n\n,"), StartsWith("a." + kind + ".json:3:"));
}

TEST_F(Check, ATraceUsesTheButtonsOfTheCommandFileBeforeIt) {
    EXPECT_THAT(judge("a.trace", "1 Jump\n"), StartsWith("a.trace:1:3:"));
    ASSERT_EQ(judge("a.json", R"({"buttons": ["Jump"], "commands": [{"name": "a", "command": "Jump"}]})"), "1 command");
    EXPECT_EQ(judge("a.trace", "1 Jump\n"), "1 tick");
}

TEST_F(Check, ACatalogueDecidesWhichTypesThereAre) {
    const std::string typed = R"({"initial": "idle", "states": [{"name": "idle", "type": "Doze"}]})";
    EXPECT_THAT(judge("a.json", typed), StartsWith("1 state;"));
    catalogue = R"({"catalogue": {}})";
    EXPECT_EQ(judge("a.json", machine), "2 states");
    EXPECT_THAT(judge("a.json", typed), HasSubstr("\"Doze\""));
    catalogue = "{";
    EXPECT_THAT(judge("a.json", machine), StartsWith("catalogue.json:1:"));
}

TEST_F(Check, SuggestsTheKeyThatWouldTellTheKind) {
    EXPECT_THAT(judge("a.json", R"({"statez": []})"), HasSubstr("did you mean \"states\""));
    EXPECT_THAT(judge("a.txt", "hello"), HasSubstr("a trace ends in \".trace\""));
}

TEST_F(Check, OnlyAMugenFileMayHoldBytesThatAreNotUtf8) {
    const std::string shift_jis = "\x94\x67\x93\xAE";
    EXPECT_EQ(judge("a.cmd", "; " + shift_jis + "\n" + mugen), "1 command");
    for (const std::string name : {"a.machine.json", "a.graph.json", "a.trace", "a.txt"})
        EXPECT_THAT(judge(name, "\n" + shift_jis), testing::AllOf(StartsWith(name + ":2:"), HasSubstr("as UTF-8")));
}

} // namespace check_file_test
