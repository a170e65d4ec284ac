#include <gtest/gtest.h>

#include <reprise/core/content.hpp>

#include "core/internal/fault_scope.hpp"
#include "space/any_shape.hpp"

namespace shapes_test {
using namespace reprise;
using namespace reprise::space;
using namespace reprise::samples;

template <class T>
std::string error_of(const Result<T>& result) {
    return result ? "no error" : result.error().text();
}

TEST(Polygon, HasOneFormHoweverItsOutlineIsGiven) {
    const Polygon polygon = must(Polygon::from({{4, 3}, {4, 0}, {2, 0}, {0, 0}, {0, 0}, {4, 3}}));
    EXPECT_EQ(polygon, must(Polygon::from({{4, 0}, {4, 3}, {0, 0}})));
    EXPECT_EQ(polygon.to_stored({}).points, (std::vector<Vec2>{{0, 0}, {4, 0}, {4, 3}}));
    EXPECT_EQ(polygon.mirrored(), must(Polygon::from({{0, 0}, {-4, 0}, {-4, 3}})));
    EXPECT_EQ(polygon.rotated(half_pi).moved({1, 0}), must(Polygon::from({{1, 0}, {1, 4}, {-2, 4}})));
}

TEST(Polygon, SaysWhatIsWrongWithAnOutline) {
    const std::string flat = "a polygon needs three points that are not in one line";
    EXPECT_EQ(error_of(Polygon::from({})), flat);
    EXPECT_EQ(error_of(Polygon::from({{0, 0}, {1, 1}, {3, 3}})), flat);
    EXPECT_EQ(error_of(Polygon::from({{2, 1}, {0, 4}, {0, 0}, {4, 0}, {4, 4}})),
              "the polygon is not convex at (2, 1); split it into convex parts");
    EXPECT_EQ(error_of(Polygon::from({{0, 0}, {6, 0}, {4, 0}, {4, 4}})),
              "the polygon is not convex at (6, 0); split it into convex parts");
    EXPECT_EQ(error_of(Polygon::from({{0, 5}, {3, -4}, {-5, 2}, {5, 2}, {-3, -4}})),
              "the polygon's outline crosses itself; list its points in order round it");
    EXPECT_EQ(error_of(Polygon::from({{0, 0}, {1 << 29, 0}, {0, 1}})),
              "the polygon's point (536870912, 0) is beyond the limit of 268435456");
    std::vector<Vec2> bowl(9);
    for (int x = 0; x < 9; ++x)
        bowl[x] = {x, x * x};
    EXPECT_EQ(error_of(Polygon::from(bowl)), "a polygon has at most 8 corners, not 9; split it into smaller parts");
    bowl.pop_back();
    EXPECT_EQ(must(Polygon::from(bowl)).points().size(), 8U);
}

TEST(Shape, IsMovedMirroredAndRotated) {
    const Shape box = Box{{1, 0}, {3, 1}};
    EXPECT_EQ(box.mirrored().moved({1, 1}), (Box{{-2, 1}, {0, 2}}));
    EXPECT_EQ(box.rotated(half_pi), (Box{{-1, 1}, {0, 3}}));
    EXPECT_EQ(box.rotated(1).kind(), ShapeKind::polygon);
    EXPECT_TRUE(contains(box.rotated(1), rotate({2.99_fx, 0.99_fx}, 1)));
    EXPECT_FALSE(contains(box.rotated(1), rotate({3.01_fx, 0.99_fx}, 1)));
    EXPECT_EQ(Shape(Capsule{{0, 0}, {2, 0}, 1}).rotated(-half_pi), (Capsule{{0, 0}, {0, -2}, 1}));
    EXPECT_EQ(bounds(Capsule{{2, 0}, {0, 3}, 1}), (Box{{-1, -1}, {3, 4}}));
    EXPECT_EQ(Shape(RotatedBox{{5, 0}, {2, 1}, half_pi}), (Box{{4, -2}, {6, 2}}));
    const RotatedBox plank{{5, 0}, {2, 1}, 0.3_fx};
    EXPECT_TRUE(contains(plank, plank.center + rotate({1.99_fx, -0.99_fx}, plank.angle)));
    EXPECT_FALSE(contains(plank, plank.center + rotate({1.99_fx, -1.01_fx}, plank.angle)));
    EXPECT_EQ(Shape(plank.mirrored()), Shape(plank).mirrored());
}

TEST(Shape, BracedArgumentsStillMeanBoxesAndCircles) {
    constexpr Box box{{0, 0}, {4, 4}};
    static_assert(overlaps({{1, 1}, {2, 2}}, box) && contains({{0, 0}, {4, 4}}, {1, 1}));
    EXPECT_TRUE(overlaps({.center = {5, 1}, .radius = 2}, {box}));
    EXPECT_TRUE(sweep({{8, 1}, {9, 2}}, {-9, 0}, {.min = {0, 0}, .max = {4, 4}}));
    EXPECT_EQ(bounds({}), Box{});
    EXPECT_EQ(bounds({{2, 2}, 2}), box);
}

TEST(Shape, ComesBackFromItsStoredFormHoweverItWasMade) {
    RandomGenerator random(1);
    const Content content;
    for (int round = 0; round < 2000; ++round) {
        const Fixed size = std::array{4_fx, Fixed::from_raw(4), coordinate_limit}[round % 3];
        const Shape shape = any_shape(random, 4, size).rotated(random.unit()).moved({any_fixed(random), 0}).mirrored();
        ASSERT_EQ(must(Shape::from_stored(shape.to_stored(content), content)), shape);
    }
}

TEST(Shape, RefusesAStoredFormThatNoGameMade) {
    const std::vector<Vec2> dented{{2, 1}, {0, 4}, {0, 0}, {4, 0}, {4, 4}};
    EXPECT_FALSE(Polygon::from_stored({dented}, {}));
    EXPECT_FALSE(Polygon::from_stored({}, {}));
    EXPECT_FALSE(Polygon::from_stored({{{0, 0}, {Fixed::highest(), 0}, {0, 1}}}, {}));
    EXPECT_FALSE(Shape::from_stored({ShapeKind::polygon, dented, 0}, {}));
    EXPECT_FALSE(Shape::from_stored({ShapeKind::capsule, dented, 1}, {}));
    EXPECT_FALSE(Shape::from_stored({ShapeKind::circle, {}, 1}, {}));
    EXPECT_FALSE(Shape::from_stored({static_cast<ShapeKind>(9), {{0, 0}, {1, 1}}, 0}, {}));
}

Result<Shape> read(std::string_view text) {
    const Json json = must(Json::parse(text, "jab.json"));
    Error errors;
    ObjectReader object(json, errors, "hit \"fist\"");
    const std::optional<Shape> shape = read_shape(object);
    EXPECT_EQ(shape.has_value(), errors.diagnostics.empty()) << text;
    return shape ? Result<Shape>(*shape) : fail(errors);
}

TEST(ReadShape, TakesEveryKind) {
    EXPECT_EQ(must(read(R"({"kind": "circle", "points": [[1, 2]], "radius": 0.5})")), (Circle{{1, 2}, 0.5_fx}));
    EXPECT_EQ(must(read(R"({"kind": "segment", "points": [[1, 2], [0, 0]]})")), (Segment{{1, 2}, {0, 0}}));
    EXPECT_EQ(must(read(R"({"kind": "capsule", "points": [[0, 0], [8, 0]], "radius": 2})")), (Capsule{{}, {8, 0}, 2}));
    EXPECT_EQ(must(read(R"({"kind": "box", "points": [[0, 0], [4, 2]], "degrees": 90})")), (Box{{1, -1}, {3, 3}}));
    EXPECT_EQ(must(read(R"({"kind": "polygon", "points": [[0, 3], [4, 0], [0, 0]]})")),
              must(Polygon::from({{0, 0}, {4, 0}, {0, 3}})));
}

TEST(ReadShape, NamesTheObjectAndTheCause) {
    EXPECT_EQ(
        error_of(read(R"({"kind": "box", "points": [[4, 0], [1, 2]]})")),
        "jab.json:1:27: hit \"fist\": the box from (4, 0) to (1, 2) is inside out: its first corner must have the "
        "lower x and the lower y; Box::between takes corners in any order");
    for (const auto& [text, cause] : std::initializer_list<std::pair<const char*, const char*>>{
             {R"({"kind": "capsul", "points": []})", "\"capsule\""},
             {R"({"kind": "capsule", "points": [[0, 0]], "radius": 1})", "a capsule takes 2 points, not 1"},
             {R"({"kind": "circle", "points": [[0, 0]]})", "\"radius\" is missing"},
             {R"({"kind": "circle", "points": [[0, 0]], "radius": -1})", "\"radius\" must be a number from 0"},
             {R"({"kind": "box", "points": [[0, 0], [1, 1]], "radius": 1})", "a box has no radius"},
             {R"({"kind": "box", "points": [[0, 0], [1e9, 1]]})", "268435456"},
             {R"({"kind": "box", "points": 4})", "\"points\" must be an array"},
             {R"({"kind": "polygon", "points": [[0, 0], [1, 1]]})", "three points"},
             {"[]", "an object"}})
        EXPECT_NE(error_of(read(text)).find(cause), std::string::npos) << error_of(read(text));
}

struct Faults final : detail::FaultSink {
    std::vector<std::string> messages;
    void fault(std::string message) override { messages.push_back(std::move(message)); }
};

template <class Bad, class Good>
void expect_a_fault_from_each_call(const Bad& bad, const Good& good, const std::string& cause) {
    Faults faults;
    const detail::FaultScope step(&faults);
    Grid grid;
    grid.insert(1, good);
    grid.insert(2, bad);
    grid.build();
    std::vector<Grid::Id> found;
    grid.query(bad, found);
    EXPECT_TRUE(grid.size() == 1 && found.empty());
    EXPECT_FALSE(grid.sweep(bad, {1, 0}) || contains(bad, {}) || cast({{-9, 0}, {1, 0}}, bad));
    EXPECT_FALSE(overlaps(bad, good) || push_out(bad, good) || sweep(bad, {1, 0}, good));
    EXPECT_FALSE(overlaps(good, bad) || push_out(good, bad) || sweep(good, {1, 0}, bad));
    ASSERT_EQ(faults.messages.size(), 11U);
    for (const std::string& message : faults.messages)
        EXPECT_NE(message.find(cause), std::string::npos) << message;
}

TEST(EmptyShape, IsAFaultWithinAStepAndMeetsNothing) {
    const auto against = [](const auto& good) {
        expect_a_fault_from_each_call(Box{{2, -1}, {-2, 1}}, good, "from (2, -1) to (-2, 1) is inside out");
        expect_a_fault_from_each_call(Circle{{1, 0}, -2}, good, "at (1, 0) has the negative radius -2");
        expect_a_fault_from_each_call(Shape(Capsule{{}, {1, 1}, -2}), good, "negative radius");
        expect_a_fault_from_each_call(Shape(RotatedBox{{}, {-1, 1}, 1}), good, "Box::between");
    };
    against(Box{{50, 50}, {51, 51}});
    against(Circle{{}, 9});
    against(Shape(Capsule{{}, {1, 1}, 9}));
}

} // namespace shapes_test
