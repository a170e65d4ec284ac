#include <gmock/gmock.h>

#include <reprise/core.hpp>
#include <reprise/core/detail/catalogue.hpp>
#include <reprise/core/detail/payload.hpp>

#include "core/internal/field_path.hpp"

#include "core/internal/validity.hpp"
#include "core/internal/value_tree.hpp"

namespace toolkit_test {
using namespace reprise;
using detail::Catalogue;
using detail::FieldPlace;
using detail::Payload;
using detail::Reach;
using detail::ValueTree;
using testing::ElementsAre;

struct Spell {};
REPRISE_FIELDS(Spell);
enum class School : std::uint8_t { fire = 1, ice };
REPRISE_ENUM(School, fire, ice);

struct Cast {
    School school = School::fire;
    std::array<float, 2> aim{};
    Ref<Spell> spell;
    Ranged<0, 3> target;
    bool loud = false;
};
REPRISE_FIELDS(Cast, school, aim, spell, target, loud);

/// Files know only the half of its number, so two different ones can have one stored form.
struct Halved {
    int number = 0;
    [[nodiscard]] Vec2 to_stored(const Content&) const { return {number / 2, 0}; }
    static Result<Halved> from_stored(const Vec2& stored, const Content&) { return Halved{stored.x == 0 ? 0 : 2}; }
};
REPRISE_FIELDS(Halved, number);

struct Book {
    std::array<Cast, 2> ready;
    std::vector<Cast> known;
    Halved pages;
    std::string title;
};
REPRISE_FIELDS(Book, ready, known, pages, title);

template <class T>
std::string problem(const Result<T>& result) {
    return result ? "" : result.error().text();
}

TEST(FieldPath, LeadsToTheOffsetOfAPart) {
    const Book book;
    for (const std::string_view path : {"ready[1].aim[1]", ".ready[1].aim[1]"}) {
        const FieldPlace place = must(FieldPlace{&type_of<Book>()}.follow(path));
        EXPECT_EQ(place.type, &type_of<float>());
        EXPECT_EQ(reinterpret_cast<const char*>(&book) + place.offset, static_cast<const void*>(&book.ready[1].aim[1]));
    }
}

TEST(FieldPath, EntersListsAndStoredFormsOnlyWhenAskedTo) {
    const FieldPlace book{&type_of<Book>()};
    EXPECT_EQ(must(book.follow("known[7].school", Reach::stored)).type, &type_of<School>());
    EXPECT_EQ(must(book.follow("pages.x", Reach::stored)).type, &type_of<Fixed>());
    EXPECT_EQ(problem(book.follow("known[0]")), "list<Cast> is no array");
    EXPECT_EQ(problem(book.follow("pages.x")), R"(Halved has no field "x")");
    EXPECT_EQ(problem(book.follow("ready[0].spell.id")), R"(Ref has no field "id")");
}

TEST(FieldPath, RefusesBadSyntax) {
    const FieldPlace book{&type_of<Book>()};
    for (const std::string index : {"[", "[]", "[0", "[x]", "[-1]", "[0]aim", "[99999999999999999999]"})
        EXPECT_EQ(problem(book.follow("ready" + index)), "expected an index such as [0], not \"" + index + '"');
    for (const std::string_view path : {".", "ready[0].", "ready.[0]", "ready[0]..aim", "[0]"})
        EXPECT_FALSE(book.follow(path)) << path;
}

TEST(FieldPath, IsJoinedWithADotOnlyBetweenNames) {
    using detail::join_path;
    EXPECT_THAT((std::array{join_path("a", "b"), join_path("a", "[1].b"), join_path("", "b"), join_path("a", "")}),
                ElementsAre("a.b", "a[1].b", "b", "a"));
}

template <class T>
void expect_range_of() {
    const auto stores = [](auto number) {
        T stored = 0;
        const bool fits =
            detail::store_integer(type_of<T>(), &stored, static_cast<std::uint64_t>(number), std::cmp_less(number, 0));
        EXPECT_EQ(fits, std::in_range<T>(number)) << type_of<T>().name << ' ' << number;
        EXPECT_EQ(stored, fits ? static_cast<T>(number) : T{0});
    };
    for (int bit = 0; bit < 64; ++bit) {
        for (const std::uint64_t number : {(std::uint64_t{1} << bit) - 1, std::uint64_t{1} << bit}) {
            stores(number);
            stores(~number);
            stores(static_cast<std::int64_t>(~number));
        }
    }
}

TEST(Validity, AnIntegerFitsExactlyWhereCppSaysSo) {
    []<class... T>(T...) { (expect_range_of<T>(), ...); }(std::int8_t{}, std::int16_t{}, std::int32_t{}, std::int64_t{},
                                                          std::uint8_t{}, std::uint16_t{}, std::uint32_t{},
                                                          std::uint64_t{});
}

TEST(Validity, AValueFromAPlayerIsJudgedInEveryPart) {
    Content content;
    const Ref<Spell> bolt = must(content.add("bolt", Spell{}));
    must(content.add("stage", 5));
    const auto verdict = [&](Cast cast) { return problem(detail::admit_value(type_of<Cast>(), &cast, content)); };
    EXPECT_EQ(verdict({}) + verdict({School::ice, {1, -2}, bolt, 3, true}), "");
    EXPECT_EQ(verdict({.school = School{7}}), "Cast.school: 7 is an impossible value for School");
    EXPECT_EQ(verdict({.aim = {0, std::numeric_limits<float>::infinity()}}),
              "Cast.aim[1]: inf is an impossible value for float32");
    EXPECT_EQ(verdict({.spell = Ref<Spell>("stage")}), R"(Cast.spell: the content has no "stage" of this type)");
    EXPECT_THAT(verdict({.spell = Ref<Spell>("lost")}), testing::StartsWith("Cast.spell: the content has no \"#"));
    EXPECT_EQ(verdict({.target = std::bit_cast<Ranged<0, 3>>(4)}),
              "Cast.target: 4 is an impossible value for int32 from 0 to 3");
}

/// Collects up to `most` differences as `PATH: LEFT | RIGHT`.
detail::DifferenceVisitor collector(std::vector<std::string>& found, std::size_t most = SIZE_MAX) {
    return [&found, most](const std::string& path, const ValueTree* left, const ValueTree* right) {
        found.push_back(path + ": " + (left ? left->line() : "-") + " | " + (right ? right->line() : "-"));
        return found.size() < most;
    };
}

TEST(Comparer, VisitsEveryDifferenceUntilItIsStopped) {
    Content content;
    const Book left{.pages = {2}, .title = "a"};
    Book right{.known = {{}}, .pages = {4}, .title = "b"};
    right.ready[1].spell = must(content.add("bolt", Spell{}));
    std::vector<std::string> found;
    EXPECT_TRUE(detail::each_difference(type_of<Book>(), &left, &right, content, "Book", collector(found)));
    EXPECT_THAT(found,
                ElementsAre(R"(Book.ready[1].spell: "" | "bolt")",
                            R"(Book.known[0]: - | {school: fire, aim: [0, 0], spell: "", target: 0, loud: false})",
                            "Book.pages.x: 1 | 2", R"(Book.title: "a" | "b")"));

    std::vector<std::string> in_trees;
    const detail::TreeOptions options{.content = &content, .quote_text = true};
    const ValueTree first = detail::tree_of(type_of<Book>(), &left, options);
    const ValueTree second = detail::tree_of(type_of<Book>(), &right, options);
    EXPECT_TRUE(detail::each_difference(&first, &second, "Book", collector(in_trees)));
    EXPECT_EQ(in_trees, found);

    std::vector<std::string> few;
    EXPECT_FALSE(detail::each_difference(type_of<Book>(), &left, &right, content, "", collector(few, 1)));
    EXPECT_FALSE(detail::each_difference(&first, &second, "", collector(few, 3)));
    EXPECT_EQ(few.size(), 3U);
}

TEST(Comparer, ReportsMembersThatTheStoredFormDoesNotShow) {
    const Halved left{2};
    const Halved right{3};
    EXPECT_EQ(first_difference(type_of<Halved>(), &left, &right, {}).value().path, "number");
}

TEST(Comparer, MatchesTreesByNameAndSkipsWhatMayBeAbsent) {
    constexpr auto structure = ValueTree::Shape::structure;
    const ValueTree left{.shape = structure, .children = {{.name = "a", .text = "1"}, {.name = "b", .text = "2"}}};
    const ValueTree right{
        .shape = structure,
        .children = {{.name = "c", .may_be_absent = true}, {.name = "d", .text = "3"}, {.name = "a", .text = "1"}}};
    std::vector<std::string> found;
    detail::each_difference(&left, &right, "", collector(found));
    EXPECT_THAT(found, ElementsAre("b: 2 | -", "d: - | 3"));
}

TEST(Printer, CutsLongListsShort) {
    const std::vector<int> numbers(19, 1);
    EXPECT_EQ(to_text(type_of<std::vector<int>>(), &numbers),
              "[1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, and 3 more]");
}

struct OtherCast {
    int power = 0;
    static std::string reprise_name() { return "Cast"; }
};
REPRISE_FIELDS(OtherCast, power);

/// Content that has a catalogue, as an instruction set does.
struct Grimoire {
    Catalogue types;
    [[nodiscard]] const Catalogue& catalogue() const { return types; }
};

TEST(PayloadTypes, ComeFromTheCataloguesInTheContent) {
    Grimoire grimoire{Catalogue().add<Cast, Book>("commands")};
    grimoire.types.add_unlisted(type_of<Vec2>());
    Content content;
    EXPECT_EQ(content.payload_type(type_of<Cast>().id), nullptr);
    must(content.add("grimoire", grimoire, "its source"));
    EXPECT_EQ(Catalogue::of(content).entries().size(), 2U);
    EXPECT_EQ(content.payload_type(type_of<Book>().id), nullptr) << "it holds containers";
    EXPECT_EQ(Payload(Vec2{1, 2}).text(content), "Vec2 {x: 1, y: 2}");
    EXPECT_TRUE((Payload(Vec2{1, 2}) == Vec2{1, 2} && Payload(Vec2{1, 2}) != Vec2{1, 3}));
    const Payload cast = Cast{.school = School::ice, .aim = {0.5F, 2}, .target = 3};
    EXPECT_TRUE(must(decode<Payload>(encode(cast, content), content)) == cast);
}

TEST(PayloadTypes, OfOneNameDoNotDependOnTheOrderOfAdding) {
    Content one;
    Content other;
    must(one.add("a", Catalogue().add<Cast>("commands")));
    must(one.add("b", Catalogue().add<OtherCast>("informs")));
    must(other.add("b", Catalogue().add<OtherCast>("informs")));
    must(other.add("a", Catalogue().add<Cast>("commands")));
    const Type* expected = name_id("a") < name_id("b") ? &type_of<Cast>() : &type_of<OtherCast>();
    EXPECT_EQ(one.payload_type(name_id("Cast")), expected);
    EXPECT_EQ(other.payload_type(name_id("Cast")), expected);
}

} // namespace toolkit_test
