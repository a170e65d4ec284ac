#include <thread>

#include <gtest/gtest.h>

#include <reprise/state.hpp>

#include "state/internal/store.hpp"
#include "state/internal/writer.hpp"

namespace sharing_test {
using namespace reprise;
using namespace reprise::detail;

using List = Vector<int>;

void stir(Column& lists, int round) {
    for (std::uint32_t row = 0; row < lists.size(); ++row) {
        List& list = lists.write<List>(row);
        list.push_back(round);
        for (const std::size_t index : {list.size() - 1, std::size_t{0}, list.size() / 2, std::size_t{0}})
            ++list[index];
        if ((row + round) % 5 == 0)
            list = List{round};
    }
}

struct Rig {
    Rig() {
        for (std::uint64_t seed = 0; seed < 4; ++seed) {
            Column& column = *columns.emplace_back(&store.add_column(type_of<List>(), seed));
            for (int row = 0; row < 50; ++row)
                ::new (column.push()) List();
        }
        store.set_recording(true);
    }

    void stir_in_turn(int round) {
        const HeapScope scope(&store.heap());
        for (Column* column : columns)
            stir(*column, round);
    }

    void stir_at_once(int round) {
        store.set_shared(true);
        std::vector<std::thread> threads;
        for (Column* column : columns)
            threads.emplace_back([this, column, round] {
                const HeapScope scope(&store.heap());
                const Writer writer(store);
                stir(*column, round);
            });
        for (std::thread& thread : threads)
            thread.join();
        store.set_shared(false);
    }

    Store store;
    std::vector<Column*> columns;
};

TEST(SharedStore, ThreadsWriteColumnsAtOnceAndEveryEpochRewinds) {
    Rig plain;
    Rig shared;
    std::vector<std::pair<Mark, std::uint64_t>> past;
    for (int round = 0; round < 36; round += 3) {
        past.emplace_back(shared.store.mark(), plain.store.checksum(Content()));
        for (int part = 0; part < 3; ++part)
            plain.stir_in_turn(round + part);
        shared.stir_in_turn(round);
        shared.stir_at_once(round + 1);
        shared.stir_in_turn(round + 2);
        ASSERT_EQ(shared.store.checksum(Content()), plain.store.checksum(Content()));
    }
    for (; !past.empty(); past.pop_back()) {
        shared.store.rewind(past.back().first);
        ASSERT_EQ(shared.store.checksum(Content()), past.back().second);
    }
}

TEST(MeteredStore, WritersAccountForAllThatIsJournalled) {
    Rig rig;
    Column& numbers = rig.store.add_column(type_of<int>(), 9);
    for (int row = 0; row < 100; ++row)
        numbers.push(row);
    rig.stir_in_turn(1);
    rig.store.forget_before(rig.store.mark());
    rig.store.set_metered(true);
    const auto journalled_by = [&](auto write) {
        Writer writer(rig.store);
        write();
        return writer.settle();
    };
    EXPECT_EQ(journalled_by([&] { ++numbers.write<int>(3); }), 8U);
    EXPECT_EQ(journalled_by([&] { ++numbers.write<int>(3); }), 0U);
    EXPECT_EQ(journalled_by([&] { ++numbers.write<int>(4); }), 8U);
    const std::size_t lists = journalled_by([&] { ++rig.columns[0]->write<List>(1)[0]; }) +
                              journalled_by([&] { ++rig.columns[0]->write<List>(2)[0]; });
    rig.store.mark();
    EXPECT_EQ(rig.store.journal_bytes(), 16 + lists);
}

} // namespace sharing_test
