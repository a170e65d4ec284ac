#include <bit>
#include <cmath>
#include <limits>

#include <gtest/gtest.h>

#include <reprise/core/random.hpp>
#include <reprise/core/value.hpp>

namespace float_text_test {
using namespace reprise;

template <class Float>
std::string text_of(Float value) {
    return to_text(type_of<Float>(), &value);
}

template <class Float>
std::optional<Float> read(std::string_view text) {
    Float value = 0;
    return from_text(type_of<Float>(), &value, text) ? std::optional(value) : std::nullopt;
}

// Digests hash this text, so none of it may change.
TEST(FloatText, IsPinned) {
    using Limits = std::numeric_limits<float>;
    for (const auto& [value, text] : {std::pair{0.0F, "0"},
                                      {-0.0F, "-0"},
                                      {0.1F, "0.1"},
                                      {-12.5F, "-12.5"},
                                      {100.0F, "100"},
                                      {1e7F, "10000000"},
                                      {123456789.0F, "123456790"},
                                      {1e15F, "1000000000000000"},
                                      {1e16F, "1e+16"},
                                      {0.0001F, "0.0001"},
                                      {0.000015F, "1.5e-05"},
                                      {Limits::max(), "3.4028235e+38"},
                                      {Limits::denorm_min(), "1e-45"},
                                      {-Limits::infinity(), "-inf"},
                                      {Limits::quiet_NaN(), "nan"}})
        EXPECT_EQ(text_of(value), text);
    for (const auto& [value, text] : {std::pair{0.1 + 0.2, "0.30000000000000004"},
                                      {9999999999999998.0, "9999999999999998"},
                                      {-1.25e16, "-1.25e+16"},
                                      {0.00012, "0.00012"},
                                      {1e300, "1e+300"},
                                      {5e-324, "5e-324"}})
        EXPECT_EQ(text_of(value), text);
}

TEST(FloatText, ReadsBackAsTheSameBits) {
    RandomGenerator random(1);
    for (int round = 0; round < 5000; ++round) {
        const auto wide = std::bit_cast<double>(random.next());
        const auto narrow = std::bit_cast<float>(static_cast<std::uint32_t>(random.next()));
        ASSERT_TRUE(std::isnan(wide) || read<double>(text_of(wide)) == wide) << text_of(wide);
        ASSERT_TRUE(std::isnan(narrow) || read<float>(text_of(narrow)) == narrow) << text_of(narrow);
    }
}

TEST(FloatText, OutOfRangeOrMalformedIsRefused) {
    for (const char* text : {"1e39", "-1e39", "1e-46", "", "1.5x", " 1", "0x10", "1e", "+-1"})
        EXPECT_EQ(read<float>(text), std::nullopt) << text;
    EXPECT_EQ(read<double>("1e309"), std::nullopt);
    EXPECT_EQ(read<float>("+1.5"), 1.5F);
    EXPECT_EQ(read<float>("0e99"), 0.0F);
    EXPECT_EQ(read<float>("-inf"), -std::numeric_limits<float>::infinity());
    EXPECT_TRUE(std::isnan(read<double>("nan").value()));
}

} // namespace float_text_test
