#include <gmock/gmock.h>

#include <reprise/core/vec.hpp>

#include "core/internal/fault_scope.hpp"
#include "core/sample_numbers.hpp"

namespace overflow_test {
using namespace reprise;

struct Overflow : testing::Test, detail::FaultSink {
    void fault(std::string message) override { faults += message; }
    /// The faults since the last call, which working out the argument may have added to.
    template <class T>
    std::string after(const T& /*result*/) {
        return std::exchange(faults, "");
    }

    std::string faults;
    const detail::FaultScope scope{this};
    Fixed large = 2'000'000'000;
};

TEST_F(Overflow, IsAFaultForProductsQuotientsAndConversions) {
    std::int64_t whole = INT32_MAX;
    EXPECT_EQ(after(Fixed(whole)) + after(Fixed(-whole - 1)) + after(large * -1) + after(large / 1), "");
    EXPECT_EQ(after(Fixed(whole + 1)), "a conversion to Fixed overflowed");
    EXPECT_EQ(after(Fixed(-whole - 2)), "a conversion to Fixed overflowed");
    EXPECT_EQ(after(Fixed(static_cast<std::uint32_t>(whole + 1))), "a conversion to Fixed overflowed");
    EXPECT_EQ(after(large * 2), "a Fixed product overflowed");
    EXPECT_EQ(after(large / 0.5_fx), "a Fixed quotient overflowed");
    EXPECT_EQ(after(Fixed::ratio(whole, 1)) + after(large / 0), "");
    EXPECT_EQ(after(Fixed::ratio(whole * 2, 1)), "a Fixed quotient overflowed");
    EXPECT_EQ(after(dot(Vec2{large, large}, Vec2{1, 1})), "a dot product overflowed");
    EXPECT_EQ(after(cross(Vec2{large, large}, Vec2{-1, 1})), "a cross product overflowed");
    EXPECT_EQ(after(rotate(Vec2{large, large}, pi / 4)), "rotate overflowed");
    EXPECT_EQ(after(ceil(Fixed::highest())), "a conversion to Fixed overflowed");
    EXPECT_EQ(large * 2, large + large) << "the bits wrap as before";
}

TEST_F(Overflow, IsNoneWhereOnlyADifferenceWouldNotFit) {
    EXPECT_EQ(lerp(-large, large, 0.75_fx), large / 2);
    EXPECT_EQ(lerp(Vec2{large, 0}, Vec2{-large, 4}, 0.25_fx), (Vec2{large / 2, 1}));
    EXPECT_EQ(lerp(Fixed::lowest(), Fixed::highest(), 1), Fixed::highest());
    EXPECT_EQ(move_toward(Vec2{-large, 0}, Vec2{large, 0}, 5), (Vec2{5 - large, 0}));
    EXPECT_EQ(distance(Vec2{-large, 0}, Vec2{large, 0}), Fixed::highest());
    EXPECT_EQ(round(Fixed::lowest() + 0.25_fx), Fixed::lowest());
    EXPECT_EQ(faults, "");
    EXPECT_EQ(after(lerp(0, large, 2)), "lerp overflowed");
}

#ifdef __SIZEOF_INT128__
TEST_F(Overflow, IsReportedExactlyWhenTheTrueResultDoesNotFit) {
    constexpr __int128_t one = __int128_t{1} << 32;
    const auto fits = [](__int128_t exact) { return exact >= INT64_MIN && exact <= INT64_MAX; };
    RandomGenerator random(14);
    for (int round = 0; round < 20'000; ++round) {
        const Fixed a = samples::any_fixed(random);
        const Fixed b = samples::any_fixed(random);
        const Fixed t = samples::any_fixed(random) / 4;
        const bool product_fits = fits(__int128_t{a.raw()} * b.raw() / one);
        ASSERT_EQ(after(a * b).empty(), product_fits) << a << " * " << b;
        ASSERT_EQ(after(detail::portable_fixed_product(a.raw(), b.raw())).empty(), product_fits) << a << " * " << b;
        ASSERT_EQ(after(a / b).empty(), b == 0 || fits(a.raw() * one / b.raw())) << a << " / " << b;
        const __int128_t between = a.raw() + (__int128_t{b.raw()} - a.raw()) * t.raw() / one;
        ASSERT_EQ(lerp(a, b, t).raw(), static_cast<std::int64_t>(between));
        ASSERT_EQ(after(0).empty(), fits(between)) << a << " to " << b << " by " << t;
    }
}
#endif

} // namespace overflow_test
