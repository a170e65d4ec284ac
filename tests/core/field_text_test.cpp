#include <gmock/gmock.h>

#include <reprise/core/value.hpp>

namespace field_text_test {
using namespace reprise;

struct Kit {};
REPRISE_FIELDS(Kit);
struct Side {
    std::array<int, 2> meters{};
    Ref<Kit> kit;
};
REPRISE_FIELDS(Side, meters, kit);
struct Match {
    std::array<Side, 2> sides;
};
REPRISE_FIELDS(Match, sides);

TEST(FieldText, IndexesArraysAndNamesContent) {
    Content content;
    const Ref<Kit> sword = must(content.add("kits/sword.json", Kit{}));
    must(content.add("stage", 5));
    Match match;
    const auto set = [&](std::string_view path, std::string_view text) {
        const Result<> read = field_from_text(type_of<Match>(), &match, path, text, content);
        return read ? "" : read.error().text();
    };
    EXPECT_EQ(set("sides[1].meters[0]", "7") + set("sides[1].kit", "kits/sword.json"), "");
    EXPECT_TRUE(match.sides[1].meters[0] == 7 && match.sides[1].kit == sword && match.sides[0].kit != sword);
    EXPECT_EQ(set("sides[0]", "1,2,kits/sword.json") + set("sides[1].kit", ""), "");
    EXPECT_TRUE(match.sides[0].meters[1] == 2 && match.sides[0].kit == sword && match.sides[1].kit == Ref<Kit>());
    EXPECT_EQ(set("sides[1].kit", std::to_string(sword.id())), "");
    EXPECT_TRUE(match.sides[1].kit == sword);

    EXPECT_EQ(set("sides[0].kit", "axe"), "the content has no \"axe\"");
    EXPECT_EQ(set("sides[0].kit", "12"), "the content has no \"12\"");
    EXPECT_EQ(set("sides[0].kit", "stage"), "the content has no \"stage\" of this type");
    EXPECT_EQ(set("sides[2].kit", ""), "there is no element 2: the array has 2, counted from 0");
    EXPECT_EQ(set("sides[-1]", ""), "expected an index such as [0], not \"[-1]\"");
    EXPECT_EQ(set("sides[0][0]", ""), "Side is no array");
}

} // namespace field_text_test
