#pragma once

#include <reprise/core/vec.hpp>

namespace reprise::ai {
namespace detail {
enum class CurveShape : std::uint8_t { polynomial, logistic, step, piecewise };
REPRISE_ENUM(CurveShape, polynomial, logistic, step, piecewise);
} // namespace detail

/// A response curve: turns an input from 0 to 1 into a score from 0 to 1. Both are clamped to that range.
class Curve {
public:
    /// The highest exponent of a polynomial.
    static constexpr int max_exponent = 16;

    /// The input itself.
    Curve() = default;
    /// `slope * x + offset`.
    [[nodiscard]] static Curve linear(Fixed slope = 1, Fixed offset = 0) { return polynomial(1, slope, offset); }
    /// `slope * (x - center)^exponent + offset`. Precondition: `exponent` is from 1 to `max_exponent`.
    [[nodiscard]] static Curve polynomial(int exponent, Fixed slope = 1, Fixed offset = 0, Fixed center = 0);
    /// `1 / (1 + e^(-steepness * (x - center)))`, within 2^-28. It falls if `steepness` is negative.
    [[nodiscard]] static Curve logistic(Fixed steepness = 10, Fixed center = 0.5_fx);
    /// 0 below `threshold`, and 1 from there on.
    [[nodiscard]] static Curve step(Fixed threshold = 0.5_fx);
    /// Straight lines through points, and level beyond the first and the last. Precondition: they are `usable`.
    [[nodiscard]] static Curve piecewise(std::vector<Vec2> points);
    /// Whether there is a point, all lie between 0 and 1, and `x` rises from each to the next.
    [[nodiscard]] static bool usable(std::span<const Vec2> points);

    /// The score for `x`.
    [[nodiscard]] Fixed operator()(Fixed x) const;

private:
    detail::CurveShape shape_ = detail::CurveShape::polynomial;
    int exponent_ = 1;
    Fixed slope_ = 1;
    Fixed offset_;
    Fixed center_;
    std::vector<Vec2> points_;

    friend REPRISE_FIELDS(Curve, shape_, exponent_, slope_, offset_, center_, points_);
};

} // namespace reprise::ai
