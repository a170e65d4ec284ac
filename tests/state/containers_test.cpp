#include <reprise/state.hpp>

#include <gmock/gmock.h>

#include <reprise/core/codec.hpp>

namespace containers_test {
using namespace reprise;
using testing::ElementsAre;

static_assert(std::random_access_iterator<Ring<int, 4>::iterator>);
static_assert(std::random_access_iterator<Ring<int, 4>::const_iterator>);
static_assert(std::is_trivially_copyable_v<Ring<int, 4>>);

TEST(Vector, InsertsAndErasesInOrder) {
    Vector<int> numbers{1, 2, 5};
    numbers.insert(2, 4);
    numbers.insert(2, 3);
    numbers.push_back(numbers[0]);
    EXPECT_THAT(numbers, ElementsAre(1, 2, 3, 4, 5, 1));
    numbers.erase(1, 2);
    numbers.pop_back();
    EXPECT_THAT(numbers, ElementsAre(1, 4, 5));
    EXPECT_EQ(numbers.erase_if([](int number) { return number % 2 == 1; }), 2U);
    numbers.resize(3, 9);
    EXPECT_THAT(numbers, ElementsAre(4, 9, 9));
}

TEST(Vector, CopiesAreIndependentAtEveryDepth) {
    Vector<Vector<String>> original{{"a", "b"}, {}};
    Vector<Vector<String>> copy = original;
    copy[0][1] += "c";
    copy[1].push_back("d");
    EXPECT_EQ(original[0][1].view(), "b");
    EXPECT_TRUE(original[1].empty());
    original = std::move(copy);
    EXPECT_EQ(original[0][1].view(), "bc");
}

TEST(String, AppendsItselfWhileItGrows) {
    String text = "ab";
    std::string expected = "ab";
    for (int round = 0; round < 8; ++round) {
        text += text.view().substr(1);
        expected += expected.substr(1);
    }
    EXPECT_EQ(text.view(), expected);
    EXPECT_LT(String("z"), String("\xc3\xa9"));
}

TEST(Set, KeepsDistinctKeysInOrder) {
    Set<int> keys{5, 1, 3};
    EXPECT_FALSE(keys.insert(3));
    EXPECT_TRUE(keys.insert(2));
    EXPECT_TRUE(keys.erase(5));
    EXPECT_FALSE(keys.erase(5));
    EXPECT_THAT(std::vector(keys.begin(), keys.end()), ElementsAre(1, 2, 3));
}

TEST(Map, FindsAndUpdatesByKey) {
    Map<String, int> scores;
    scores["b"] = 2;
    scores["a"] += 1;
    scores.update_each([](const String& key, int& value) { value += 10 * static_cast<int>(key.size()); });
    EXPECT_EQ(scores.find("c"), nullptr);
    EXPECT_EQ(*std::as_const(scores).find("b"), 12);
    EXPECT_EQ(scores.begin()->key.view(), "a");
    EXPECT_EQ(*decode<decltype(scores)>(encode(scores)), scores);
}

TEST(Map, SetTakesAnotherEntrysValueAtAnyCapacity) {
    Map<int, String> names;
    names.set(100, "first");
    for (int key = 99; key > 60; --key)
        names.set(key, key % 2 == 0 ? names[100] : "odd");
    for (const auto& [key, name] : names)
        EXPECT_EQ(name, key % 2 == 0 ? "first" : "odd");
}

TEST(Set, DecodingSortsKeysAndRefusesRepeats) {
    EXPECT_EQ(*decode<Set<int>>(encode(std::vector{3, 1, 2})), (Set<int>{1, 2, 3}));
    EXPECT_THAT(decode<Set<int>>(encode(std::vector{1, 1})).error().text(), testing::HasSubstr("a key twice"));
}

TEST(Ring, DropsItsOldest) {
    Ring<int, 3> latest;
    for (int number = 1; number <= 5; ++number)
        latest.push_back(number);
    EXPECT_THAT(latest, ElementsAre(3, 4, 5));
    EXPECT_THAT(std::vector(latest.rbegin(), latest.rend()), ElementsAre(5, 4, 3));
    latest.pop_front();
    latest.pop_back();
    EXPECT_THAT(latest, ElementsAre(4));
}

TEST(Ring, IsStoredByItsElementsAlone) {
    using Three = Ring<int, 3>;
    Three wrapped;
    for (int number = 1; number <= 5; ++number)
        wrapped.push_back(number);
    EXPECT_EQ(digest(wrapped), digest(Vector<int>{3, 4, 5}));
    EXPECT_EQ(*decode<Three>(encode(wrapped)), wrapped);
    EXPECT_THAT(decode<Three>(encode(Vector<int>{1, 2, 3, 4})).error().text(), testing::HasSubstr("room for only 3"));
}

TEST(ContainersDeathTest, RefuseWhatIsOutOfRange) {
    Vector<int> numbers{1};
    Ring<int, 2> ring;
    EXPECT_DEATH(static_cast<void>(numbers[1]), "out of range");
    EXPECT_DEATH(numbers.insert(2, 0), "out of range");
    EXPECT_DEATH(numbers.erase(0, 2), "out of range");
    EXPECT_DEATH(Vector<int>().pop_back(), "out of range");
    EXPECT_DEATH(numbers.assign(std::as_const(numbers)), "its own elements");
    EXPECT_DEATH(numbers.reserve(std::size_t{1} << 30), "2 GiB");
    EXPECT_DEATH(ring.pop_front(), "out of range");
    EXPECT_DEATH(ring.pop_back(), "out of range");
}

TEST(Map, OneEntryCanBeGivenToANewOneAtAnySizeAndPlace) {
    const auto name = [](int number) { return String(std::to_string(number)); };
    for (int size = 1; size < 20; ++size) {
        for (int key = -1; key < 2 * size; key += 2) {
            Map<int, Vector<String>> map;
            for (int entry = 0; entry < size; ++entry)
                map[2 * entry] = {name(entry)};
            const int last = 2 * size - 2;
            Map<int, Vector<String>> moved = map;
            Map<int, Vector<String>> swapped = map;
            map[key] = map[last];
            moved[key] = std::move(moved[last]);
            std::swap(swapped[key], swapped[last]);
            for (auto* each : {&map, &moved, &swapped})
                ASSERT_THAT((*each)[key], ElementsAre(name(size - 1))) << size << " " << key;
            ASSERT_THAT(map[last], ElementsAre(name(size - 1)));
            ASSERT_TRUE(moved[last].empty() && swapped[last].empty());
        }
    }
}

TEST(Map, SubscriptsTakeAnyFormOfKeyAndNest) {
    Map<String, int> scores;
    scores["c"] = 3;
    scores["a"] = scores["b"] = scores["c"] + 1;
    scores["A"] += scores["a"];
    EXPECT_EQ(scores["A"] + scores["a"] + scores["b"] + scores["c"], 15);
    scores["0"] = *std::as_const(scores).find("c");
    EXPECT_EQ(scores["0"], 3);
    Map<std::array<int, 2>, int> cells;
    cells[{2, 2}] = 7;
    cells[{1, 1}] = cells[{2, 2}];
    EXPECT_EQ((cells[{1, 1}]), 7);
    Map<int, Map<int, int>> nested;
    nested[5][5] = 9;
    nested[1][1] = nested[5][5];
    nested[5][1] = nested[5][5];
    EXPECT_EQ(nested[1][1] + nested[5][1], 18);
}

} // namespace containers_test
