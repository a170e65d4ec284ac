#include <cmath>

#include <gtest/gtest.h>

#include <reprise/ai/curve.hpp>

namespace reprise::ai_curve_test {

using ai::Curve;

TEST(Curves, HaveTheirDocumentedValues) {
    EXPECT_EQ(Curve()(0.25_fx), 0.25_fx);
    EXPECT_EQ(Curve()(7), 1);
    EXPECT_EQ(Curve::linear(-0.5_fx, 1)(0.5_fx), 0.75_fx);
    EXPECT_EQ(Curve::linear(-2, 1)(-1), 1);
    EXPECT_EQ(Curve::linear(-2, 1)(1), 0);
    EXPECT_EQ(Curve::polynomial(3)(0.5_fx), 0.125_fx);
    EXPECT_EQ(Curve::polynomial(2, -4, 1, 0.5_fx)(0.25_fx), 0.75_fx);
    EXPECT_EQ(Curve::step(0.25_fx)(0.25_fx), 1);
    EXPECT_EQ(Curve::step(0.25_fx)(0.25_fx - Fixed::epsilon()), 0);

    const Curve peak = Curve::piecewise({{0.25_fx, 0.5_fx}, {0.5_fx, 1}, {0.75_fx, 0}});
    EXPECT_EQ(peak(0), 0.5_fx);
    EXPECT_EQ(peak(0.375_fx), 0.75_fx);
    EXPECT_EQ(peak(0.5_fx), 1);
    EXPECT_EQ(peak(1), 0);
}

TEST(Curves, LogisticIsWithinItsStatedError) {
    for (const int steepness : {-60, -3, 0, 1, 10, 45, 1000})
        for (int step = 0; step <= 500; ++step) {
            const Fixed x = Fixed::ratio(step, 500);
            ASSERT_NEAR(Curve::logistic(steepness)(x).to_double(),
                        1 / (1 + std::exp(-steepness * (x.to_double() - 0.5))), std::ldexp(1, -28));
        }
}

TEST(Curves, ExtremeSettingsDoNotWrap) {
    EXPECT_EQ(Curve::linear(Fixed::highest(), Fixed::highest())(1), 1);
    EXPECT_EQ(Curve::linear(Fixed::lowest(), Fixed::lowest())(1), 0);
    EXPECT_EQ(Curve::polynomial(16, 1, 0, -100)(1), 1);
    EXPECT_EQ(Curve::polynomial(15, 1, 0, 100)(1), 0);
    EXPECT_EQ(Curve::logistic(Fixed::lowest(), Fixed::lowest())(1), 0);
    EXPECT_EQ(Curve::logistic(Fixed::lowest(), Fixed::highest())(0), 1);
}

TEST(CurvesDeathTest, PreconditionsAreChecked) {
    EXPECT_DEATH(static_cast<void>(Curve::polynomial(0)), "exponent");
    EXPECT_DEATH(static_cast<void>(Curve::piecewise({{1, 0}, {0, 1}})), "x rises");
}

} // namespace reprise::ai_curve_test
