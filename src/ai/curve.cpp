#include <reprise/ai/curve.hpp>

#include <algorithm>

#include <reprise/core/math.hpp>

namespace reprise::ai {
namespace {

/// `a * b`, or the nearest value to it, where `Fixed` would wrap.
Fixed saturating_product(Fixed a, Fixed b) {
    const auto size = [](Fixed x) { return abs(max(x, -Fixed::highest())); };
    if (size(b) > 1 && size(a) > Fixed::highest() / size(b))
        return sign(a) == sign(b) ? Fixed::highest() : -Fixed::highest();
    return max(a, -Fixed::highest()) * b;
}

Fixed saturating_sum(Fixed a, Fixed b) {
    if (b > 0)
        return min(a, Fixed::highest() - b) + b;
    return max(a, Fixed::lowest() - b) + b;
}

/// e^-x, for x of at least 0: one halving for each ln 2 in x, and a Taylor series for the rest.
Fixed decay(Fixed x) {
    constexpr Fixed ln_2 = 0.69314718055994531_fx;
    if (x > 23) // The result is below 2^-32, the smallest step of `Fixed`.
        return 0;
    const int halvings = (x / ln_2).to_int();
    const Fixed rest = x - ln_2 * halvings;
    Fixed sum = 1;
    for (int term = 11; term > 0; --term)
        sum = 1 - Fixed::from_raw((sum * rest).raw() / term);
    return Fixed::from_raw(sum.raw() >> halvings);
}

Fixed sigmoid(Fixed x) {
    const Fixed upper = 1 / (1 + decay(abs(x)));
    return x < 0 ? 1 - upper : upper;
}

Fixed interpolate(std::span<const Vec2> points, Fixed x) {
    const auto next = std::partition_point(points.begin(), points.end(), [&](Vec2 point) { return point.x <= x; });
    if (next == points.begin() || next == points.end())
        return next == points.begin() ? points.front().y : points.back().y;
    const Vec2 last = *(next - 1);
    return lerp(last.y, next->y, (x - last.x) / (next->x - last.x));
}

} // namespace

Curve Curve::polynomial(int exponent, Fixed slope, Fixed offset, Fixed center) {
    REPRISE_EXPECTS_OR_FAULT(exponent >= 1 && exponent <= max_exponent, "a curve's exponent is from 1 to 16");
    Curve curve;
    curve.exponent_ = exponent;
    curve.slope_ = slope;
    curve.offset_ = offset;
    curve.center_ = center;
    return curve;
}

Curve Curve::logistic(Fixed steepness, Fixed center) {
    Curve curve = polynomial(1, steepness, 0, center);
    curve.shape_ = detail::CurveShape::logistic;
    return curve;
}

Curve Curve::step(Fixed threshold) {
    Curve curve = polynomial(1, 1, 0, threshold);
    curve.shape_ = detail::CurveShape::step;
    return curve;
}

Curve Curve::piecewise(std::vector<Vec2> points) {
    REPRISE_EXPECTS_OR_FAULT(usable(points), "a curve's points lie between 0 and 1, and x rises from each to the next");
    Curve curve;
    curve.shape_ = detail::CurveShape::piecewise;
    curve.points_ = std::move(points);
    return curve;
}

bool Curve::usable(std::span<const Vec2> points) {
    const auto inside = [](Vec2 point) { return min(point.x, point.y) >= 0 && max(point.x, point.y) <= 1; };
    return !points.empty() && std::all_of(points.begin(), points.end(), inside) &&
           std::adjacent_find(points.begin(), points.end(), [](Vec2 a, Vec2 b) { return a.x >= b.x; }) == points.end();
}

Fixed Curve::operator()(Fixed x) const {
    x = clamp(x, 0, 1);
    if (shape_ == detail::CurveShape::step)
        return x >= center_ ? 1 : 0;
    if (shape_ == detail::CurveShape::piecewise)
        return interpolate(points_, x);
    const Fixed base = saturating_sum(x, -max(center_, -Fixed::highest()));
    Fixed value = slope_;
    for (int done = 0; done < exponent_; ++done)
        value = saturating_product(value, base);
    return shape_ == detail::CurveShape::logistic ? sigmoid(value) : clamp(saturating_sum(value, offset_), 0, 1);
}

} // namespace reprise::ai
