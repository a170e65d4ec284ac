#include "script/internal/expression.hpp"
#include "stage.hpp"

namespace reprise::script_game::predicate_test {

namespace language = script::detail;
using script::ValueType;

struct Known {
    std::string_view name;
    ValueType type;
    std::optional<language::Datum> value;
    const Type* enumeration = nullptr;
};

/// "true", "false", or the error.
std::string outcome(std::string_view text) {
    const std::vector<Known> known{
        {"3v1.Pool<int>.sizes[2]", ValueType::integer, language::to_datum(7)},
        {"Body.position", ValueType::vec2, language::to_datum(Vec2{3, 4})},
        {"Hitbox.height", ValueType::text, language::to_datum(std::string_view("low")), &type_of<Height>()},
        {"Touched.victim", ValueType::entity, language::Datum{}},
        {"Gone.count", ValueType::integer, {}}};
    const auto resolve = [&](std::string_view rest, const language::Input* compared) -> Result<language::Input> {
        for (std::uint32_t index = 0; index < known.size(); ++index)
            if (rest.starts_with(known[index].name))
                return language::Input{known[index].name.size(), index, known[index].type, known[index].enumeration};
        if (rest.starts_with("Bad"))
            return fail("no such thing");
        const std::string_view word = rest.substr(0, rest.find(' '));
        if (compared != nullptr && compared->enumeration != nullptr && !rest.starts_with('\''))
            return language::Input{.length = word.size(), .text = std::string(word)};
        return language::Input{};
    };
    const Result<language::Predicate> predicate = language::Predicate::compile(text, resolve);
    if (!predicate)
        return predicate.error().text();
    return predicate->holds([&](std::uint32_t index) { return known[index].value; }) ? "true" : "false";
}

TEST(Predicate, ReadsWhatItsCallerResolves) {
    EXPECT_EQ(outcome("3v1.Pool<int>.sizes[2] * 2 < 14.5"), "true");
    EXPECT_EQ(outcome("3v1.Pool<int>.sizes[2] = 8"), "false");
    EXPECT_EQ(outcome("length(Body.position) == 5 and Body.position.y == 4"), "true");
    EXPECT_EQ(outcome("Hitbox.height == low and Hitbox.height != 'mid'"), "true");
    EXPECT_EQ(outcome("Touched.victim == null and 1 / 0 == 0"), "true");
}

TEST(Predicate, MakesOnlyTheTestOfAnAbsentInputFalse) {
    EXPECT_EQ(outcome("Gone.count == 0"), "false");
    EXPECT_EQ(outcome("Gone.count != 1"), "false");
    EXPECT_EQ(outcome("true and Gone.count < 1"), "false");
    EXPECT_EQ(outcome("Gone.count == 0 or Hitbox.height == low"), "true");
    EXPECT_EQ(outcome("max(Gone.count, 1) + 1 != 5"), "false");
    EXPECT_EQ(outcome("not Gone.count == 0 and not 1 > 2"), "true");
    EXPECT_EQ(outcome("not 1 > 2 and false"), "false");
    EXPECT_EQ(outcome("!(Gone.count == 0)"), "true");
    EXPECT_EQ(outcome("Gone.count == 0 ? false : true"), "true");
}

TEST(Predicate, KeepsAnAbsentInputFromTheTestsThatFollowIt) {
    EXPECT_EQ(outcome("Gone.count + (1 < 2 ? 1 : 2) > 0"), "false");
    EXPECT_EQ(outcome("1 + Gone.count + (1 < 2 ? 1 : 2) > 0"), "false");
    EXPECT_EQ(outcome("(Gone.count == 0) == !true"), "false");
    EXPECT_EQ(outcome("(Gone.count == 0) == (false or true)"), "false");
    EXPECT_EQ(outcome("Gone.count + (Gone.count < 2 ? 1 : 2) > 0"), "false");
    EXPECT_EQ(outcome("1 + (Gone.count < 2 ? 1 : 2) == 3"), "true");
    EXPECT_EQ(outcome("Gone.count + (1 < 2 ? 1 : 2) > 0 or true"), "true");
}

TEST(Predicate, RefusesWithAColumn) {
    EXPECT_EQ(outcome("1 < Bad"), "column 5: no such thing");
    EXPECT_EQ(outcome("Gone.count"), "column 1: expected bool, but this is int");
    EXPECT_EQ(outcome("random() < 1"), "column 1: random works only in a graph");
    EXPECT_TRUE(mentions(outcome("Hitbox.height == lwo"), R"(Height has no value "lwo")"));
    EXPECT_TRUE(mentions(outcome("self == null"), R"(there is no variable "self")"));
    EXPECT_TRUE(mentions(outcome("Touched.victim.Health"), R"(entity has no field "Health")"));
}

} // namespace reprise::script_game::predicate_test
