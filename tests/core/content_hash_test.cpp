#include <gtest/gtest.h>

#include <reprise/core.hpp>

#include "core/internal/content_hash.hpp"

namespace content_hash_test {
using namespace reprise;

// clang-format off
enum class Surface : std::uint8_t { ice, mud };                  REPRISE_ENUM(Surface, ice, mud);
struct Tuning { int gravity = 10; Surface surface{}; std::vector<Fixed> steps; std::string title; Ref<int> next; };
REPRISE_FIELDS(Tuning, gravity, surface, steps, title, next);
// clang-format on

namespace later {
// clang-format off
enum class Surface : std::uint8_t { mud, frost };                REPRISE_ENUM(Surface, mud, frost);
REPRISE_CHANGES(Surface, renamed("ice", "frost"));
struct Tuning { float drag = 0; Surface surface = Surface::frost; std::int64_t pull = 10; std::string title; };
REPRISE_FIELDS(Tuning, drag, surface, pull, title);
REPRISE_CHANGES(Tuning, renamed("gravity", "pull"));
// clang-format on
} // namespace later

struct Opaque {};

struct Baked {
    std::uint64_t recipe = 0;
    [[nodiscard]] std::uint64_t content_hash() const { return recipe; }
};

template <class T, class... Source>
Content::Item item_of(T value, Source... source) {
    Content content;
    must(content.add("item", std::move(value), source...));
    return content.items()[0];
}

std::uint64_t hash_of_text(std::string_view text) {
    return item_of(Opaque{}, text).hash;
}

TEST(ContentHash, EveryPartOfADescribedValueCounts) {
    const std::vector<Tuning> all{{},
                                  {.gravity = 0},
                                  {.gravity = 11},
                                  {.surface = Surface::mud},
                                  {.steps = {0}},
                                  {.steps = {0, 0}},
                                  {.steps = {1, 0}},
                                  {.steps = {0, 1}},
                                  {.title = "a"},
                                  {.next = Ref<int>("a")},
                                  {.next = Ref<int>("b")}};
    for (const Tuning& one : all) {
        EXPECT_NE(item_of(one).hash, 0U);
        for (const Tuning& other : all)
            EXPECT_EQ(item_of(one).hash == item_of(other).hash, &one == &other);
    }
    EXPECT_NE(item_of(0).hash, item_of(1).hash);
}

TEST(ContentHash, AValueKeepsItsHashWhileItsTypeGrows) {
    EXPECT_EQ(item_of(Tuning{}).hash, item_of(later::Tuning{}).hash);
    EXPECT_NE(item_of(Tuning{}).hash, item_of(later::Tuning{.drag = 1}).hash);
    EXPECT_NE(item_of(Tuning{}).hash, item_of(later::Tuning{.surface = later::Surface::mud}).hash);
}

TEST(ContentHash, ARefCountsAlikeBeforeAndAfterItsItemIsAdded) {
    Content content;
    must(content.add("a", 1));
    const Tuning tuning{.next = Ref<int>("a")};
    EXPECT_EQ(content.item(must(content.add("item", tuning)).id())->hash, item_of(tuning).hash);
}

TEST(ContentHash, ATypeMayHashItself) {
    EXPECT_NE(item_of(Baked{0}).hash, 0U);
    EXPECT_NE(item_of(Baked{0}).hash, item_of(Baked{1}).hash);
    EXPECT_EQ(item_of(Baked{1}).hash, item_of(Baked{1}, "its text").hash);
}

TEST(ContentHash, TheFormOfJsonDoesNotCount) {
    const std::uint64_t plain = hash_of_text(R"({"a":[1.5,100],"b":{"c":"x"}})");
    EXPECT_EQ(plain, hash_of_text("\xEF\xBB\xBF// Note.\r\n{\"$schema\": \"s\",\r\n\r\n \"a\": [ 1.50, 1e2 ], /* x */"
                                  R"("b": {"description": "Hi.", "c": "\u0078"}})"));
    for (const char* other : {R"({"a":[100,1.5],"b":{"c":"x"}})", R"({"a":[1.5,"100"],"b":{"c":"x"}})",
                              R"({"a":[1.5,100],"b":{"c":"x "}})", R"({"a":[1.5,100],"b":{"c":"x"},"layout":[1]})",
                              R"({"a":[1.5,100],"b":{"c":"x","description":3}})", R"({"a":[1.5,10],"b":{"c":"x"}})"})
        EXPECT_NE(plain, hash_of_text(other)) << other;
}

TEST(ContentHash, TheOrderOfKeysCountsUnlessTheValueShowsItsEffect) {
    const char* one = R"({"a": 1, "b": 2})";
    const char* other = R"({"b": 2, "a": 1})";
    EXPECT_NE(hash_of_text(one), hash_of_text(other));
    EXPECT_EQ(item_of(Tuning{}, one).hash, item_of(Tuning{}, other).hash);
    EXPECT_NE(item_of(Tuning{.steps = {1, 2}}, one).hash, item_of(Tuning{.steps = {2, 1}}, other).hash);
    EXPECT_NE(item_of(Tuning{}, one).hash, item_of(Tuning{}, R"({"a": 2, "b": 1})").hash);
}

TEST(ContentHash, TheFormOfTextDoesNotCountButEveryByteOfDataDoes) {
    EXPECT_EQ(hash_of_text("#..\n .#"), hash_of_text("\xEF\xBB\xBF\r\n#..  \r\n\r\n .#\r\n"));
    EXPECT_NE(hash_of_text("#..\n .#"), hash_of_text("#..\n.#"));
    EXPECT_NE(hash_of_text("ab\nc"), hash_of_text("a\nbc"));
    EXPECT_NE(hash_of_text("\x01\n\n"), hash_of_text("\x01\n"));
    EXPECT_NE(hash_of_text("\xFF\r"), hash_of_text("\xFF\n"));
}

TEST(ContentHash, FormThatChangesAListCounts) {
    using Rows = std::vector<std::string>;
    const std::uint64_t plain = item_of(Rows{"#", "#"}, "#\n#").hash;
    EXPECT_EQ(plain, item_of(Rows{"#", "#"}, "#\r\n\r\n#\r\n").hash);
    EXPECT_NE(plain, item_of(Rows{"#", "", "#"}, "#\n\n#").hash);
    EXPECT_NE(plain, item_of(Rows{"# ", "#"}, "# \n#").hash);
    EXPECT_EQ(item_of(std::string("[1]"), "[1]").hash, item_of(std::string("[ 1 ]"), "[ 1 ]").hash);
    EXPECT_EQ(item_of(std::vector<Opaque>(2), "#").hash, hash_of_text("#"));
}

TEST(ContentHash, NumbersHaveOneSpelling) {
    for (const char* same : {"1.5", "1.50", "15e-1", "0.15E+1", "001.5", ".15e1"})
        EXPECT_EQ(detail::canonical_number(same), "15e-1") << same;
    EXPECT_EQ(detail::canonical_number("-1200"), "-12e2");
    EXPECT_EQ(detail::canonical_number("0.00e7"), "0");
    EXPECT_EQ(detail::canonical_number("1e99999999999"), "1e99999999999");
}

TEST(ContentHash, FilesOfFormat1HoldThatOfTheTextAsItIs) {
    EXPECT_EQ(item_of(Opaque{}, "{ }\n").version_1_hash, hash_bytes("{ }\n"));
    EXPECT_EQ(item_of(Tuning{}).version_1_hash, hash_bytes(""));
}

// Saves hold these.
TEST(ContentHash, IsPinned) {
    EXPECT_EQ(to_hex(item_of(Tuning{3, Surface::mud, {1, 2}, "a", Ref<int>("b")}).hash), "fa62c2f9ab138621");
    EXPECT_EQ(to_hex(item_of(Tuning{.gravity = 3}, R"({"a": [1.5, null]})").hash), "d4544b3f6aa8d5f4");
    EXPECT_EQ(to_hex(hash_of_text("one\n two")), "8cece78b3dfe3f03");
}

} // namespace content_hash_test
