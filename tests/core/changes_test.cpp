#include <reprise/core/changes.hpp>

#include <gmock/gmock.h>

#include <reprise/core/codec.hpp>
#include <reprise/core/value.hpp>
#include <reprise/core/vec.hpp>

#include "core/internal/plain_value.hpp"

namespace changes_test {
using namespace reprise;
using testing::HasSubstr;

namespace first {
enum class Stance : std::uint8_t { stand, crouch, prone, kneel };
REPRISE_ENUM(Stance, stand, crouch, prone, kneel);

struct Purse {
    int gold = 7;
    int debt = 2;
    int percent = 50;
    Stance stance = Stance::crouch;
    int place = 3;
};
REPRISE_FIELDS(Purse, gold, debt, percent, stance, place);
} // namespace first

namespace renamed_twice {
enum class Stance : std::uint8_t { duck, stand, prone, kneel };
REPRISE_ENUM(Stance, duck, stand, prone, kneel);
REPRISE_CHANGES(Stance, renamed("crouch", "duck"));

struct Wallet {
    int zlotys = 0;
    int debt = 0;
    int percent = 0;
    Stance stance = Stance::stand;
    int place = 0;
};
REPRISE_FIELDS(Wallet, zlotys, debt, percent, stance, place);
REPRISE_CHANGES(Wallet, was("Purse"), renamed("gold", "coins"), was("Pouch"), renamed("coins", "zlotys"));
} // namespace renamed_twice

namespace revised {
enum class Stance : std::uint8_t { stand, crouch };
REPRISE_ENUM(Stance, stand, crouch);

void from_kneeling(const first::Stance&, Stance& stance) {
    stance = Stance::crouch;
}
REPRISE_CHANGES(Stance, dropped("prone"), migrated<from_kneeling>());

struct Purse {
    int coins = 0;
    int gold = 99; ///< A new field with an old name.
    int points = 0;
    Stance stance = Stance::stand;
    Vec2 place;
};
REPRISE_FIELDS(Purse, coins, gold, points, stance, place);

struct WithPercent {
    int percent = 0;
};
REPRISE_FIELDS(WithPercent, percent);

Result<> from_percent(const WithPercent& old, Purse& purse) {
    if (old.percent > 100)
        return fail("more than everything");
    purse.points = old.percent * 3 + purse.coins;
    return {};
}

struct WithPlace {
    int place = 0;
};
REPRISE_FIELDS(WithPlace, place);

void from_place(const WithPlace& old, Purse& purse) {
    purse.place = {old.place, 1};
}
REPRISE_CHANGES(Purse, renamed("gold", "coins"), dropped("debt"), migrated<from_percent>(), migrated<from_place>(),
                renamed("new_gold", "gold"));
} // namespace revised

namespace undeclared {
enum class Stance : std::uint8_t { stand, duck, prone, kneel };
REPRISE_ENUM(Stance, stand, duck, prone, kneel);

struct Purse {
    int coins = 0;
    int debt = 0;
    int percent = 0;
    first::Stance stance = first::Stance::stand;
    int place = 0;
};
REPRISE_FIELDS(Purse, coins, debt, percent, stance, place);
} // namespace undeclared

struct Score {
    int total = 0;
    int best = 0;
};
REPRISE_FIELDS(Score, total, best);

void from_number(const int& old, Score& score) {
    score = {old, old};
}
REPRISE_CHANGES(Score, migrated<from_number>());

// Files hold a value in one of two ways, and the same changes must hold for both.
struct Encoded {
    template <class To, class From>
    static Result<To> convert(const From& value) {
        return decode<To>(encode(value));
    }
};
struct AsPaths {
    template <class To, class From>
    static Result<To> convert(const From& value) {
        To read{};
        REPRISE_TRY(detail::restore_value(type_of<To>(), &read, detail::store_value(type_of<From>(), &value, {}), {}));
        return read;
    }
};

template <class Way>
struct Changes : testing::Test {
    template <class To, class From>
    static std::string read_as(const From& value) {
        const Result<To> read = Way::template convert<To>(value);
        return read ? to_text(type_of<To>(), &*read) : read.error().text();
    }
};
using Ways = testing::Types<Encoded, AsPaths>;
TYPED_TEST_SUITE(Changes, Ways, );

TYPED_TEST(Changes, RenamesKeepEveryValue) {
    EXPECT_EQ(TestFixture::template read_as<renamed_twice::Wallet>(first::Purse{}),
              "{zlotys: 7, debt: 2, percent: 50, stance: duck, place: 3}");
}

TYPED_TEST(Changes, DropsAndMigrationsApplyToOldValues) {
    EXPECT_EQ(TestFixture::template read_as<revised::Purse>(first::Purse{}),
              "{coins: 7, gold: 99, points: 157, stance: crouch, place: {x: 3, y: 1}}");
    EXPECT_THAT(TestFixture::template read_as<revised::Purse>(first::Purse{.stance = first::Stance::prone}),
                HasSubstr("stance: stand"));
    EXPECT_THAT(TestFixture::template read_as<revised::Purse>(first::Purse{.stance = first::Stance::kneel}),
                HasSubstr("stance: crouch"));
    EXPECT_EQ(TestFixture::template read_as<Score>(12), "{total: 12, best: 12}");
    EXPECT_EQ(TestFixture::template read_as<revised::Purse>(first::Purse{.percent = 101}),
              "Purse: more than everything");
}

TYPED_TEST(Changes, MigrationsLeaveTodaysValuesAlone) {
    EXPECT_EQ(TestFixture::template read_as<revised::Purse>(revised::Purse{1, 2, 3, revised::Stance::stand, {4, 5}}),
              "{coins: 1, gold: 2, points: 3, stance: stand, place: {x: 4, y: 5}}");
    EXPECT_EQ(TestFixture::template read_as<Score>(Score{1, 2}), "{total: 1, best: 2}");
}

TYPED_TEST(Changes, DataWithNoPlaceIsRefusedWithTheLineToWrite) {
    EXPECT_THAT(TestFixture::template read_as<undeclared::Purse>(first::Purse{}),
                HasSubstr(R"(Purse no longer has the field "gold". If it was renamed, write )"
                          R"(REPRISE_CHANGES(Purse, renamed("gold", "coins")); if it was dropped on purpose, write )"
                          R"(REPRISE_CHANGES(Purse, dropped("gold"));)"));
    EXPECT_THAT(TestFixture::template read_as<undeclared::Stance>(first::Stance::crouch),
                HasSubstr(R"(REPRISE_CHANGES(Stance, renamed("crouch", )"));
    EXPECT_THAT(TestFixture::template read_as<revised::Purse>(undeclared::Purse{}),
                HasSubstr("before that rename was declared"));
}

TYPED_TEST(Changes, ATypeThatHasItsLineIsToldToExtendIt) {
    EXPECT_THAT(TestFixture::template read_as<Score>(Vec2{}),
                HasSubstr(R"(if it was dropped on purpose, end its REPRISE_CHANGES with dropped("x");)"));
}

template <class T>
struct Handle {
    int index = 0;
    static std::string reprise_name() { return "Handle<Link>"; }
    friend REPRISE_FIELDS(Handle, index);
};

struct Link {
    Handle<Link> next;
};
REPRISE_FIELDS(Link, next);
REPRISE_CHANGES(Link, was("Node"));

TEST(Renames, ReachATemplateThatItsArgumentHolds) {
    EXPECT_EQ(type_of<Link>().fields.at(0).type->stored_name, "Handle<Node>");
    EXPECT_EQ(detail::with_argument_renamed("A<A, AA, B<A>>.A", "A", "A<A>"), "A<A<A>, AA, B<A<A>>>.A");
}

TEST(Renames, ChangeNeitherBytesNorDigests) {
    const renamed_twice::Wallet wallet{7, 2, 50, renamed_twice::Stance::duck, 3};
    const first::Purse purse;
    EXPECT_EQ(digest(wallet), digest(purse));
    EXPECT_EQ(type_of<renamed_twice::Wallet>().id, type_of<first::Purse>().id);
    const auto stored = [](const auto& value, detail::Names names) {
        return encode(detail::store_value(type_of<std::remove_cvref_t<decltype(value)>>(), &value, {}, names));
    };
    EXPECT_EQ(stored(wallet, detail::Names::stored), stored(purse, detail::Names::stored));
    EXPECT_THAT(stored(wallet, detail::Names::current), testing::AllOf(HasSubstr("Wallet"), HasSubstr("duck")));
}

TEST(Migrations, RunForEveryElementOfAList) {
    const auto scores = must(decode<std::vector<Score>>(encode(std::vector{1, 2})));
    EXPECT_EQ(to_text(type_of<std::vector<Score>>(), &scores), "[{total: 1, best: 1}, {total: 2, best: 2}]");
    const auto purses = must(decode<std::vector<revised::Purse>>(encode(std::vector<first::Purse>{{1}, {2}})));
    EXPECT_EQ(purses.at(0).points, 151);
    EXPECT_EQ(purses.at(1).points, 152);
}

} // namespace changes_test
