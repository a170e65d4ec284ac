#include <gmock/gmock.h>

#include <bit>

#include <reprise/core.hpp>

namespace reprise::ranged_test {

struct Plain {
    int seat = 0;
};
REPRISE_FIELDS(Plain, seat);

struct Guarded {
    Ranged<1, 4> seat;
    static std::string reprise_name() { return "Plain"; }
};
REPRISE_FIELDS(Guarded, seat);

static_assert(Ranged<1, 4>() == 1 && Ranged<-4, -1>() == -1 && Ranged<-1, 1>() == 0);
static_assert(Ranged<1, 4>(9) == 4 && Ranged<1, 4>(-9) == 1 && Ranged<1, 4>(3) == 3);

TEST(Ranged, IsInRangeWhateverItsBytes) {
    EXPECT_EQ((std::bit_cast<Ranged<1, 4>>(77)), 4);
}

TEST(Ranged, IsAPlainIntegerToFilesAndDigests) {
    EXPECT_EQ(digest(Guarded{3}), digest(Plain{3}));
    EXPECT_EQ(must(decode<Guarded>(encode(Plain{4}))).seat, 4);
    EXPECT_EQ(must(decode<Plain>(encode(Guarded{2}))).seat, 2);
}

TEST(Ranged, RefusesOtherValuesFromOutside) {
    EXPECT_EQ(decode<Guarded>(encode(Plain{5})).error().text(), "Plain.seat: 5 does not fit int32 from 1 to 4");
    EXPECT_FALSE(decode<Guarded>(encode(Plain{0})));
    Guarded value;
    EXPECT_EQ(field_from_text(type_of<Guarded>(), &value, "seat", "-1").error().text(),
              R"("-1" is no int32 from 1 to 4)");
    EXPECT_TRUE(field_from_text(type_of<Guarded>(), &value, "seat", "2"));
    EXPECT_EQ(value.seat, 2);
}

} // namespace reprise::ranged_test
