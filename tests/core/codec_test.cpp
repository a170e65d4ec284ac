#include <reprise/core/codec.hpp>

#include <bit>

#include <gmock/gmock.h>

#include <reprise/core/changes.hpp>
#include <reprise/core/random.hpp>
#include <reprise/core/value.hpp>

namespace codec_test {
using namespace reprise;
using testing::HasSubstr;

namespace before {
enum class Stance : std::uint8_t { stand, crouch, fly };
REPRISE_ENUM(Stance, stand, crouch, fly);

struct Extra {
    std::vector<std::string> notes{"a", "b"};
    double ratio = 0.25;
    Stance stance = Stance::fly;
};
REPRISE_FIELDS(Extra, notes, ratio, stance);

struct Fighter {
    std::int16_t health = 0;
    Extra removed;
    Stance stance = Stance::stand;
    std::int64_t speed = 0;
    std::array<int, 2> meters{};
};
REPRISE_FIELDS(Fighter, health, removed, stance, speed, meters);
} // namespace before

namespace after {
enum class Stance : int { crouch = 7, stand = 9 };
REPRISE_ENUM(Stance, crouch, stand);

struct Fighter {
    std::array<int, 3> meters{5, 5, 5};
    Fixed speed;
    int added = 42;
    Stance stance = Stance::stand;
    std::uint8_t health = 0;
};
REPRISE_FIELDS(Fighter, meters, speed, added, stance, health);
REPRISE_CHANGES(Fighter, dropped("removed"));
} // namespace after

struct Narrow {
    std::uint8_t a = 1;
    float b = 0.5F;
    before::Stance c = before::Stance::crouch;
};
REPRISE_FIELDS(Narrow, a, b, c);

struct Wide {
    after::Stance c = after::Stance::crouch;
    double b = 0.5;
    std::int64_t a = 1;
};
REPRISE_FIELDS(Wide, c, b, a);

template <class To, class From>
std::string problem_of(const From& value) {
    const Result<To> decoded = decode<To>(encode(value));
    return decoded ? "" : decoded.error().text();
}

TEST(Codec, MatchesFieldsAndEnumeratorsByName) {
    const auto fighter = decode<after::Fighter>(encode(before::Fighter{200, {}, before::Stance::crouch, -3, {1, 2}}));
    ASSERT_TRUE(fighter) << fighter.error().text();
    EXPECT_EQ(to_text(type_of<after::Fighter>(), &*fighter),
              "{meters: [1, 2, 5], speed: -3, added: 42, stance: crouch, health: 200}");
}

TEST(Codec, RefusesWhatWouldBeLost) {
    EXPECT_EQ(problem_of<after::Fighter>(before::Fighter{256}), "Fighter.health: 256 does not fit uint8");
    EXPECT_EQ(problem_of<after::Fighter>(before::Fighter{-1}), "Fighter.health: -1 does not fit uint8");
    EXPECT_THAT(problem_of<after::Fighter>(before::Fighter{.speed = 1LL << 31}), HasSubstr("does not fit Fixed"));
    EXPECT_THAT(problem_of<after::Fighter>(before::Fighter{.stance = before::Stance::fly}),
                testing::StartsWith(R"(Fighter.stance: Stance no longer has the value "fly". If it was renamed)"));
    EXPECT_THAT((problem_of<std::array<int, 2>>(std::array{1, 2, 3})),
                HasSubstr("3 elements, and there is room for only 2"));
    EXPECT_THAT(problem_of<before::Fighter>(after::Fighter{}), HasSubstr(R"(no longer has the field "added")"));
    EXPECT_THAT(problem_of<int>(1.5_fx), HasSubstr("stored as a Fixed, which does not convert to int32"));
    EXPECT_THAT(problem_of<std::int64_t>(UINT64_MAX), HasSubstr("does not fit"));
}

TEST(Codec, KeepsExtremesAndUnnamedEnumerators) {
    EXPECT_EQ(*decode<std::int64_t>(encode(INT64_MIN)), INT64_MIN);
    EXPECT_EQ(*decode<std::uint64_t>(encode(UINT64_MAX)), UINT64_MAX);
    EXPECT_EQ(*decode<before::Stance>(encode(before::Stance{200})), before::Stance{200});
    EXPECT_EQ(*decode<std::string>(encode(std::string("a\0b", 3))), std::string("a\0b", 3));
}

TEST(Codec, KeepsEveryFloat) {
    RandomGenerator random(1);
    for (int round = 0; round < 3000; ++round) {
        // Every other one is a denormal.
        const auto bits =
            static_cast<std::uint32_t>(random.next()) & (round % 2 == 0 ? ~0U : 0x807fffffU >> round % 24);
        const auto number = std::bit_cast<float>(bits);
        EXPECT_EQ(digest(number), digest(static_cast<double>(number)));
        if (number == number) { // NOLINT(misc-redundant-expression)
            EXPECT_EQ(std::bit_cast<std::uint32_t>(*decode<float>(encode(number))), bits);
        }
    }
}

TEST(Codec, SurvivesAnyDamage) {
    const std::string whole = encode(before::Fighter{});
    for (std::size_t length = 0; length < whole.size(); ++length)
        EXPECT_FALSE(decode<before::Fighter>(whole.substr(0, length))) << length;
    EXPECT_THAT(decode<before::Fighter>(whole + '\0').error().text(), HasSubstr("goes on after its end"));
    RandomGenerator random(2);
    int refused = 0;
    for (int round = 0; round < 3000; ++round) {
        std::string damaged = whole;
        damaged[random.below(damaged.size())] = static_cast<char>(random.next());
        refused += decode<after::Fighter>(damaged) ? 0 : 1;
    }
    EXPECT_GT(refused, 300);
}

TEST(Digest, IgnoresLayoutAndNoticesValues) {
    EXPECT_EQ(digest(Narrow{}), digest(Wide{}));
    EXPECT_NE(digest(Narrow{}), digest(Narrow{2}));
    EXPECT_NE(digest(0.0F), digest(-0.0F));
    EXPECT_EQ(digest(std::bit_cast<float>(0x7fc00001U)), digest(std::bit_cast<float>(0xff800abcU)));
    EXPECT_NE(digest(std::vector<std::string>{"ab", ""}), digest(std::vector<std::string>{"a", "b"}));
}

// Stored files depend on these.
TEST(Codec, FormatIsPinned) {
    using namespace std::string_literals;
    EXPECT_EQ(encode(Narrow{}), "\x04\x02\x03\x05\x06Stance\x03\x05stand\x06"
                                "crouch\x03"
                                "fly\x07\x06Narrow\x03\x01"
                                "a\x00\x01"
                                "b\x01\x01"
                                "c\x02\x03\x01\0\0\0\0\0\0\xe0\x3f\x02"s);
    EXPECT_EQ(name_id("a"), 0xaf63dc4c8601ec8cU);
    EXPECT_EQ(hash_bytes(""), 0x2d06800538d394c2U);
    EXPECT_EQ(digest(std::int8_t{-2}), hash_bytes("\xfe\xff\xff\xff\xff\xff\xff\xff"));
    const std::string first_piece = "\x88\x13\0\0\0\0\0\0"s + std::string(4088, 'x');
    EXPECT_EQ(digest(std::string(5000, 'x')), hash_bytes(std::string(912, 'x'), hash_bytes(first_piece)));
}

} // namespace codec_test
