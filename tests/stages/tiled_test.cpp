#include <gmock/gmock.h>

#include <filesystem>

#include <reprise/core/files.hpp>
#include <reprise/space/tiled.hpp>

#include "support/temporary_folder.hpp"

namespace tiled_test {
using namespace reprise;
using namespace reprise::space;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

const std::string solid = R"("properties": [{"name": "solid", "type": "bool", "value": true}])";

/// Tile 0 is plain, 1 has a small triangle in its top left corner, 2 is one-way ice, and 3 is a ladder.
const std::string tileset = R"("name": "rock", "image": "rock.png", "tilewidth": 16, "tileheight": 16, "tilecount": 4,
  "tiles": [{"id": 1, "objectgroup": {"objects": [{"x": 0, "y": 0, "polygon": [{"x": 0, "y": 0}, {"x": 8, "y": 0}, {"x": 0, "y": 4}]}]}},
            {"id": 2, "type": "ice", "properties": [{"name": "one_way", "type": "bool", "value": true}]},
            {"id": 3, "class": "ladder"}])";

std::string map_of(const std::string& layers, const std::string& more = {}, const std::string& in_tileset = {}) {
    return R"({"type": "map", "width": 2, "height": 2, "tilewidth": 16, "tileheight": 16, )" + more +
           R"("tilesets": [{"firstgid": 1, )" + in_tileset + tileset + R"(}], "layers": [)" + layers + "]}";
}

std::string tiles(const std::string& keys) {
    return R"({"type": "tilelayer", "name": "ground", "width": 2, "height": 2, )" + keys + "}";
}

std::string packed(const std::string& compression, const std::string& data) {
    return R"("encoding": "base64", "compression": ")" + compression + R"(", "data": ")" + data + '"';
}

std::string objects(const std::string& list, const std::string& keys = {}) {
    return R"({"type": "objectgroup", "name": "things", )" + keys + R"("objects": [)" + list + "]}";
}

Stage loaded(const std::string& map, const TiledOptions& options = {.y_down = true}) {
    return must(parse_tiled(map, "a.tmj", options));
}

std::string refusal(const std::string& map, const TiledOptions& options = {}) {
    const Result<Stage> stage = parse_tiled(map, "a.tmj", options);
    return stage ? "loaded" : stage.error().text();
}

std::vector<Vec2> corners(const Stage& stage) {
    std::vector<Vec2> all;
    for (const Stage::Edge& edge : stage.edges())
        all.push_back(edge.from);
    return all;
}

TEST(Tiled, YPointsUpUnlessAskedAndPixelsScale) {
    const std::string map = map_of(tiles(solid + R"(, "data": [0, 0, 1, 1])"));
    EXPECT_EQ(loaded(map).bounds(), (Box{{0, 16}, {32, 32}}));
    const Stage stage = loaded(map, {.pixels_per_unit = 16});
    EXPECT_EQ(stage.bounds(), (Box{{0, -2}, {2, -1}}));
    EXPECT_EQ(stage.edges().size(), 4U);
    EXPECT_EQ(stage.grid(), (TileGrid{{0, -2}, {1, 1}, 2, 2}));
    EXPECT_TRUE(stage.solid(1, 0) && !stage.solid(1, 1));
}

TEST(Tiled, CompressedLayersAndChunksGiveTheSameStage) {
    const auto hash = [](const std::string& keys) { return loaded(map_of(tiles(solid + ", " + keys))).content_hash(); };
    const auto csv = hash(R"("data": [1, 0, 0, 2147483650])");
    EXPECT_EQ(hash(packed("zlib", "eJxjZEAAJgaGBgAAqACE")), csv);
    EXPECT_EQ(hash(packed("gzip", "H4sIAAAAAAACA2NkQAAmBoYGAG+RYgUQAAAA")), csv);
    // With every optional field of a gzip header.
    EXPECT_EQ(hash(packed("gzip", "H4sIHgAAAAACAwQAYWIAAG4AYwBL0WNkQAAmBoYGAG+RYgUQAAAA")), csv);
    EXPECT_EQ(hash(R"("encoding": "base64", "compression": "zlib",
                      "chunks": [{"x": 0, "y": 0, "width": 2, "height": 2, "data": "eJxjZEAAJgaGBgAAqACE"}])"),
              csv);
}

TEST(Tiled, TheEncodingAndTheSceneryDoNotChangeTheHash) {
    const auto hash = [](const std::string& layers) { return loaded(map_of(layers)).content_hash(); };
    const std::string csv = tiles(solid + R"(, "data": [1, 0, 0, 2147483650])");
    EXPECT_EQ(hash(csv), hash(tiles(R"("encoding": "base64", "compression": "", "visible": false, )" + solid +
                                    R"(, "data": "AQAAAAAAAAAAAAAAAgAAgA==")")));
    EXPECT_EQ(hash(csv), hash(tiles(R"("data": [1, 1, 1, 1])") + "," + csv));
    EXPECT_NE(hash(csv), hash(tiles(solid + R"(, "data": [1, 0, 0, 2])")));
}

TEST(Tiled, FlagsFlipAndTurnCollisionShapes) {
    const auto flipped = [](std::uint32_t flags) {
        return corners(loaded(map_of(tiles(R"("data": [)" + std::to_string(flags << 28U | 2) + ", 0, 0, 0]"))));
    };
    EXPECT_THAT(flipped(1), UnorderedElementsAre(Vec2{0, 0}, Vec2{8, 0}, Vec2{0, 4}));
    EXPECT_THAT(flipped(8), UnorderedElementsAre(Vec2{16, 0}, Vec2{8, 0}, Vec2{16, 4}));
    EXPECT_THAT(flipped(4), UnorderedElementsAre(Vec2{0, 16}, Vec2{8, 16}, Vec2{0, 12}));
    EXPECT_THAT(flipped(2), UnorderedElementsAre(Vec2{0, 0}, Vec2{0, 8}, Vec2{4, 0}));
    EXPECT_THAT(flipped(8 + 2), UnorderedElementsAre(Vec2{16, 0}, Vec2{16, 8}, Vec2{12, 0})); // Clockwise.
}

TEST(Tiled, ClassesAndPropertiesGiveMaterials) {
    const std::string data = R"("data": [3, 0, 4, 1])";
    const Stage stage =
        loaded(map_of(tiles(R"("properties": [{"name": "collision_layers", "type": "int", "value": 6}], )" + data)),
               {.tags = {"ladder", "ice"}});
    EXPECT_EQ(stage.cast({{8, 9}, {0, -1}}).value().material, (Material{6, 2, {0, 1}}));
    EXPECT_EQ(stage.tags_in(Circle{{8, -24}, 1}), 1U);
    EXPECT_FALSE(stage.overlaps(Box{{0, -32}, {32, 0}}));
    EXPECT_TRUE(loaded(map_of(tiles(data)), {.solid_layers = {"ground"}}).contains({24, -24}));
    EXPECT_TRUE(loaded(map_of(tiles(R"("properties": {"solid": false}, "data": [2, 3, 0, 0])"))).edges().empty());
}

TEST(Tiled, InfiniteMapsJoinTheirChunksAndGroupsAddTheirOffsets) {
    const Stage stage = loaded(map_of(R"({"type": "group", "offsetx": 0.5, "class": "solid", "layers": [)" +
                                          tiles(R"("offsetx": 1, "offsety": -3, "chunks": [
        {"x": 0, "y": -1, "width": 2, "height": 1, "data": [1, 0]},
        {"x": -2, "y": -1, "width": 2, "height": 1, "data": [1, 1]}])") +
                                          "]}",
                                      R"("infinite": true, )"));
    EXPECT_EQ(stage.bounds(), (Box{{-30.5_fx, -19}, {17.5_fx, -3}}));
    EXPECT_EQ(stage.edges().size(), 4U);
    EXPECT_EQ(stage.grid(), (TileGrid{{-32, -16}, {16, 16}, 3, 1}));
}

TEST(Tiled, ObjectsKeepTheirShapesNamesAndExactNumbers) {
    const Stage stage = loaded(map_of(objects(R"(
        {"id": 7, "name": "spawn", "class": "hero", "point": true, "x": 0.1, "y": 2.5e1, "properties": [
            {"name": "speed", "type": "float", "value": 1.10}, {"name": "to", "type": "object", "value": 8},
            {"name": "loot", "type": "class", "value": {"gold": 3, "rare": true}}]},
        {"name": "door", "type": "exit", "x": 10, "y": 20, "width": 4, "height": 2, "rotation": 90},
        {"name": "path", "x": 1, "y": 1, "polyline": [{"x": 0, "y": 0}, {"x": 5, "y": -5}]},
        {"name": "egg", "ellipse": true, "x": 50, "y": 0, "width": 20, "height": 10},
        {"name": "ball", "ellipse": true, "x": 100, "y": 0, "width": 10, "height": 10})",
                                              solid + ", ")),
                               {});
    const StageObject& spawn = stage["spawn"];
    EXPECT_EQ(spawn.position, (Vec2{0.1_fx, -25}));
    EXPECT_EQ(spawn.type + spawn.layer + std::to_string(spawn.id), "herothings7");
    EXPECT_EQ(spawn.properties.number("speed"), 1.1_fx);
    EXPECT_EQ(spawn.properties.number("loot.gold") + spawn.properties.number("to"), 11);
    EXPECT_TRUE(spawn.properties.flag("loot.rare"));
    EXPECT_EQ(stage["door"].type, "exit");
    EXPECT_EQ(stage["door"].bounds(), (Box{{8, -24}, {10, -20}}));
    EXPECT_THAT(stage["path"].points, ElementsAre(Vec2{1, -1}, Vec2{6, 4}));
    EXPECT_EQ(stage["egg"].bounds(), (Box{{50, -10}, {70, 0}}));
    EXPECT_TRUE(stage.contains({9, -22}) && stage.contains({51, -5}) && !stage.contains({51, -1}));
    EXPECT_EQ(stage.edges().size(), 4U + 1 + 32 + 1);
    EXPECT_EQ(stage.edges().back().radius, 5);
}

TEST(Tiled, TileObjectsAreAlignedScaledAndInheritFromTheirTile) {
    const std::string layer = objects(R"({"gid": 2147483650, "x": 100, "y": 100, "width": 32, "height": 16},
        {"name": "up", "gid": 4, "x": 0, "y": 0})");
    const Stage stage = loaded(map_of(layer));
    EXPECT_THAT(corners(stage), UnorderedElementsAre(Vec2{132, 84}, Vec2{116, 84}, Vec2{132, 88}));
    EXPECT_EQ(stage["up"].type, "ladder");
    EXPECT_EQ(stage["up"].bounds(), (Box{{0, -16}, {16, 0}}));
    EXPECT_EQ(loaded(map_of(layer, {}, R"("objectalignment": "center", "tileoffset": {"x": 1, "y": 2}, )")).bounds(),
              (Box{{102, 94}, {118, 98}}));
}

TEST(Tiled, ReadsTilesetsAndTemplatesBesideTheMap) {
    const test_support::TemporaryFolder folder;
    for (const char* name : {"maps", "parts"})
        std::filesystem::create_directory(folder / name);
    must(write_file(folder / "parts/rock.tsj", R"({"type": "tileset", )" + tileset + "}"));
    must(write_file(folder / "parts/spike.tj", R"({"type": "template", "tileset": {"firstgid": 1, "source": "rock.tsj"},
        "object": {"name": "spike", "gid": 2, "width": 16, "height": 16, "properties": [
            {"name": "damage", "value": 1}, {"name": "sound", "value": "ouch"}]}})"));
    must(write_file(folder / "maps/a.json",
                    R"({"width": 2, "height": 2, "tilewidth": 16, "tileheight": 16,
                        "tilesets": [{"firstgid": 9, "source": "..\/parts\/rock.tsj"}], "layers": [)" +
                        tiles(R"("data": [10, 0, 0, 0])") + "," +
                        objects(R"({"template": "../parts/spike.tj", "x": 40, "y": 16, "width": 32,
                                    "properties": [{"name": "damage", "value": 5}]})") +
                        "]}"));
    const Stage stage = must(load_tiled(folder / "maps/a.json", {.y_down = true}));
    EXPECT_EQ(stage.bounds(), (Box{{0, 0}, {56, 4}}));
    EXPECT_EQ(stage["spike"].properties.number("damage"), 5);
    EXPECT_EQ(stage["spike"].properties.text("sound"), "ouch");
}

TEST(Tiled, RefusesWhatItCannotHonourAndSaysWhere) {
    const std::string data = R"("data": [2, 0, 0, 0])";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"<?xml version=\"1.0\"?><map/>", "a.tmj: this map is XML"},
        {map_of("", R"("orientation": "isometric", )"), "only orthogonal maps"},
        {map_of(tiles(packed("zstd", "KLUv/Q=="))),
         R"(layer "ground": its data is compressed with "zstd": in Tiled's Map Properties, set Tile Layer Format)"},
        {map_of(tiles(packed("zlib", "eJxjZEAAJg=="))), R"(layer "ground": its compressed data is damaged)"},
        {map_of(tiles(packed("gzip", "eJxjZEAAJgaGBgAAqACE"))), "its compressed data is damaged"},
        {map_of(tiles(packed("gzip", "H4sICG5ubm5ubm5ubm5ubm5ubm4="))), "its compressed data is damaged"},
        {map_of(tiles(packed("zlib", "eJxjYMAEAAAUAAE="))), "or has more than 4 cells"},
        {map_of(tiles(packed("zlib", "eJxjYEAAAAAMAAE="))), "its data has 3 cells, but 2 by 2 makes 4"},
        {map_of(tiles(R"("encoding": "base64", "data": "AQA*")")), R"(layer "ground": its data is not base64)"},
        {map_of(tiles(R"("data": [1, 1, 1])")), "its data has 3 cells, but 2 by 2 makes 4"},
        {map_of(tiles(R"("data": [0, 0, 0, 5])")), R"(the cell at 1, 1 uses tile 4 of "rock", which has no such tile)"},
        {map_of(tiles(R"("parallaxx": 0.5, )" + data)), "Parallax Factor must be 1"},
        {map_of(tiles(data), {}, R"("source": "rock.tsx", )"), R"(the tileset "rock.tsx" is XML)"},
        {map_of(tiles(data), {}, R"("source": "rock.tsj", )"), R"(the tileset "rock.tsj" cannot be read)"},
        {map_of(R"({"type": "imagelayer", "name": "sky", "class": "solid"})"), R"(layer "sky": an image layer)"},
        {map_of(R"({"type": "tilelayer", "width": 9000, "height": 9000, "data": []})"), "at most 16777216 cells"},
        {map_of(
             objects(R"({"id": 3, "name": "wall", "type": "solid", "polygon": [{"x": 0, "y": 0}, {"x": 1, "y": 1}]})")),
         R"(layer "things", object "wall" (id 3): it has no area)"},
        {map_of(objects(R"({"id": 4, "type": "solid"})")), "object (id 4): it is solid, but has no size"},
        {map_of(objects(R"({"properties": [{"name": "a", "type": "float", "value": null}]})")), "has the type float"},
        {map_of(objects(R"({"id": 4, "star": true})")), R"(object (id 4): unknown key "star")"},
        {map_of(objects(R"({"id": 4, "x": 1e12})")), R"(object (id 4): "x" must be)"},
        {map_of(objects(R"({"properties": [{"name": "solid", "value": "yes"}]})")),
         "must be true or false, not \"yes\""},
    };
    for (const auto& [map, message] : cases)
        EXPECT_THAT(refusal(map), HasSubstr(message));
    EXPECT_THAT(refusal(map_of(tiles(data)), {.solid_layers = {"gruond"}}), HasSubstr("did you mean \"ground\""));
}

} // namespace tiled_test
