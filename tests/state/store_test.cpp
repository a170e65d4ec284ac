#include "state/internal/store.hpp"

#include <bit>

#include <gtest/gtest.h>

#include <reprise/core/random.hpp>
#include <reprise/state.hpp>

namespace store_test {
using namespace reprise;
using namespace reprise::detail;

struct Padded {
    std::uint8_t small = 0;
    double number = 0;
    Ring<std::int16_t, 3> latest;
};
REPRISE_FIELDS(Padded, small, number, latest);

using Lists = Vector<Vector<int>>;

template <class T>
std::uint64_t checksum_of(const std::vector<T>& rows) {
    Store store;
    Column& column = store.add_column(type_of<T>(), 1);
    const HeapScope scope(&store.heap());
    for (const T& row : rows)
        ::new (column.push()) T(row);
    return store.checksum(Content());
}

TEST(Store, JournalsOnlyWhatChanged) {
    Store store;
    Column& column = store.add_column(type_of<std::int64_t>(), 1);
    for (std::int64_t row = 0; row < 100'000; ++row)
        column.push(row);
    store.set_recording(true);
    const Mark start = store.mark();
    for (int repeat = 0; repeat < 3; ++repeat)
        for (std::uint32_t row = 0; row < 100; ++row)
            ++column.write<std::int64_t>(row * 997);
    const Mark after = store.mark();
    EXPECT_EQ(store.journal_bytes(), 100 * (sizeof(std::uint32_t) + sizeof(std::int64_t)));
    store.rewind(start);
    EXPECT_EQ(column.rows<std::int64_t>()[997], 997);
    EXPECT_EQ(store.journal_bytes(), 0U);
    column.write_all<std::int64_t>()[5] = 0;
    store.forget_before(after);
    EXPECT_GT(store.mark(), after);
    EXPECT_EQ(store.journal_bytes(), 100'000 * sizeof(std::int64_t));
}

TEST(Store, ASweepAfterARewindJournalsTheRowsAsTheyAreThen) {
    const std::vector<void (*)(Column&)> changes{[](Column&) {}, [](Column& column) { column.write<int>(1) = 7; },
                                                 [](Column& column) { column.push(7); },
                                                 [](Column& column) { column.pop<int>(); }};
    for (const auto before_first_sweep : changes) {
        for (const auto after_rewind : changes) {
            Store store;
            Column& column = store.add_column(type_of<int>(), 1);
            const auto rows = [&] { return std::vector(column.rows<int>(), column.rows<int>() + column.size()); };
            const auto sweep = [&] { std::fill_n(column.write_all<int>(), column.size(), -1); };
            for (int row = 0; row < 4; ++row)
                column.push(row);
            store.set_recording(true);
            const Mark start = store.mark();
            before_first_sweep(column);
            sweep();
            store.rewind(start);
            after_rewind(column);
            const Mark changed = store.mark();
            const std::vector<int> expected = rows();
            sweep();
            store.rewind(changed);
            EXPECT_EQ(rows(), expected);
            store.rewind(start);
            EXPECT_EQ(rows(), (std::vector{0, 1, 2, 3}));
        }
    }
}

TEST(Store, ScatteredWritesToAContainerJournalABoundedAmount) {
    Store store;
    const HeapScope scope(&store.heap());
    auto* numbers = ::new (store.add_column(type_of<Vector<int>>(), 1).push()) Vector<int>();
    numbers->resize(1000);
    store.set_recording(true);
    const Mark start = store.mark();
    for (std::size_t repeat = 0; repeat < 50'000; ++repeat)
        ++(*numbers)[repeat * 37 % 1000];
    store.mark();
    EXPECT_LT(store.journal_bytes(), 3 * 4096U);
    store.rewind(start);
    EXPECT_EQ(std::count(std::as_const(*numbers).begin(), std::as_const(*numbers).end(), 0), 1000);
}

TEST(Checksum, SeesValuesAndOrderButNoPaddingNanBitsOrOffset) {
    std::vector<Padded> clean(1);
    std::vector<Padded> dirty(1);
    std::memset(static_cast<void*>(dirty.data()), 0xab, offsetof(Padded, latest));
    dirty[0].small = 0;
    clean[0].number = std::bit_cast<double>(0x7ff8000000000000);
    dirty[0].number = std::bit_cast<double>(0xfff0000000000123);
    for (std::int16_t number = 0; number < 5; ++number) {
        dirty[0].latest.push_back(number);
        if (number >= 2)
            clean[0].latest.push_back(number);
    }
    EXPECT_EQ(checksum_of(clean), checksum_of(dirty));
    dirty[0].latest.back() = 9;
    EXPECT_NE(checksum_of(clean), checksum_of(dirty));

    std::vector<std::array<std::int64_t, 16>> blocks{{1}, {2}};
    const std::uint64_t in_order = checksum_of(blocks);
    std::swap(blocks[0], blocks[1]);
    EXPECT_NE(checksum_of(blocks), in_order);
    EXPECT_NE(checksum_of<Lists>({{{1}, {}}}), checksum_of<Lists>({{{}, {1}}}));
}

// Each is how some platform would lay out the same numbers.
struct Tight {
    std::int32_t first = 0;
    std::int32_t second = 0;
};
REPRISE_FIELDS(Tight, first, second);

struct Loose {
    std::int32_t first = 0;
    alignas(16) std::int32_t second = 0;
};
REPRISE_FIELDS(Loose, first, second);

TEST(Checksum, IsTheSameHoweverATypeIsPadded) {
    std::vector<Tight> tight;
    std::vector<Loose> loose;
    for (std::int32_t row = 0; row < 40; ++row) {
        tight.push_back({row, -row});
        loose.push_back({row, -row});
        ASSERT_EQ(checksum_of(tight), checksum_of(loose)) << row;
    }
    loose[3].second = 0;
    EXPECT_NE(checksum_of(tight), checksum_of(loose));
}

/// A store, and the same data in ordinary containers.
class Twins {
public:
    struct Plain {
        std::vector<std::int64_t> numbers;
        std::vector<std::vector<int>> lists;
    };

    explicit Twins(std::uint64_t seed) : random(seed) { ::new (lists_.push()) Lists(); }

    void change() {
        const HeapScope scope(&store.heap());
        for (std::uint64_t left = random.below(12); left > 0; --left) {
            change_numbers();
            change_lists();
        }
    }

    void expect_equal() {
        const auto* first = numbers_.rows<std::int64_t>();
        ASSERT_EQ(std::vector(first, first + numbers_.size()), plain.numbers);
        std::vector<std::vector<int>> lists;
        for (const Vector<int>& list : *lists_.rows<Lists>())
            lists.emplace_back(list.begin(), list.end());
        ASSERT_EQ(lists, plain.lists);
    }

    [[nodiscard]] std::uint64_t checksum_from_scratch() const {
        Twins fresh(0);
        for (const std::int64_t number : plain.numbers)
            fresh.numbers_.push(number);
        const HeapScope scope(&fresh.store.heap());
        fresh.lists_.write<Lists>(0) = *lists_.rows<Lists>();
        return fresh.store.checksum(Content());
    }

    RandomGenerator random;
    Store store;
    Plain plain;

private:
    void change_numbers() {
        const auto value = static_cast<std::int64_t>(random.next());
        const auto row = static_cast<std::uint32_t>(random.below(plain.numbers.size()));
        const std::uint64_t choice = plain.numbers.empty() ? 0 : random.below(40);
        if (choice < 4) {
            for (std::uint64_t left = random.below(30); left > 0; --left)
                numbers_.push(plain.numbers.emplace_back(value));
        } else if (choice < 8) {
            for (std::uint64_t left = random.below(30); left > 0 && row < plain.numbers.size(); --left) {
                numbers_.swap_remove({&row, 1}, nullptr);
                plain.numbers[row] = plain.numbers.back();
                plain.numbers.pop_back();
            }
        } else if (choice == 8) {
            numbers_.write_all<std::int64_t>()[row] = plain.numbers[row] = value;
        } else {
            numbers_.write<std::int64_t>(row) = plain.numbers[row] = value;
        }
    }

    void change_lists() {
        auto& lists = lists_.write<Lists>(0);
        const int value = random.between(0, 999);
        const std::size_t outer = random.below(plain.lists.size());
        const std::size_t other = random.below(plain.lists.size());
        const std::uint64_t choice = plain.lists.empty() ? 0 : random.below(12);
        if (choice == 0) {
            lists.insert(outer, {value});
            plain.lists.insert(plain.lists.begin() + std::ptrdiff_t(outer), {value});
            return;
        }
        std::vector<int>& list = plain.lists[outer];
        const std::size_t inner = random.below(list.size());
        if (choice == 1) {
            lists.erase(outer);
            plain.lists.erase(plain.lists.begin() + std::ptrdiff_t(outer));
        } else if (choice == 2) {
            lists[outer] = std::as_const(lists)[other];
            list = plain.lists[other];
        } else if (choice == 3) {
            std::swap(lists[outer], lists[other]);
            list.swap(plain.lists[other]);
        } else if (choice == 4) {
            const auto is_doomed = [&](int number) { return number % 3 == value % 3; };
            EXPECT_EQ(lists[outer].erase_if(is_doomed), std::erase_if(list, is_doomed));
        } else if (choice == 5) {
            list.resize(random.below(100), value);
            lists[outer].resize(list.size(), value);
        } else if (choice == 6 && !list.empty()) {
            *(lists[outer].end() - 1) = list.back() = value;
        } else if (choice < 9 || list.empty()) {
            lists[outer].insert(inner, value);
            list.insert(list.begin() + std::ptrdiff_t(inner), value);
        } else {
            lists[outer][inner] = list[inner] = value;
        }
    }

    Column& numbers_ = store.add_column(type_of<std::int64_t>(), 1);
    Column& lists_ = store.add_column(type_of<Lists>(), 2);
};

TEST(Store, AgreesWithPlainContainersThroughRandomRewinds) {
    for (std::uint64_t seed = 0; seed < 16; ++seed) {
        SCOPED_TRACE(seed);
        Twins twins(seed);
        const bool has_history = seed % 4 != 0;
        twins.store.set_recording(has_history);
        std::vector<std::pair<Mark, Twins::Plain>> past;
        for (int round = 0; round < 250; ++round) {
            past.emplace_back(twins.store.mark(), twins.plain);
            twins.change();
            if (has_history && twins.random.below(4) == 0) {
                past.resize(twins.random.below(past.size()) + 1);
                twins.store.rewind(past.back().first);
                twins.plain = past.back().second;
            }
            if (past.size() > 6) {
                past.erase(past.begin());
                twins.store.forget_before(past.front().first);
            }
            ASSERT_NO_FATAL_FAILURE(twins.expect_equal());
            if (twins.random.below(3) == 0) {
                ASSERT_EQ(twins.store.checksum(Content()), twins.checksum_from_scratch());
            }
        }
    }
}

} // namespace store_test
