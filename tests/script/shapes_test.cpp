// Shapes as fields of components: in saves, in content, and in a step.
#include <gtest/gtest.h>

#include <reprise/ecs.hpp>
#include <reprise/script.hpp>
#include <reprise/sim/save.hpp>
#include <reprise/space.hpp>

namespace script_shapes_test {
using namespace reprise;
using namespace reprise::space;

struct Zone {
    Box box;
    Circle circle;
    Capsule capsule;
    RotatedBox plank;
    Polygon polygon;
    Shape shape;
};
REPRISE_FIELDS(Zone, box, circle, capsule, plank, polygon, shape);

// The errors or else the warnings of a graph whose window holds a `Zone` with these fields, and of an entity with one.
std::array<std::string, 2> errors_of(const std::string& fields) {
    const auto load = [](const std::string& node, const std::string& entity) {
        script::Library library;
        library.components<Zone>();
        Content content;
        must(library.add_to(content));
        const std::string graph = R"({"nodes": [{"id": "start", "type": "Entry"}, )" + node + R"(], "links": []})";
        const auto files = script::Files::in_memory({{"main", graph}, {"zone.entity.json", entity}});
        const auto added = script::Graph::add_to(content, files, "main");
        if (!added)
            return "error: " + added.error().text();
        const auto* spawned = content.find(Ref<script::Template>("zone.entity.json"));
        return Error{spawned != nullptr ? spawned->warnings : content[*added].warnings()}.text();
    };
    const std::string zone = R"({"Zone": {)" + fields + "}}";
    return {
        load(R"({"id": "jab", "type": "Timeline", "ticks": 9, "windows": [{"from": 1, "hold": )" + zone + "}]}", ""),
        load(R"({"id": "jab", "type": "Spawn", "template": "zone.entity.json"})", R"({"components": )" + zone + "}")};
}

TEST(ShapesInContent, AreReadAsFieldsOfComponents) {
    const std::string fields = R"("box": [[0, 0], [0, 2]], "polygon": {"points": [[0, 3], [4, 0], [0, 0]]},
                                  "shape": {"kind": "capsule", "points": [[0, 0], [8, 0]], "radius": 2})";
    EXPECT_EQ(errors_of(fields), (std::array<std::string, 2>{}));
}

TEST(ShapesInContent, APlainShapeThatIsWrongLoadsWithAWarningThatNamesThePlace) {
    for (const auto& [fields, cause] : std::initializer_list<std::pair<const char*, const char*>>{
             {R"("box": {"min": [60, 40], "max": [10, 70]})", "the box from (60, 40) to (10, 70) is inside out"},
             {R"("box": [[0, 0], [1, -1]])", "Box::between"},
             {R"("circle": {"center": [1, 2], "radius": -3})", "negative radius -3"},
             {R"("capsule": [[0, 0], [1, 2], -3])", "negative radius -3"},
             {R"("plank": [[0, 0], [1, -2], 3])", "inside out"}}) {
        const auto [graph, entity] = errors_of(fields);
        EXPECT_TRUE(graph.starts_with("main:1:") && entity.starts_with("zone.entity.json:1:")) << graph << entity;
        for (const std::string& text : {graph, entity})
            EXPECT_TRUE(text.find(cause) != std::string::npos && text.find('\n') == std::string::npos) << text;
    }
}

TEST(ShapesInContent, AnInsideOutBoxKeepsItsNumbersInEveryReader) {
    const Json json = must(Json::parse(R"({"box": [[2, 0], [1, 1]]})"));
    Error errors;
    ObjectReader object(json, errors);
    Zone zone;
    fsm::read_fields(type_of<Zone>(), &zone, &json, object, {});
    EXPECT_EQ(errors.text(), "");
    EXPECT_EQ(zone.box.min.x, 2);
}

TEST(ShapesInContent, AWrongPolygonOrShapeIsAnError) {
    for (const auto& [fields, cause] : std::initializer_list<std::pair<const char*, const char*>>{
             {R"("polygon": {"points": [[2, 1], [0, 4], [0, 0], [4, 0], [4, 4]]})", "not convex at (2, 1)"},
             {R"("polygon": {"points": [[2, 1], [0, 4]]})", "three points"},
             {R"("shape": {"kind": "box", "points": [[1, 1], [0, 0]]})", "inside out"}})
        for (const std::string& errors : errors_of(fields))
            EXPECT_TRUE(errors.starts_with("error: ") && errors.find(cause) != std::string::npos &&
                        errors.find('\n') == std::string::npos)
                << errors;
}

TEST(ShapesInContent, AGraphMaySetPartOfABoxOrComputeIt) {
    EXPECT_EQ(errors_of(R"("box": {"min": [60, 40]})")[0], "");
    EXPECT_EQ(errors_of(R"("box": {"min": [60, 40], "max": ["60 + 1", 70]})")[0], "");
}

// Fills a zone on the first tick, with a box that is inside out, and tests that box on the next.
struct Zones {
    Entities entities;
    Read<Zone> zones;
    Local<Entity> zone;

    void run() const {
        if (*zone) {
            EXPECT_FALSE(overlaps(zones[*zone].box, zones[*zone].shape));
            return;
        }
        const Polygon ramp = must(Polygon::from({{0, 0}, {4, 0}, {4, 3}}));
        *zone =
            entities.create(Zone{.box = {{2, 0}, {1, 1}}, .polygon = ramp.rotated(1), .shape = Capsule{{}, {1, 2}, 3}});
    }
};
REPRISE_SYSTEM(Zones, entities, zones, zone);

TEST(ShapesInAWorld, AreSavedAsTheyAreAndAMistakeIsAFault) {
    const Game game{"zones", Schedule().add<Zones>()};
    World world = must(World::create(game.schedule));
    world.step();
    world.step();
    ASSERT_EQ(world.faults().size(), 1U);
    EXPECT_NE(world.faults()[0].message.find("from (2, 0) to (1, 1) is inside out"), std::string::npos);
    const World loaded = must(load(game, save(game, world))).world;
    EXPECT_EQ(loaded.checksum(), world.checksum());
}

} // namespace script_shapes_test
