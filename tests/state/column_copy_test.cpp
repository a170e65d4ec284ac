#include "state/column_copy.hpp"

#include <algorithm>
#include <vector>

#include <gtest/gtest.h>

#include <reprise/core/random.hpp>

namespace column_copy_test {
using namespace reprise;
using namespace reprise::detail;

TEST(ColumnCopy, CopiesItsBytesAndNoOthersAtAnyAlignment) {
    RandomGenerator random(1);
    std::vector<std::byte> source(140'000);
    for (std::byte& byte : source)
        byte = static_cast<std::byte>(1 + random.below(255));
    for (const Stores stores : {Stores::cached, Stores::streamed}) {
        for (const std::size_t bytes : {0, 1, 63, 64, 130, 65'536, 65'537, 131'171}) {
            for (std::size_t offset = 0; offset < 64; offset += 7) {
                const std::byte* const from = source.data() + random.below(64);
                std::vector<std::byte> copy(bytes + 128);
                std::vector<std::byte> expected = copy;
                copy_column(copy.data() + offset, from, bytes, stores);
                std::copy_n(from, bytes, expected.data() + offset);
                ASSERT_TRUE(copy == expected) << bytes << " bytes at " << offset;
            }
        }
    }
}

} // namespace column_copy_test
