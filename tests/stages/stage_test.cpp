#include <gmock/gmock.h>

#include <reprise/space/stage.hpp>

#include "support/allocations.hpp"

namespace stage_test {
using namespace reprise;
using namespace reprise::space;
using testing::ElementsAre;

constexpr Material one_way{.one_way = {0, 1}};

std::string refusal(StageBuilder& builder) {
    const Result<Stage> stage = builder.build();
    return stage ? "built" : stage.error().text();
}

std::vector<std::pair<Vec2, Vec2>> ends(const std::vector<Surface>& surfaces) {
    std::vector<std::pair<Vec2, Vec2>> all;
    all.reserve(surfaces.size());
    for (const Surface& surface : surfaces)
        all.emplace_back(surface.from, surface.to);
    return all;
}

TEST(Stage, KnowsTheInsideOfAConcavePolygonOfAnySizeAndWinding) {
    for (const int teeth : {2, 100}) {
        std::vector<Vec2> comb{{teeth * 4, -1}, {0, -1}};
        for (int x = 0; x < teeth * 4; x += 4)
            comb.insert(comb.end(), {{x, 9}, {x + 2, 9}, {x + 2, 0}, {x + 4, 0}});
        for (int turn = 0; turn < 2; ++turn, std::reverse(comb.begin(), comb.end())) {
            const Stage stage = must(StageBuilder().polygon(comb).build());
            EXPECT_TRUE(stage.contains({5, 4}) && stage.contains({2, -0.5_fx}) && stage.contains({4, 9}));
            EXPECT_FALSE(stage.contains({3, 4}) || stage.contains({2, -2}) || stage.contains({4, 10}));
            EXPECT_TRUE(stage.overlaps(Box{{4, 0}, {6, 9}}));
            EXPECT_FALSE(stage.overlaps(Box{{2, 0}, {4, 9}}));
        }
    }
}

TEST(Stage, MergesTilesAndTellsWhichCellsAreSolid) {
    const Stage stage = must(StageBuilder().tiles({"--", "--  /", "#####", "#####"}, {16, 8}, {-16, 0}).build());
    EXPECT_EQ(stage.edges().size(), 4U + 3 + 2);
    EXPECT_EQ(stage.grid(), (TileGrid{{-16, 0}, {16, 8}, 5, 4}));
    EXPECT_EQ(stage.bounds(), (Box{{-16, 0}, {64, 32}}));
    std::string cells;
    for (int row = 1; row < 4; ++row)
        for (int column = 0; column < 5; ++column)
            cells += stage.solid(column, row) ? '#' : '.';
    EXPECT_EQ(cells, "#####....#.....");
}

TEST(Stage, RaysAndSweepsGetTheSurfaceAtASeam) {
    const Stage stage = must(StageBuilder().box({{-16, -16}, {0, 0}}).box({{0, -16}, {16, 0}}).build());
    for (const int way : {-1, 1}) {
        const std::optional<Stage::Hit> hit = stage.cast({{-8 * way, 6}, {4 * way, -3}});
        ASSERT_TRUE(hit);
        EXPECT_EQ(hit->normal, (Vec2{0, 1}));
        EXPECT_LT(abs(hit->distance - 10), 0.000001_fx);
        const Box body = Box::between({-4 * way, 4}, {-9 * way, 9});
        EXPECT_EQ(stage.sweep(body, {8 * way, -8}).value().normal, (Vec2{0, 1}));
        EXPECT_FALSE(stage.sweep(body.moved({0, -4}), {20 * way, 0}));
    }
}

TEST(Stage, ARayFromAnEdgeHitsOnlyIfItPointsIn) {
    const Stage stage = must(StageBuilder().box({{0, 0}, {9, 9}}).box({{0, 20}, {9, 29}}, {.tags = 2}).build());
    EXPECT_EQ(RayHit(stage.cast({{4, 9}, {0, -1}}).value()), (RayHit{0, {4, 9}, {0, 1}}));
    EXPECT_EQ(RayHit(stage.cast({{4, 9}, {0, 1}}).value()), (RayHit{11, {4, 20}, {0, -1}}));
    EXPECT_EQ(stage.cast({{4, 9}, {0, 1}}).value().material.tags, 2U);
    EXPECT_FALSE(stage.cast({{4, 9}, {0, 1}, 10}));
    EXPECT_EQ(RayHit(stage.cast({{4, 4}, {1, 1}}).value()), (RayHit{0, {4, 4}, {}}));
}

TEST(Stage, QueriesRespectLayersAndOneWaysAndDoNotAllocate) {
    const Stage stage = must(StageBuilder()
                                 .chain({{-9, 0}, {9, 0}}, one_way)
                                 .box({{-9, -9}, {9, -8}}, {.layers = 2, .tags = 1})
                                 .capsule({0, -5}, {0, -5}, 50, {.layers = 0, .tags = 4})
                                 .build());
    const std::size_t before = test_support::allocation_count();
    EXPECT_EQ(stage.cast({{0, 5}, {0, -1}}).value().distance, 5);
    EXPECT_FALSE(stage.cast({{0, -5}, {0, 1}}));
    EXPECT_FALSE(stage.cast({{0, -5}, {0, -1}}, 1));
    EXPECT_TRUE(stage.sweep(Circle{{0, 5}, 1}, {0, -9}));
    EXPECT_FALSE(stage.sweep(Circle{{0, -5}, 1}, {0, 9}));
    EXPECT_FALSE(stage.overlaps(Circle{{}, 1}));
    EXPECT_EQ(stage.tags_in(Circle{{}, 1}), 4U);
    EXPECT_EQ(stage.tags_in(Circle{{}, 20}), 5U);
    EXPECT_EQ(test_support::allocation_count(), before);
}

TEST(Stage, SurfacesAreJoinedAndLeaveOutWhatIsCoveredOrSteep) {
    const Stage stage = must(StageBuilder()
                                 .box({{0, -9}, {30, 0}})
                                 .box({{20, -5}, {60, 0}})
                                 .box({{40, -1}, {50, 8}})
                                 .polygon({{60, 0}, {70, 10}, {71, 0}})
                                 .chain({{9, 20}, {1, 20}}, one_way)
                                 .chain({{1, 30}, {9, 30}}, {.one_way = {0, -1}})
                                 .build());
    using Ends = std::pair<Vec2, Vec2>;
    EXPECT_THAT(ends(stage.surfaces(radians(45))),
                ElementsAre(Ends{{0, 0}, {40, 0}}, Ends{{1, 20}, {9, 20}}, Ends{{40, 8}, {50, 8}},
                            Ends{{50, 0}, {60, 0}}, Ends{{60, 0}, {70, 10}}));
}

TEST(Stage, FindsObjectsAndFollowsTheirPaths) {
    StageObject lift{.name = "lift", .kind = StageObject::Kind::path, .points = {{0, 0}, {10, 0}, {10, 5}}};
    lift.properties.set("speed", 1.5_fx);
    lift.properties.set("sound", "hum");
    const Stage stage = must(StageBuilder().object({"spawn", {1, 2}}).object(lift).object({"spawn", {3, 4}}).build());
    EXPECT_EQ(stage["spawn"].position, (Vec2{1, 2}));
    EXPECT_EQ(stage.find("spa"), nullptr);
    EXPECT_THAT([&] { (void)stage["lfit"]; },
                testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("did you mean \"lift\"")));
    EXPECT_EQ(stage["lift"].properties.number("speed"), 1.5_fx);
    EXPECT_THROW((void)stage["lift"].properties.number("sound"), std::runtime_error);
    for (const int travelled : {12, 18, 42, -12})
        EXPECT_EQ(stage["lift"].along(travelled), (Vec2{10, 2}));
    const StageObject ring{.kind = StageObject::Kind::area, .points = {{0, 0}, {4, 0}, {4, 4}, {0, 4}}};
    EXPECT_EQ(ring.along(31), (Vec2{0, 1}));
}

TEST(Stage, ItsHashReachesTheContentAndFollowsEveryPart) {
    const auto hash = [](StageBuilder& builder) {
        Content content;
        must(must(builder.build()).add_to(content, "stage"));
        return content.hash();
    };
    const Box box{{0, 0}, {1, 1}};
    const std::uint64_t plain = hash(StageBuilder().box(box));
    EXPECT_EQ(plain, hash(StageBuilder().named("floor").box(box)));
    EXPECT_NE(plain, hash(StageBuilder().box(box.moved({0, Fixed::epsilon()}))));
    EXPECT_NE(plain, hash(StageBuilder().box(box, {.tags = 1})));
    EXPECT_NE(plain, hash(StageBuilder().box(box, {.layers = 2})));
    EXPECT_NE(plain, hash(StageBuilder().box(box).object({"spawn"})));
    EXPECT_NE(plain, hash(StageBuilder().chain({{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}})));
}

TEST(Stage, NamesEachBadPart) {
    EXPECT_EQ(refusal(StageBuilder()
                          .box({{1, 0}, {0, 1}})
                          .polygon({{0, 0}, {1, 1}, {2, 2}})
                          .chain({{1, 1}, {1, 1}})
                          .tiles({"#", "#x"}, {1, 1})
                          .tiles({"#"}, {0, 1})
                          .tiles({{}, {1, 1}, 1, 1}, std::array{2U}, std::array<Tile, 1>{})
                          .named("the moon")
                          .capsule({0, 1 << 25}, {}, 1)),
              "box 1: its min is above its max\n"
              "polygon 2: it has no area\n"
              "chain 3: it needs two different points\n"
              "tile map 4: line 2 has \"x\", which is none of # - / \\ . and a blank\n"
              "tile map 5: its tiles must have a positive size, and fit within a stage's range\n"
              "tile map 6: the cell at 0, 0 is 2, but there are 1 kinds of tile\n"
              "the moon: the point (0, 33554432) is further than 16777216 from the origin");
    EXPECT_EQ(refusal(StageBuilder().tiles({{}, {1, 1}, 5000, 5000}, {}, {})),
              "tile map 1: it has 25000000 cells, and may have 16777216");
}

} // namespace stage_test
