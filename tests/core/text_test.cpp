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

TEST(Text, ReadsUtf16WithOrWithoutAMark) {
    for (const bool big_endian : {false, true}) {
        EXPECT_EQ(decode_text(utf16(u"\uFEFF\u6CE2\r\n\U0001F525", big_endian)), "波\n🔥");
        EXPECT_EQ(decode_text(utf16(u"4 down # \u6CE2\u4E00\r\n", big_endian)), "4 down # 波一\n");
        EXPECT_EQ(decode_text(utf16(u"7", big_endian)), "7");
    }
}

TEST(Text, BrokenUtf16GivesReplacementCharacters) {
    EXPECT_EQ(decode_text(utf16(u"\xFEFF\xD800z", false) + "!"), "\xEF\xBF\xBDz\xEF\xBF\xBD");
}

TEST(Text, WhatIsNotUtf8IsWindows1252) {
    EXPECT_EQ(decode_text("caf\xE9 \x80 é🔥"), "café € é🔥");
    EXPECT_EQ(decode_text("\xC0\xAF"), "À¯");
    EXPECT_EQ(decode_text("\xED\xA1\xA1"), "í¡¡");
    EXPECT_EQ(decode_text("\xF4\xA1\xA1\xA1"), "ô¡¡¡");
    EXPECT_EQ(decode_text("\xE6\xB3"), "æ³");
}

} // namespace reprise::text_test
