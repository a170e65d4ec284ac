#include <gtest/gtest.h>

#include <reprise/core/random.hpp>
#include <reprise/state.hpp>

#include "state/internal/store.hpp"
#include "support/allocations.hpp"

namespace memory_test {
using namespace reprise;
using namespace reprise::detail;

constexpr std::uint32_t rows = 50'000;
constexpr std::size_t column_bytes = rows * sizeof(std::int64_t);

/// A large column, with eight ticks of history.
struct Memory : testing::Test {
    Memory() {
        for (std::int64_t row = 0; row < rows; ++row)
            column.push(row);
        store.set_recording(true);
        marks.fill(store.mark());
    }

    template <class Change>
    void run(int ticks, Change change) {
        for (; ticks > 0; --ticks) {
            change();
            marks[++tick % marks.size()] = store.mark();
            store.forget_before(oldest());
            store.count_step();
        }
    }
    [[nodiscard]] Mark oldest() const { return marks[(tick + 1) % marks.size()]; }
    void write_some(std::uint32_t count) {
        for (std::uint32_t row = 0; row < count; ++row)
            ++column.write<std::int64_t>(row);
    }
    void sweep() { ++*column.write_all<std::int64_t>(); }

    Store store;
    Column& column = store.add_column(type_of<std::int64_t>(), 1);
    std::array<Mark, 9> marks{};
    std::size_t tick = 0;
};

TEST_F(Memory, FollowsWhatChangedAndIsGivenBack) {
    run(20, [&] { write_some(3); });
    EXPECT_LT(store.pooled_bytes(), column_bytes / 10);
    run(10, [&] { sweep(); });
    run(10, [&] { write_some(rows); });
    EXPECT_GT(store.pooled_bytes(), 16 * column_bytes);

    const std::size_t before = test_support::allocation_count();
    run(2 * Store::trim_period, [&] { write_some(3); });
    EXPECT_LT(store.pooled_bytes(), column_bytes / 2);
    EXPECT_EQ(test_support::allocation_count(), before);

    const std::int64_t first = *column.rows<std::int64_t>();
    run(4, [&] { sweep(); });
    run(4, [&] { write_some(rows); });
    store.rewind(oldest());
    EXPECT_EQ(*column.rows<std::int64_t>(), first);
}

TEST_F(Memory, WhatIsNeededNowAndThenIsKept) {
    const auto waver = [&] { tick % 200 < 3 ? sweep() : write_some(tick % 200 == 100 ? 20'000 : 10); };
    run(400, waver);
    const std::size_t before = test_support::allocation_count();
    run(4 * Store::trim_period, waver);
    EXPECT_EQ(test_support::allocation_count(), before);
}

TEST_F(Memory, ContainersInUseOutliveTheirNeighbours) {
    using Lists = Vector<Vector<int>>;
    Column& cell = store.add_column(type_of<Lists>(), 2);
    const HeapScope scope(&store.heap());
    run(1, [&] {
        auto& lists = *::new (cell.push()) Lists();
        for (int index = 0; index < 2000; ++index) {
            lists.push_back({});
            lists.back().resize(400, index);
        }
    });
    const std::size_t full = store.pooled_bytes();
    run(1, [&] { cell.write<Lists>(0).erase_if([](const Vector<int>& list) { return list[0] % 700 != 699; }); });
    run(2 * Store::trim_period, [] {});
    EXPECT_LT(store.pooled_bytes(), full / 4);

    run(1, [&] { cell.write<Lists>(0).resize(1000, Vector<int>(cell.rows<Lists>()->front())); });
    for (std::size_t index = 0; const Vector<int>& list : *cell.rows<Lists>())
        ASSERT_EQ(std::count(list.begin(), list.end(), index++ == 1 ? 1399 : 699), 400);
}

TEST_F(Memory, NothingIsJournalledWithoutHistory) {
    store.set_recording(false);
    run(10, [&] { write_some(rows); });
    run(10, [&] { sweep(); });
    EXPECT_EQ(store.pooled_bytes(), 0U);
}

} // namespace memory_test
