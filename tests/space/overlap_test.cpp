#include <reprise/space/overlap.hpp>

#include <gtest/gtest.h>

#include "space/sample_shapes.hpp"

namespace overlap_test {
using namespace reprise;
using namespace reprise::space;
using namespace reprise::samples;

constexpr Box square{{0, 0}, {4, 4}};

TEST(Shapes, BoxesAreMadeMovedAndMirrored) {
    EXPECT_EQ(Box::around({2, 2}, {2, 2}), square);
    EXPECT_EQ(Box::between({4, 0}, {0, 4}), square);
    EXPECT_EQ(bounds(Circle{{2, 2}, 2}), square);
    EXPECT_EQ(square.moved({1, 0}).mirrored(), (Box{{-5, 0}, {-1, 4}}));
    EXPECT_EQ(square.center(), (Vec2{2, 2}));
}

TEST(Layers, NeedBothSidesToAgree) {
    EXPECT_TRUE(can_collide({}, {}));
    EXPECT_TRUE(can_collide({1, 2}, {2, 1}));
    EXPECT_FALSE(can_collide({1, 2}, {2, 2}));
    EXPECT_FALSE(can_collide({2, 2}, {1, 2}));
}

TEST(Overlap, TouchingDoesNotCountButOneStepMoreDoes) {
    const Fixed step = Fixed::epsilon();
    EXPECT_FALSE(overlaps(square, square.moved({4, 0})));
    EXPECT_TRUE(overlaps(square, square.moved({4 - step, 0})));
    EXPECT_FALSE(overlaps(Circle{{7, 8}, 5}, square));
    EXPECT_TRUE(overlaps(Circle{{7, 8}, 5 + step}, square));
    const Circle huge{{-900'000'000, -1'200'000'000}, 1'500'000'000};
    EXPECT_FALSE(overlaps(huge, Circle{-huge.center, huge.radius}));
    EXPECT_TRUE(overlaps(huge, Circle{-huge.center, huge.radius + step}));
}

TEST(Overlap, PointsCountAndEmptyShapesDoNot) {
    EXPECT_TRUE(overlaps(Circle{{1, 1}, 0}, square));
    EXPECT_FALSE(contains(square, {0, 1}));
    EXPECT_FALSE(overlaps(Box{{3, 3}, {1, 1}}, square));
    EXPECT_FALSE(overlaps(Circle{{1, 1}, -1}, square));
    EXPECT_FALSE(overlaps(Circle{{1, 1}, -1}, Circle{{1, 1}, 9}));
}

TEST(PushOut, BreaksTiesInAFixedOrder) {
    const Circle disc{{2, 2}, 2};
    const Push right{{4, 0}, {1, 0}};
    EXPECT_EQ(push_out(square, square), right);
    EXPECT_EQ(push_out(disc, disc), right);
    EXPECT_EQ(push_out(disc, square), right);
    EXPECT_EQ(push_out(square, disc), right);
    EXPECT_EQ(push_out(square.moved({-3, 3}), square), (Push{{-1, 0}, {-1, 0}}));
}

TEST(PushOut, IsTheShortestMoveThatEndsTheOverlap) {
    RandomGenerator random(1);
    int pushes = 0;
    const auto check = [&](const auto& a, const auto& b) {
        const auto push = push_out(a, b);
        ASSERT_EQ(push.has_value(), overlaps(b, a));
        if (!push) {
            ASSERT_GE(gap(a, b), -slack);
            return;
        }
        ++pushes;
        ASSERT_FALSE(overlaps(a.moved(push->offset), b));
        ASSERT_LE(std::abs(real(length(push->offset)) + gap(a, b)), slack);
        ASSERT_GT(dot(push->normal, push->offset * 2) + Fixed::epsilon(), 0);
    };
    for (int round = 0; round < 10000 && !HasFailure(); ++round) {
        const BoxOrCircle a = shape_within(random, scale_for(round), scale_for(round));
        std::visit(check, a, shape_within(random, scale_for(round), scale_for(round)));
    }
    EXPECT_GT(pushes, 2000);
}

} // namespace overlap_test
