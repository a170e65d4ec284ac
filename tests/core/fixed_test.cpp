#include <reprise/core/fixed.hpp>

#include <cmath>
#include <limits>

#include <gmock/gmock.h>

#include "core/sample_numbers.hpp"

namespace fixed_test {
using namespace reprise;
using samples::any_fixed;
using testing::HasSubstr;

static_assert(std::is_trivially_copyable_v<Fixed> && sizeof(Fixed) == 8 && Fixed().raw() == 0);
static_assert(std::is_convertible_v<int, Fixed> && std::is_convertible_v<std::uint64_t, Fixed>);
static_assert(!std::is_constructible_v<Fixed, double> && !std::is_constructible_v<Fixed, float>);
static_assert(!std::is_constructible_v<Fixed, bool> && !std::is_constructible_v<int, Fixed>);
static_assert(1.5_fx * 2 == 3 && 1'000.25_fx == Fixed::ratio(4001, 4) && 25e-2_fx == .25_fx);
static_assert(2147483647.9999999998_fx == Fixed::highest(), "a double would round this up to 2^31");

TEST(Fixed, TruncatesTowardZero) {
    EXPECT_EQ((1_fx / 3).raw(), 1431655765);
    EXPECT_EQ((-1_fx / 3).raw(), -1431655765);
    EXPECT_EQ(Fixed::from_raw(-3) * 0.5_fx, Fixed::from_raw(-1));
    EXPECT_EQ(-5.5_fx % 2, -1.5_fx);
    EXPECT_EQ((-2.75_fx).to_int(), -2);
    EXPECT_EQ(Fixed::ratio(3'000'000'000'000, -2'000'000'000'000), -1.5_fx);
}

TEST(Fixed, WrapsAndDefinesDivisionByZero) {
    EXPECT_EQ(Fixed::highest() + Fixed::epsilon(), Fixed::lowest());
    EXPECT_EQ(-Fixed::lowest(), Fixed::lowest());
    EXPECT_EQ(Fixed::lowest() / -1, Fixed::lowest());
    EXPECT_EQ(Fixed::lowest() % -Fixed::epsilon(), 0);
    EXPECT_EQ(65536_fx * 65537, 65536);
    EXPECT_EQ(Fixed((std::int64_t{1} << 32) + 7), 7);
    EXPECT_EQ(5_fx / 0, 0);
    EXPECT_EQ(5_fx % 0, 0);
}

TEST(Fixed, PortableArithmeticEqualsTheCompilers) {
    RandomGenerator random(1);
    for (int round = 0; round < 20000; ++round) {
        const Fixed a = any_fixed(random);
        const Fixed b = any_fixed(random);
        ASSERT_EQ(detail::portable_fixed_product(a.raw(), b.raw()), (a * b).raw()) << a << " " << b;
        const auto x = static_cast<std::uint64_t>(a.raw());
        const auto y = static_cast<std::uint64_t>(b.raw());
        ASSERT_TRUE(detail::portable_multiply(x, y) == detail::wide_multiply(x, y)) << x << " " << y;
        const detail::Wide dividend{x, random.next()};
        ASSERT_TRUE(y == 0 || detail::portable_divide(dividend, y) == detail::wide_divide(dividend, y));
    }
}

// A digit's estimate is furthest off where halves of the operands are all zeros or all ones.
TEST(Fixed, PortableDivisionIsExactAtTheEdges) {
    std::vector<std::uint64_t> edges;
    constexpr std::array<std::uint64_t, 6> halves{0, 1, 0x7fffffff, 0x80000000, 0xfffffffe, 0xffffffff};
    for (const std::uint64_t upper : halves)
        for (const std::uint64_t lower : halves)
            edges.push_back(upper << 32 | lower);
    for (const std::uint64_t divisor : std::span(edges).subspan(1)) {
        for (const std::uint64_t quotient : edges) {
            for (const std::uint64_t rest : {std::uint64_t{0}, divisor / 2, divisor - 1}) {
                const detail::Wide dividend = detail::wide_multiply(quotient, divisor) + detail::Wide{0, rest};
                ASSERT_EQ(detail::portable_divide(dividend, divisor), quotient) << divisor << " " << rest;
            }
        }
    }
}

TEST(Fixed, ParsesToTheNearestValue) {
    EXPECT_EQ(Fixed::parse("0.1")->raw(), 429496730);
    EXPECT_EQ(Fixed::parse("-0.1")->raw(), -429496730);
    EXPECT_EQ(*Fixed::parse("+12."), 12);
    EXPECT_EQ(*Fixed::parse("0.00125E+3"), 1.25_fx);
    EXPECT_EQ(*Fixed::parse("-2147483648"), Fixed::lowest());
    EXPECT_EQ(Fixed::parse("0.000000000116415321826934814453125")->raw(), 1);
    EXPECT_EQ(Fixed::parse("0.000000000116415321826934814453124999999")->raw(), 0);
    EXPECT_EQ(*Fixed::parse("1" + std::string(500, '0') + "e-500"), 1);
    EXPECT_EQ(*Fixed::parse("0e99999999999999999999999"), 0);
    EXPECT_EQ(*Fixed::parse("7e-99999999999999999999999"), 0);
}

TEST(Fixed, SaysWhyTextIsRefused) {
    for (const char* junk : {"", "-", ".", "e3", "1e", "1e+", "+-1", " 1", "1 ", "1,5", "1.2.3", "0x10", "nan", "1'0"})
        EXPECT_THAT(Fixed::parse(junk).error().text(), HasSubstr("is not a number")) << junk;
    for (const char* huge : {"2147483648", "2147483647.9999999999", "-2147483648.0000000002", "1e99999999999999999999"})
        EXPECT_THAT(Fixed::parse(huge).error().text(), HasSubstr("out of range")) << huge;
}

TEST(Fixed, PrintsTheShortestTextThatReadsBack) {
    EXPECT_EQ(to_string(-0.1_fx), "-0.1");
    EXPECT_EQ(to_string(300_fx), "300");
    EXPECT_EQ(to_string(Fixed::epsilon()), "0.0000000002");
    EXPECT_EQ(to_string(Fixed::lowest()), "-2147483648");
    RandomGenerator random(2);
    for (int round = 0; round < 5000; ++round) {
        const Fixed value = any_fixed(random);
        ASSERT_EQ(*Fixed::parse(to_string(value)), value);
        const std::string brief = "3." + std::to_string(random.below(100'000'000)) + "1";
        ASSERT_EQ(to_string(*Fixed::parse(brief)), brief);
    }
}

TEST(Fixed, ConvertsDoublesForHosts) {
    EXPECT_EQ(Fixed::from_double(-0.1), -0.1_fx);
    EXPECT_EQ((-2.25_fx).to_double(), -2.25);
    EXPECT_EQ(Fixed::from_double(0x1p31), Fixed::highest());
    EXPECT_EQ(Fixed::from_double(-std::numeric_limits<double>::infinity()), Fixed::lowest());
    EXPECT_EQ(Fixed::from_double(std::nan("")), 0);
}

} // namespace fixed_test
