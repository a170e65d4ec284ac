#include <reprise/core/math.hpp>
#include <reprise/core/random.hpp>
#include <reprise/core/vec.hpp>

#include "capi/application.hpp"

namespace capi_test::types {

TEST(Version, ServesOnlyProgramsThatItCan) {
    EXPECT_EQ(reprise_version(), REPRISE_C_VERSION_MAJOR * 65536U + REPRISE_C_VERSION_MINOR);
    EXPECT_OK(reprise_check_version(1, 0));
    EXPECT_REFUSED(reprise_check_version(1, REPRISE_C_VERSION_MINOR + 1), VERSION, "needs version 1.");
    EXPECT_REFUSED(reprise_check_version(2, 0), VERSION, "needs version 2.0");
}

TEST(Version, AcceptsALargerStructureUnlessItsNewMembersAreUsed) {
    struct {
        reprise_struct_desc desc;
        std::uint64_t later;
    } grown{{sizeof grown, 0, "Grown"}, 0};
    reprise_type type = 0;
    EXPECT_OK(reprise_type_struct(&grown.desc, &type));
    grown.later = 1;
    EXPECT_REFUSED(reprise_type_struct(&grown.desc, &type), VERSION, "does not know");
    EXPECT_EQ(type, 0U);
    grown.desc.struct_size = 0;
    EXPECT_REFUSED(reprise_type_struct(&grown.desc, &type), ARGUMENT, "struct_size of desc is 0");
}

TEST(Types, EqualDescriptionsGiveEqualNumbers) {
    const std::int32_t seven = 7;
    EXPECT_EQ(number("Twin"), number("Twin"));
    EXPECT_NE(number("Twin"), structure("Twin", 4, {{"value", REPRISE_TYPE_UINT32, 0}}));
    EXPECT_NE(number("Twin"), structure("Twin", 4, {{"value", REPRISE_TYPE_INT32, 0}}, &seven));
    EXPECT_EQ(reprise_type_id(number("Twin")), reprise_name_id("Twin"));
}

TEST(Types, DefaultsReachThroughStructuresAndArrays) {
    const std::int32_t seven = 7;
    reprise_type pair = 0;
    ASSERT_OK(reprise_type_array(structure("Lucky", 4, {{"value", REPRISE_TYPE_INT32, 0}}, &seven), 2, &pair));
    const char* text = nullptr;
    ASSERT_OK(reprise_type_text(structure("Dice", 8, {{"both", pair, 0}}), nullptr, 0, &text));
    EXPECT_STREQ(text, "{both: [{value: 7}, {value: 7}]}");
}

TEST(Types, ABadStructureIsRefusedWithItsCause) {
    constexpr reprise_type word = REPRISE_TYPE_INT32;
    reprise_type type = 0;
    EXPECT_REFUSED(describe("A", 4, {{"a", word, 4}}, &type), ARGUMENT, "A: field a: its 4 bytes at offset 4");
    EXPECT_REFUSED(describe("A", 8, {{"a", word, 0xfffffffc}}, &type), ARGUMENT, "do not fit");
    EXPECT_REFUSED(describe("A", 8, {{"a", word, 2}}, &type), ARGUMENT, "alignment");
    EXPECT_REFUSED(describe("A", 6, {{"a", word, 0}}, &type), ARGUMENT, "size 6 is no multiple");
    EXPECT_REFUSED(describe("A", 4, {{"a", word, 0}, {"b", word, 0}}, &type), ARGUMENT, "b overlaps");
    EXPECT_REFUSED(describe("A", 8, {{"a", word, 0}, {"a", word, 4}}, &type), ARGUMENT, "two fields are named a");
    EXPECT_REFUSED(describe("A", 8, {{"a", word, 0}}, &type), ARGUMENT, "bytes 4 to 7 belong to no field");
    EXPECT_REFUSED(describe("A", 8, {{"a", word, 4}}, &type), ARGUMENT, "bytes 0 to 3 belong to no field");
    EXPECT_REFUSED(describe("A", 4, {}, &type), ARGUMENT, "without fields");
    EXPECT_REFUSED(describe("A", 4, {{"a.b", word, 0}}, &type), ARGUMENT, "\"a.b\"");
    EXPECT_REFUSED(describe("A", 4, {{"a", 999999, 0}}, &type), ARGUMENT, "999999 is the number of no type");
    EXPECT_REFUSED(describe("A", 48, {{"a", REPRISE_TYPE_ACTOR, 0}}, &type), ARGUMENT, "only the library makes");
    EXPECT_REFUSED(describe("reprise.Later", 0, {}, &type), ARGUMENT, "the library's own");
}

TEST(Types, BadEnumerationsAndArraysAreRefused) {
    const reprise_enumerator big{"big", 256};
    reprise_type type = 0;
    EXPECT_REFUSED(reprise_type_enum("E", REPRISE_TYPE_UINT8, &big, 1, &type), ARGUMENT, "256, which does not fit");
    EXPECT_REFUSED(reprise_type_enum("E", REPRISE_TYPE_FLOAT, &big, 1, &type), ARGUMENT, "not as float32");
    EXPECT_REFUSED(reprise_type_array(REPRISE_TYPE_VEC3, 0, &type), ARGUMENT, "the length");
    EXPECT_REFUSED(reprise_type_array(REPRISE_TYPE_VEC3, 0xffffffff, &type), ARGUMENT, "the length");
    type = REPRISE_TYPE_BOOL;
    for (int depth = 0; depth < 32; ++depth)
        ASSERT_OK(reprise_type_array(type, 1, &type));
    EXPECT_REFUSED(reprise_type_array(type, 1, &type), ARGUMENT, "32 deep");
}

TEST(Types, BoolsAndRangedIntegersAreCheckedWhereverTheyArePassed) {
    reprise_type seat = 0;
    reprise_type seats = 0;
    EXPECT_REFUSED(reprise_type_ranged(4, 1, &seat), ARGUMENT, "most is from 4");
    ASSERT_OK(reprise_type_ranged(1, 4, &seat));
    ASSERT_OK(reprise_type_array(seat, 2, &seats));
    const std::vector<reprise_field> fields{{"seats", seats, 0}, {"open", REPRISE_TYPE_BOOL, 8}};
    const reprise_type table = structure("Table", 12, fields);
    const std::array<std::int32_t, 3> too_high{4, 5, 1};
    const std::array<std::int32_t, 3> no_bool{4, 4, 2};
    const char* text = nullptr;
    ASSERT_OK(reprise_type_text(table, nullptr, 0, &text));
    EXPECT_STREQ(text, "{seats: [1, 1], open: false}");
    EXPECT_REFUSED(reprise_type_text(table, &too_high, 12, &text), ARGUMENT, "Table.seats[1] is from 1 to 4, not 5");
    EXPECT_REFUSED(describe("Table", 12, fields, &seat, &no_bool), ARGUMENT, "Table.open is from 0 to 1, not 2");
}

TEST(Types, ASaveOpensAfterAnyByteWasWrittenToABool) {
    Application application;
    application.system("Sloppy", {{REPRISE_ACCESS_LOCAL, REPRISE_TYPE_BOOL, "flag"}}, [](Context context, Call) {
        void* flag = nullptr;
        EXPECT_OK(reprise_local_write(context, 0, &flag));
        *static_cast<std::uint8_t*>(flag) = 4;
    });
    application.step();
    const std::string saved = save_of(application.world);
    reprise_world* loaded = nullptr;
    ASSERT_OK(reprise_world_load(application.game, saved.data(), saved.size(), nullptr, &loaded, nullptr));
    application.keep(loaded);
    EXPECT_EQ(digest_of(loaded), digest_of(application.world));
}

TEST(Numbers, AgreeWithThoseOfCpp) {
    using namespace reprise;
    EXPECT_EQ(REPRISE_FIXED_PI, pi.raw());
    EXPECT_EQ(REPRISE_FIXED_RATIO(-1, 3), Fixed::ratio(-1, 3).raw());
    RandomGenerator generator(5, 6);
    reprise_random random{};
    reprise_random_seed(&random, 5, 6);
    for (int round = 0; round < 200; ++round) {
        const std::int64_t most = INT64_MAX >> round % 40;
        const reprise_fixed a = reprise_random_between(&random, -most, most);
        const reprise_fixed b = reprise_random_unit(&random);
        const Fixed x = generator.between(Fixed::from_raw(-most), Fixed::from_raw(most));
        const Fixed y = generator.unit();
        const reprise_vec2 v{a, b};
        reprise_vec2 turned{};
        reprise_vec2_rotate(&v, b, &turned);
        const std::vector<reprise_fixed> in_c{reprise_fixed_add(a, a),       reprise_fixed_subtract(a, b),
                                              reprise_fixed_multiply(a, b),  reprise_fixed_divide(a, b),
                                              reprise_fixed_remainder(a, b), reprise_fixed_floor(a),
                                              reprise_fixed_ceil(a),         reprise_fixed_round(a),
                                              reprise_fixed_sqrt(a),         reprise_fixed_sin(a),
                                              reprise_fixed_cos(a),          reprise_fixed_tan(a),
                                              reprise_fixed_asin(b),         reprise_fixed_acos(b),
                                              reprise_fixed_atan2(a, b),     reprise_fixed_atan(a),
                                              reprise_fixed_exp(b),          reprise_fixed_exp2(b),
                                              reprise_fixed_log(b),          reprise_fixed_log2(b),
                                              reprise_fixed_log10(b),        reprise_fixed_pow(b, a),
                                              reprise_fixed_lerp(a, 0, b),   reprise_fixed_move_toward(a, 0, b),
                                              reprise_vec2_length(&v),       turned.y};
        std::vector<reprise_fixed> in_cpp;
        for (const Fixed value : {x + x,
                                  x - y,
                                  x * y,
                                  x / y,
                                  x % y,
                                  floor(x),
                                  ceil(x),
                                  reprise::round(x),
                                  sqrt(x),
                                  sin(x),
                                  cos(x),
                                  tan(x),
                                  asin(y),
                                  acos(y),
                                  atan2(x, y),
                                  atan(x),
                                  exp(y),
                                  exp2(y),
                                  log(y),
                                  log2(y),
                                  log10(y),
                                  pow(y, x),
                                  lerp(x, 0, y),
                                  move_toward(x, 0, y),
                                  length(Vec2{x, y}),
                                  rotate(Vec2{x, y}, y).y})
            in_cpp.push_back(value.raw());
        ASSERT_EQ(in_c, in_cpp);
    }
}

} // namespace capi_test::types
