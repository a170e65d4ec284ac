#include <reprise/core/exact.hpp>

#include <cfenv>
#include <cmath>
#include <limits>
#include <vector>

#include <gtest/gtest.h>

#include "core/internal/fault_scope.hpp"
#include "core/sample_numbers.hpp"
#include "support/exact_hash.hpp"

namespace exact_test {
using namespace reprise;
using Long = long double;

#ifndef REPRISE_EXACT_ROUNDS
#define REPRISE_EXACT_ROUNDS 3000
#endif

template <class Float>
struct Function {
    const char* name;
    Float (*exact)(Float, Float);
    Long (*reference)(Long, Long);
};

#define REPRISE_BOTH(name, ...)                                                                                        \
    Function<Float> {                                                                                                  \
#name, [](Float x,                                                                                             \
                  [[maybe_unused]] Float                                                                               \
                      y) { return exact::name(__VA_ARGS__); }, [](Long x, [[maybe_unused]] Long                        \
                                                                              y) { return std::name(__VA_ARGS__); }    \
    }

template <class Float>
std::vector<Function<Float>> functions() {
    return {REPRISE_BOTH(sin, x),      REPRISE_BOTH(cos, x),     REPRISE_BOTH(tan, x),   REPRISE_BOTH(asin, x),
            REPRISE_BOTH(acos, x),     REPRISE_BOTH(atan, x),    REPRISE_BOTH(exp, x),   REPRISE_BOTH(exp2, x),
            REPRISE_BOTH(log, x),      REPRISE_BOTH(log2, x),    REPRISE_BOTH(log10, x), REPRISE_BOTH(pow, x, y),
            REPRISE_BOTH(atan2, x, y), REPRISE_BOTH(hypot, x, y)};
}

/// The error in units of the last place; infinite if a NaN, an infinity or a sign is wrong.
template <class Float>
Long units_off(Float got, Long wanted) {
    using Limits = std::numeric_limits<Float>;
    const auto nearest = static_cast<Float>(wanted);
    if (std::isnan(got) || std::isnan(wanted))
        return std::isnan(got) && std::isnan(wanted) ? 0 : HUGE_VALL;
    if (std::signbit(got) != std::signbit(wanted))
        return HUGE_VALL;
    if (std::isinf(nearest))
        return got == nearest ? 0 : HUGE_VALL;
    const int exponent = std::max(std::ilogb(wanted), Limits::min_exponent - 1);
    return std::ldexp(std::abs(got - wanted), Limits::digits - 1 - exponent);
}

template <class Float>
void expect_accurate(const Function<Float>& function, Float x, Float y) {
    const Long wanted = function.reference(x, y);
    Long allowed = 0.52L;
    if (std::string_view(function.name) == "pow" && std::is_same_v<Float, double> && std::isnormal(wanted))
        allowed = 0.57L + 0.01L * std::abs(std::log(std::abs(wanted)));
    const Float got = function.exact(x, y);
    ASSERT_LE(units_off(got, wanted), allowed)
        << function.name << std::hexfloat << " of " << x << ", " << y << " is " << got << ", not " << wanted;
}

/// Of everyday size or of any, and often close to 1, to a whole number or to a right angle.
template <class Float>
Float any_float(RandomGenerator& random) {
    using Limits = std::numeric_limits<Float>;
    const Long fraction = static_cast<Long>(static_cast<std::int64_t>(random.next())) * 0x1p-63L;
    const int whole = random.between(-100, 100);
    switch (random.below(6)) {
    case 0:
        return static_cast<Float>(
            std::ldexp(fraction, random.between(Limits::min_exponent - Limits::digits, Limits::max_exponent)));
    case 1: return static_cast<Float>(1 + std::ldexp(fraction, -random.between(0, Limits::digits)));
    case 2: return static_cast<Float>(whole * 0xc.90fdaa22168c235p-3L);
    case 3: return static_cast<Float>(whole);
    default: return static_cast<Float>(std::ldexp(fraction, random.between(-1, 10)));
    }
}

template <class Float>
struct ExactFloats : testing::Test {
    void SetUp() override {
#ifndef __GLIBC__
        GTEST_SKIP() << "other C libraries are too inexact in long double to be the reference";
#endif
    }
};
using Floats = testing::Types<float, double>;
TYPED_TEST_SUITE(ExactFloats, Floats, );

TYPED_TEST(ExactFloats, AreAsAccurateAsStated) {
    RandomGenerator random(1);
    for (const Function<TypeParam>& function : functions<TypeParam>()) {
        for (int round = 0; round < REPRISE_EXACT_ROUNDS && !this->HasFailure(); ++round) {
            const auto x = any_float<TypeParam>(random);
            expect_accurate(function, x, any_float<TypeParam>(random));
        }
    }
}

TYPED_TEST(ExactFloats, FollowCAtZerosInfinitiesAndTheEndsOfTheRange) {
    using Limits = std::numeric_limits<TypeParam>;
    std::vector<TypeParam> edges{0,
                                 0.5,
                                 1,
                                 2,
                                 3,
                                 65,
                                 128,
                                 1024,
                                 1075,
                                 0x1p62,
                                 0x1p64,
                                 Limits::denorm_min(),
                                 Limits::min(),
                                 Limits::max(),
                                 Limits::infinity()};
    // No double is closer to a multiple of a right angle.
    if constexpr (std::is_same_v<TypeParam, double>)
        edges.push_back(0x1.6ac5b262ca1ffp+849);
    for (const Function<TypeParam>& function : functions<TypeParam>()) {
        for (const TypeParam x : edges)
            for (const TypeParam y : edges)
                for (const int signs : {0, 1, 2, 3})
                    expect_accurate(function, signs % 2 == 0 ? x : -x, signs / 2 == 0 ? y : -y);
        EXPECT_TRUE(std::isnan(function.exact(Limits::quiet_NaN(), 0))) << function.name;
    }
}

TEST(Exact, GivesWholeResultsExactly) {
    EXPECT_EQ(exact::pow(10.0, 15.0), 1e15);
    EXPECT_EQ(exact::pow(-3.0F, 5.0F), -243);
    EXPECT_EQ(exact::pow(81.0, 0.25), 3);
    EXPECT_EQ(exact::log10(1e22), 22);
    EXPECT_EQ(exact::log2(0.125F), -3);
    EXPECT_EQ(exact::hypot(3.0F, 4.0F), 5);
    EXPECT_EQ(pow(10_fx, 9), 1'000'000'000);
    EXPECT_EQ(pow(-2_fx, 31), Fixed::lowest());
    EXPECT_EQ(pow(-1_fx, 1001), -1);
    EXPECT_EQ(pow(2_fx, -3), 0.125_fx);
    EXPECT_EQ(pow(81_fx, 0.25_fx), 3);
    EXPECT_EQ(exp2(30_fx), 1 << 30);
    EXPECT_EQ(log10(1000_fx), 3);
    EXPECT_EQ(exp(0_fx), 1);
}

TEST(Exact, GivesThePinnedBitsInEveryRoundingMode) {
    for (const int mode : {FE_UPWARD, FE_TOWARDZERO, FE_TONEAREST}) {
        std::fesetround(mode);
        EXPECT_EQ(to_hex(test_support::exact_math_hash()), to_hex(test_support::pinned_exact_math_hash));
    }
}

TEST(Exact, LeavesUnqualifiedCallsOnOtherNumbersToTheCLibrary) {
    // NOLINTNEXTLINE(performance-type-promotion-in-math-fn)
    static_assert(std::is_floating_point_v<decltype(sin(1.0F) + exp(1.0) + log(2) + pow(2, 3) + pow(2.0F, 3))>);
    static_assert(std::is_same_v<decltype(pow(2, 0.5_fx)), Fixed>);
    EXPECT_EQ(pow(2, 40), 0x1p40);
}

TEST(ExactFixed, IsAsAccurateAsStated) {
    RandomGenerator random(2);
    const auto expect_close = [](const char* name, Fixed x, Fixed got, Long wanted, Long share) {
        wanted = std::clamp(wanted, samples::real(Fixed::lowest()), samples::real(Fixed::highest()));
        EXPECT_LE(std::abs(samples::real(got) - wanted), 0.51L * 0x1p-32L + share * std::abs(wanted))
            << name << ' ' << x;
    };
    for (int round = 0; round < REPRISE_EXACT_ROUNDS && !HasFailure(); ++round) {
        const Fixed x = round % 2 == 0 ? samples::any_fixed(random) : random.between(-32_fx, 32_fx);
        const Long real = samples::real(x);
        expect_close("atan", x, atan(x), std::atan(real), 0);
        expect_close("exp", x, exp(x), std::exp(real), 0x1p-58L);
        expect_close("exp2", x, exp2(x), std::exp2(real), 0x1p-58L);
        if (x <= 0)
            continue;
        expect_close("log", x, log(x), std::log(real), 0);
        expect_close("log2", x, log2(x), std::log2(real), 0);
        expect_close("log10", x, log10(x), std::log10(real), 0);
        for (const Fixed y : {samples::any_fixed(random), random.between(-8_fx, 8_fx), Fixed(random.between(-70, 70))})
            expect_close("pow", x, pow(x, y), std::pow(real, samples::real(y)), 0x1p-55L);
    }
}

TEST(ExactFixed, IsDefinedOutsideItsDomainAndFaultsOnOverflow) {
    struct Sink final : detail::FaultSink {
        void fault(std::string message) override { faults += message + ';'; }
        std::string faults;
    } sink;
    const detail::FaultScope scope(&sink);
    EXPECT_EQ(log(0_fx), Fixed::lowest());
    EXPECT_EQ(log2(-1_fx), Fixed::lowest());
    EXPECT_EQ(exp(log(0_fx)), 0);
    EXPECT_EQ(pow(0_fx, 0), 1);
    EXPECT_EQ(pow(0_fx, 0.5_fx), 0);
    EXPECT_EQ(pow(0_fx, -1), 0);
    EXPECT_EQ(pow(-8_fx, 0.5_fx), 0);
    EXPECT_EQ(sink.faults, "");
    EXPECT_EQ(exp(22_fx), Fixed::highest());
    EXPECT_EQ(exp2(31_fx), Fixed::highest());
    EXPECT_EQ(pow(-10_fx, 11), Fixed::lowest());
    EXPECT_EQ(sink.faults, "exp overflowed;exp2 overflowed;pow overflowed;");
}

} // namespace exact_test
