#include <reprise/space/shapes.hpp>

#include "debug/internal/session.hpp"
#include "rig.hpp"

namespace studio_shapes_test {
using namespace reprise;
using studio::JsonOutput;
using StudioShapes = studio_rig::StudioRoutes;

TEST_F(StudioShapes, AFrameHasThePointsAndTheRadiusOfEverySortOfShape) {
    put("a.graph.json", R"({"nodes": [{"id": "start", "type": "Entry"}]})");
    studio::ServedGame game;
    game.new_match = [&](const auto& load, auto, auto) {
        return debug::detail::open_trial(load, {served.folder.files(), "a.graph.json", 9, {}});
    };
    game.shapes = [](const World&) {
        return std::vector<debug::DebugShape>{{space::Circle{{1, 2}, 3}},
                                              {space::Segment{{4, 0}, {0, 1}}},
                                              {space::Capsule{{0, 0}, {8, 0}, 0.5_fx}},
                                              {must(space::Polygon::from({{0, 0}, {4, 0}, {4, 9}}))},
                                              {space::RotatedBox{{0, 0}, {2, 1}, half_pi}},
                                              {space::Capsule{{0, 0}, {99, 0}, -1}}};
    };
    served.game = &game;
    const JsonOutput tab{{"session", must(call("debug/open", {{"kind", "match"}})).at("session")}};
    const JsonOutput stage = must(call("debug/frame", tab)).at("stage");
    JsonOutput drawn;
    for (const JsonOutput& shape : stage.at("shapes"))
        drawn.push_back(JsonOutput::array({shape.at("kind"), shape.at("points"), shape.at("radius")}));
    EXPECT_EQ(drawn,
              JsonOutput::parse(R"([["circle", [1, 2], 3], ["line", [4, 0, 0, 1], 0], ["capsule", [0, 0, 8, 0], 0.5],
                                           ["polygon", [0, 0, 4, 0, 4, 9], 0], ["box", [-1, -2, 1, 2], 0]])"));
    EXPECT_EQ(stage.at("bounds"), JsonOutput::parse("[-2, -2, 8.5, 9]"));
    EXPECT_TRUE(call("debug/close", tab));
}

} // namespace studio_shapes_test
