#include <gmock/gmock.h>

#include <reprise/core/json.hpp>

namespace reprise::json_test {

using ::testing::HasSubstr;

std::string place(const Location& location) {
    return Diagnostic{"", location}.text();
}

std::string parse_error(std::string_view text) {
    const Result<Json> json = Json::parse(text, "f");
    return json ? "no error" : json.error().text();
}

TEST(Json, KnowsWhereEveryKeyAndValueIs) {
    const Json json = Json::parse("// a \"\r\n{\"é\\\"\": /* ] */ [1.50, true],\n\t\"b\" : null}", "f").value();
    const Json& list = *json.find("é\"");
    EXPECT_EQ(place(json.location()), "f:2:1: ");
    EXPECT_EQ(place(list.key_location()), "f:2:2: ");
    EXPECT_EQ(place(list.location()), "f:2:17: ");
    EXPECT_EQ(place(list.items()[1].location()), "f:2:24: ");
    EXPECT_EQ(place(json.find("b")->location()), "f:3:8: ");
    EXPECT_EQ(list.items()[0].text(), "1.50");
    EXPECT_EQ(json.find("b")->kind(), Json::Kind::null);
    EXPECT_EQ(list.find(""), nullptr);
}

TEST(Json, SyntaxErrorsHaveAPlaceAndACause) {
    EXPECT_EQ(parse_error(" \n"), "f:1:1: the file is empty");
    EXPECT_EQ(parse_error("[1,\n]"), "f:2:1: invalid JSON: remove the comma before this ']'");
    EXPECT_EQ(parse_error(R"({"a": 1, "a": {"b": 1, "b": 2}})"),
              "f:1:10: the key \"a\" is repeated\nf:1:24: the key \"b\" is repeated");
    EXPECT_THAT(parse_error("[1 2]"), HasSubstr("f:1:4: invalid JSON: unexpected number"));
    EXPECT_THAT(parse_error("[\"a\nb\"]"), HasSubstr("f:1:4: invalid JSON: invalid string"));
    EXPECT_THAT(parse_error("{\"a\": [1"), HasSubstr("f:1:9: invalid JSON: unexpected end of input"));
    EXPECT_THAT(parse_error("[1e999]"), HasSubstr("f:1:2: invalid JSON: number overflow"));
    EXPECT_THAT(parse_error(std::string("[1, 2, 3, 4]\0 x", 15)), HasSubstr("f:1:13: this is not UTF-8 text"));
    EXPECT_EQ(parse_error(std::string(128, '[') + std::string(128, ']')), "no error");
    EXPECT_THAT(parse_error(std::string(100000, '[')), HasSubstr("f:1:129: arrays and objects nest more than 128"));
}

TEST(Json, NamesWhatOtherLanguagesAndEditorsLeaveBehind) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"```json\n{}\n```", "1:1: invalid JSON: remove this line, which is Markdown"},
        {"{} # note", "1:4: invalid JSON: a comment starts with //"},
        {"{'a': 1}", "1:2: invalid JSON: text goes in straight double quotes"},
        {"[“a”]", "1:2: invalid JSON: text goes in straight double quotes"},
        {"[1,\xC2\xA0 2]", "1:4: invalid JSON: this is an invisible character"},
        {"[1, NaN]", R"(1:5: invalid JSON: "NaN" is no number)"},
        {"[Infinity]", R"(1:2: invalid JSON: "Infinity" is no number)"},
        {"[True]", R"(1:2: invalid JSON: write "True" in lower case)"},
        {"{ticks: 1}", R"(1:2: invalid JSON: unexpected "ticks"; keys and text go in double quotes)"},
        {"[é]", R"(1:2: invalid JSON: unexpected "é")"},
    };
    for (const auto& [text, message] : cases)
        EXPECT_THAT(parse_error(text), HasSubstr("f:" + message));
}

TEST(ObjectReader, CollectsEveryError) {
    const Json json = Json::parse(R"({"$schema": 1,
"name": 5,
"ticks": 0,
"mode": "fsat",
"sped": 1,
"list": [true]})")
                          .value();
    Error errors;
    ObjectReader object(json, errors, "state 1");
    EXPECT_EQ(object.string(object.required("name")), std::nullopt);
    EXPECT_EQ(object.integer(object.optional("ticks"), 1, 9), std::nullopt);
    EXPECT_EQ(object.choice(object.optional("mode"), {"slow", "fast"}), std::nullopt);
    EXPECT_FALSE(object.fixed(object.required("speed")));
    const Json* item = object.array(object.optional("list")).data();
    EXPECT_EQ(object.boolean(item), true);
    EXPECT_TRUE(object.members(item).empty());
    object.reject_unknown_keys();
    EXPECT_EQ(errors.text(), R"(line 2:9: state 1: "name" must be a string, not 5
line 3:10: state 1: "ticks" must be a whole number from 1 to 9, not 0
line 4:9: state 1: "mode" must be "slow" or "fast", not "fsat"; did you mean "fast"?
line 1:1: state 1: the key "speed" is missing
line 6:10: state 1: expected an object, not true
line 5:1: state 1: unknown key "sped"; did you mean "speed"?)");
}

TEST(ObjectReader, NumbersAreConvertedExactlyFromTheirText) {
    const Json empty = Json::parse("{}").value();
    Error errors;
    ObjectReader object(empty, errors);
    const auto whole = [&](std::string_view text) {
        const Json json = Json::parse(text).value();
        return object.integer(&json, INT64_MIN, INT64_MAX);
    };
    EXPECT_EQ(whole("8.0"), 8);
    EXPECT_EQ(whole("-1.5E+2"), -150);
    EXPECT_EQ(whole("0.0e-9"), 0);
    EXPECT_EQ(whole("9223372036854775807"), INT64_MAX);
    for (const char* text : {"8.5", "1e-1", "9223372036854775808", "1e300", "\"8\""})
        EXPECT_EQ(whole(text), std::nullopt) << text;
    const Json numbers = Json::parse("[0.1, 1e30]").value();
    EXPECT_TRUE(object.fixed(&numbers.items()[0]) == 0.1_fx);
    EXPECT_FALSE(object.fixed(&numbers.items()[1]));
}

TEST(Json, AnyBytesQuoteToAValidString) {
    EXPECT_EQ(json_quote("a\"\\\n\x01\xE9"), R"("a\"\\\n\u0001�")");
    std::string ascii;
    for (int code = 0; code < 128; ++code)
        ascii += static_cast<char>(code);
    EXPECT_EQ(Json::parse(json_quote(ascii)).value().text(), ascii);
}

TEST(ObjectReader, ReadsRangedNumbersAndVectors) {
    const Json json = must(Json::parse(R"({"a": 2.5, "b": [1, -0.5], "c": [1, 2, 3]})"));
    Error errors;
    ObjectReader object(json, errors);
    EXPECT_EQ(object.fixed(json.find("a"), 0, 2.5_fx), 2.5_fx);
    EXPECT_EQ(object.vec2(json.find("b")), (Vec2{1, -0.5_fx}));
    EXPECT_EQ(object.vec3(json.find("c")), (Vec3{1, 2, 3}));
    EXPECT_FALSE(object.vec2(nullptr));
    EXPECT_EQ(errors.text(), "");

    EXPECT_FALSE(object.fixed(json.find("a"), 0, 2));
    EXPECT_FALSE(object.vec2(json.find("b"), 0, 1));
    EXPECT_FALSE(object.vec2(json.find("c")));
    EXPECT_FALSE(object.vec3(json.find("a")));
    EXPECT_EQ(errors.text(), R"(line 1:7: "a" must be a number from 0 to 2, not 2.5
line 1:21: expected a number from 0 to 1, not -0.5
line 1:33: "c" must be [x, y], not an array of 3
line 1:7: "a" must be [x, y, z], not 2.5)");
}

TEST(Json, AValueOutlivesItsFileAndTakesLittleMemory) {
    static_assert(sizeof(Json) <= 32);
    Json part = must(Json::parse(R"({"a": [[], {"b": "text"}], "c": 1})", "f"));
    part = part.find("a")->items()[1];
    const Json copy = *part.find("b");
    part = Json();
    EXPECT_EQ(copy.key() + copy.text() + part.text() + part.key(), "btext");
    EXPECT_EQ(copy.key_location().column, 13U);
    EXPECT_EQ(copy.location().file, "f");
}

TEST(Json, EndlessMistakesAreCutShort) {
    std::string repeats = "{";
    for (int count = 0; count < 1000; ++count)
        repeats += R"("a": 0,)";
    EXPECT_EQ(Json::parse(repeats + R"("a": 0})").error().diagnostics.size(), 100U);
    const Json json = must(Json::parse("{}"));
    Error errors;
    ObjectReader object(json, errors);
    for (std::size_t count = 0; count < 2 * ObjectReader::max_errors; ++count)
        object.report("wrong", {});
    EXPECT_EQ(errors.diagnostics.size(), ObjectReader::max_errors + 1);
    EXPECT_EQ(errors.diagnostics.back().message, "too many errors; the rest are left out");
}

} // namespace reprise::json_test
