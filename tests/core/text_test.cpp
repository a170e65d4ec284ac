#include <gtest/gtest.h>

#include <reprise/core/text.hpp>

namespace reprise::text_test {

std::string utf16(std::u16string_view text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : text)
        for (const bool high : {big_endian, !big_endian})
            bytes += static_cast<char>(high ? unit >> 8U : unit & 0xFFU);
    return bytes;
}

TEST(Text, LineEndsAndTheMarkAreNormalised) {
    EXPECT_EQ(decode_text("\xEF\xBB\xBFx\r\ny\rz\n\r\r\n"), "x\ny\nz\n\n\n");
    EXPECT_EQ(decode_text(""), "");
}

std::string outcome(std::string_view bytes) {
    const Result<std::string> text = parse_text(bytes, "f");
    return text ? *text : text.error().text();
}

TEST(Text, ReadsUtf16ByItsMark) {
    for (const bool big_endian : {false, true}) {
        EXPECT_EQ(outcome(utf16(u"\uFEFF\u6CE2\r\n\U0001F525", big_endian)), "波\n🔥");
        EXPECT_EQ(outcome(utf16(u"\uFEFF", big_endian)), "");
    }
}

TEST(Text, DamagedUtf16IsRefusedWhereTheDamageIs) {
    for (const bool big_endian : {false, true}) {
        for (const std::u16string_view end :
             {u"\xD800z", u"\xD800", u"\xDC00z", u"\xDBFF\xFFFF", u"\xD800\xD800\xDC00"}) {
            const std::string bytes = utf16(u"\uFEFFz\r\n\U0001F525" + std::u16string(end), big_endian);
            EXPECT_EQ(outcome(bytes), "f:2:2: this is damaged UTF-16; save the file as UTF-8");
            EXPECT_EQ(decode_text(bytes), bytes);
        }
        EXPECT_EQ(outcome(utf16(u"\uFEFFz", big_endian) + "!"),
                  "f:1:2: this is damaged UTF-16; save the file as UTF-8");
    }
}

TEST(Text, OtherEncodingsAreRefusedWithTheLine) {
    const auto refusal = [](const std::string& place, const std::string& byte) {
        return "f:" + place + ": this is not UTF-8 text: it has the byte 0x" + byte + "; save the file as UTF-8";
    };
    EXPECT_EQ(outcome("é\r\n🔥 caf\xE9"), refusal("2:6", "E9"));
    EXPECT_EQ(outcome("\xC0\xAF"), refusal("1:1", "C0"));
    EXPECT_EQ(outcome("\xED\xA1\xA1"), refusal("1:1", "ED"));
    EXPECT_EQ(outcome("\xF4\xA1\xA1\xA1"), refusal("1:1", "F4"));
    EXPECT_EQ(outcome("\n\n\xE6\xB3"), refusal("3:1", "E6"));
    EXPECT_EQ(outcome(utf16(u"4 down", false)), refusal("1:2", "00"));
    EXPECT_EQ(outcome(utf16(u"4 down", true)), refusal("1:1", "00"));
    EXPECT_EQ(outcome({"\xFF\xFE\0\0z\0\0\0", 8}), refusal("1:1", "00"));
    EXPECT_EQ(outcome({"\0\0\xFE\xFF\0\0\0z", 8}), refusal("1:1", "00"));
}

TEST(Text, DecodingKeepsWhatIsNotUtf8ForTheNextReader) {
    EXPECT_EQ(decode_text("caf\xE9\r\n\x83\x5C é"), "caf\xE9\n\x83\x5C é");
}

TEST(Text, CharactersAreNeverCut) {
    EXPECT_EQ(detail::first_characters("é波🔥z", 3), "é波🔥");
    EXPECT_EQ(detail::first_characters("\xE6\xB3z", 1), "\xE6");
    EXPECT_EQ(detail::first_characters("é", 5), "é");
}

TEST(Text, ColumnsCountCharactersOrElseBytes) {
    EXPECT_EQ(detail::character_count("é波🔥z"), 4U);
    EXPECT_EQ(detail::character_count("é\x83\x8A\xE6"), 4U);
}

} // namespace reprise::text_test
