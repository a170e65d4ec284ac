#include <reprise/core/value.hpp>

#include <gmock/gmock.h>

#include <reprise/core/content.hpp>
#include <reprise/core/vec.hpp>

namespace fields_test {
using namespace reprise;
using testing::HasSubstr;

enum class Mood : std::int8_t { calm = -1, angry = 5 };
REPRISE_ENUM(Mood, calm, angry);

struct Item {
    std::uint8_t count = 1;
    float weight = 0;
};
REPRISE_FIELDS(Item, count, weight);

struct Hero {
    bool awake = true;
    Mood mood = Mood::calm;
    Vec2 aim;
    std::array<std::int16_t, 2> slots{};
    std::string name;
    std::vector<Item> items;
};
REPRISE_FIELDS(Hero, awake, mood, aim, slots, name, items);

template <class T>
class Box {
public:
    static std::string reprise_name() { return "Box<" + type_of<T>().name + ">"; }

private:
    T inside_{};
    int rows_[2][3]{};
    friend REPRISE_FIELDS(Box, inside_, rows_);
};

struct Undescribed {};
static_assert(Described<Hero> && Described<Box<Mood>> && !Described<Undescribed> && !Described<int*>);

std::string problem_of(std::string_view path, std::string_view text) {
    Hero hero;
    const Result<> read = field_from_text(type_of<Hero>(), &hero, path, text);
    return read ? "" : read.error().text();
}

TEST(Fields, DescribeNamesTypesAndOffsets) {
    const Type& type = type_of<Hero>();
    ASSERT_EQ(type.fields.size(), 6U);
    EXPECT_EQ(type.name, "Hero");
    EXPECT_EQ(type.id, name_id("Hero"));
    EXPECT_EQ(type.fields[2].name, "aim");
    EXPECT_EQ(type.fields[2].type, &type_of<Vec2>());
    EXPECT_EQ(type.fields[2].offset, offsetof(Hero, aim));
    EXPECT_EQ(type.fields[3].type->length, 2U);
    EXPECT_EQ(type.fields[5].type->element, &type_of<Item>());
    EXPECT_EQ(type_of<Mood>().enumerators[0].value, -1);
}

TEST(Fields, ReachPrivateMembersOfTemplates) {
    const Box<Mood> box;
    EXPECT_EQ(type_of<Box<Mood>>().name, "Box<Mood>");
    EXPECT_EQ(to_text(type_of<Box<Mood>>(), &box), "{inside: 0, rows: [[0, 0, 0], [0, 0, 0]]}");
}

TEST(Value, CopiesWhatItHolds) {
    Hero hero{.name = std::string(40, 'x')};
    const Value original = hero;
    Value copy = original;
    static_cast<Hero*>(copy.data())->name = "y";
    EXPECT_EQ(original.as<Hero>()->name, hero.name);
    EXPECT_EQ(copy.as<Hero>()->name, "y");
    EXPECT_EQ(copy.as<Item>(), nullptr);
    EXPECT_EQ(Value().type(), nullptr);
}

TEST(Text, ShowsValuesWithTheirTextEscaped) {
    const Hero hero{false, Mood::angry, {0.5_fx, -1}, {3, -4}, "a\"\n", {{2, 0.1F}}};
    EXPECT_EQ(to_text(type_of<Hero>(), &hero), R"({awake: false, mood: angry, aim: {x: 0.5, y: -1}, slots: [3, -4], )"
                                               R"(name: "a\"\x0a", items: [{count: 2, weight: 0.1}]})");
}

TEST(Text, IsReadIntoFields) {
    Hero hero;
    for (const auto& [path, text] : {std::pair{"aim", "0.5,-1"},
                                     {"aim.y", "2"},
                                     {"mood", "angry"},
                                     {"awake", "false"},
                                     {"slots", "+7,-32768"},
                                     {"name", "a, b"}})
        ASSERT_TRUE(field_from_text(type_of<Hero>(), &hero, path, text)) << path;
    EXPECT_EQ(to_text(type_of<Hero>(), &hero),
              R"({awake: false, mood: angry, aim: {x: 0.5, y: 2}, slots: [7, -32768], name: "a, b", items: []})");
}

TEST(Text, ThatDoesNotFitNamesTheCause) {
    EXPECT_EQ(problem_of("ami", "1"), R"(Hero has no field "ami"; did you mean "aim"?)");
    EXPECT_THAT(problem_of("aim", "1"), HasSubstr("takes 2 values"));
    EXPECT_EQ(problem_of("slots", "1,32768"), R"("32768" is no int16)");
    EXPECT_EQ(problem_of("awake", "2"), R"("2" is no bool)");
    EXPECT_THAT(problem_of("mood", "angy"), HasSubstr(R"(did you mean "angry"?)"));
    EXPECT_THAT(problem_of("items", "1"), HasSubstr("cannot be written as text"));
}

TEST(Difference, NamesThePathAndBothValues) {
    const auto between = [](const Hero& a, const Hero& b) {
        const auto found = first_difference(type_of<Hero>(), &a, &b, {});
        return found ? found->path + ": " + found->left + " | " + found->right : "none";
    };
    const float nan = std::numeric_limits<float>::quiet_NaN();
    EXPECT_EQ(between({.aim = {0, 1}}, {.aim = {0, 1.25_fx}}), "aim.y: 1 | 1.25");
    EXPECT_EQ(between({.items = {{}, {3}}}, {.items = {{}, {4}}}), "items[1].count: 3 | 4");
    EXPECT_EQ(between({}, {.items = {{}}}), "items[0]: absent | {count: 1, weight: 0}");
    EXPECT_EQ(between({.items = {{1, nan}}}, {.items = {{1, -nan}}}), "none");
    EXPECT_EQ(between({.items = {{1, 0.0F}}}, {.items = {{1, -0.0F}}}), "items[0].weight: 0 | -0");
}

} // namespace fields_test
