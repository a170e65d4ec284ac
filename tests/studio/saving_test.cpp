#include <reprise/core/random.hpp>

#include "studio/editable_text.hpp"
#include "studio/rig.hpp"

namespace saving_test {

using namespace studio_rig;
using namespace std::string_literals;
using testing::HasSubstr;
using testing::StartsWith;

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

std::string utf16(std::u16string_view text, bool big_endian) {
    std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
    for (const char16_t unit : text)
        for (const bool high : {big_endian, !big_endian})
            bytes += static_cast<char>(high ? unit / 256 : unit % 256);
    return bytes;
}

class Saving : public StudioRoutes {
protected:
    /// Opens a file, replaces the first `from` in its text and saves it, as the page would. Gives the file's new bytes.
    Result<std::string> edit(const std::string& name, const std::string& bytes, std::string_view from,
                             std::string_view to) {
        put(name, bytes);
        const JsonOutput file = must(call("files/read", {{"path", name}}));
        const std::string text = replaced(file.at("text").get<std::string>(), from, to);
        return call("files/write", {{"path", name}, {"text", text}, {"version", file.at("version")}})
            .map([&](const JsonOutput& /*answer*/) { return on_disk(name); });
    }
};

const std::string shift_jis = "\x94\x67\x93\xAE\x83\x5C";
const std::string cyrillic = "\xF3\xE4\xE0\xF0";

std::string mugen_with(const std::string& word) {
    return "; " + word + "\r\n[Command]\r\nname = \"" + word + "\"\r\ncommand = x ; " + word + "\r\n";
}

TEST_F(Saving, KeepsTheMarkAndGivesNewLinesTheUsualEnd) {
    EXPECT_EQ(must(edit("a.json", "\xEF\xBB\xBF[\r\n1\r\n]", "1", "2,\n3")), "\xEF\xBB\xBF[\r\n2,\r\n3\r\n]");
    EXPECT_EQ(must(edit("a.json", "[\r1\r]\r", "1", "2,\n3")), "[\r2,\r3\r]\r");
    EXPECT_EQ(must(edit("a.json", "[1]", "1", "2,\n3")), "[2,\n3]");
}

TEST_F(Saving, KeepsEachEndOfAFileThatMixesThem) {
    EXPECT_EQ(must(edit("a.json", "a\nb\r\nc\nd\re\n", "b", "B")), "a\nB\r\nc\nd\re\n");
    EXPECT_EQ(must(edit("a.json", "a\nm\r\nm\rm\nz\n", "a\nm\nm\nm\nz", "A\nnew\nm\nm\nm\nZ")),
              "A\nnew\nm\r\nm\rm\nZ\n");
    EXPECT_EQ(must(edit("a.json", "a\rb\nc\n", "b", "")), "a\r\rc\n");
}

TEST_F(Saving, KeepsUtf16OfEitherByteOrder) {
    // U+0A0D holds the bytes of a line end, and the emoji takes two units.
    for (const bool big_endian : {false, true})
        EXPECT_EQ(
            must(edit("a.json", utf16(u"[\"\u0A0D\U0001F600\",\r\n1\n]\r\n", big_endian), "1", "\"\xC3\xBC\",\n2")),
            utf16(u"[\"\u0A0D\U0001F600\",\r\n\"\u00FC\",\r\n2\n]\r\n", big_endian));
}

TEST_F(Saving, KeepsTheForeignBytesOfAMugenFileEvenOnTheEditedLine) {
    for (const std::string& word : {shift_jis, cyrillic, "caf\xC3\xA9 \xFF"s, "\xEF\x9E\x83"s})
        for (const char* name : {"a.cmd", "commands.txt"})
            EXPECT_EQ(must(edit(name, mugen_with(word), "= x", "= y")), replaced(mugen_with(word), "= x", "= y"));
}

TEST_F(Saving, TheLabAndTheCheckReadAMugenFileAsTheGameDoes) {
    put("a.cmd", mugen_with(cyrillic));
    const JsonOutput request{{"path", "a.cmd"}, {"text", must(call("files/read", {{"path", "a.cmd"}})).at("text")}};
    EXPECT_EQ(must(call("input/describe", request)).at("commands").at(0).at("name"), R"(\xF3\xE4\xE0\xF0)");
    EXPECT_EQ(must(call("check", request)).at("summary"), "1 command");
    EXPECT_EQ(must(call("files/list", JsonOutput::object())).at(0).at("kind"), "mugen");
}

TEST_F(Saving, AFileThatCannotBeDecodedShowsItsErrorAndIsNotOverwritten) {
    for (const std::string& bytes : {"[\n\"" + cyrillic + "\"]", utf16(u"[\n\"\xD800\"]", false), "[\n\0]"s}) {
        put("a.json", bytes);
        EXPECT_EQ(must(call("files/list", JsonOutput::object())).size(), 1U);
        const Result<JsonOutput> read = call("files/read", {{"path", "a.json"}});
        ASSERT_FALSE(read);
        EXPECT_THAT(read.error().text(), testing::AllOf(StartsWith("a.json:2:"), HasSubstr("save the file as UTF-8")));

        JsonOutput request{{"path", "a.json"}, {"text", "[]"}, {"version", nullptr}};
        request["version"] = must(call("files/write", request)).at("version");
        EXPECT_FALSE(call("files/write", request));
        EXPECT_EQ(on_disk("a.json"), bytes);
    }
}

TEST_F(Saving, RefusesAnEditThatWouldLeaveAFileUnreadable) {
    EXPECT_FALSE(edit("a.cmd", mugen_with(cyrillic), "[Command]", ""));
    EXPECT_EQ(on_disk("a.cmd"), mugen_with(cyrillic));
}

TEST(EditedBytes, RandomEditsReadBackAndNoEditChangesNoByte) {
    RandomGenerator random(15);
    const auto random_text = [&](const std::vector<std::string>& pieces) {
        std::string text;
        for (auto count = random.below(12); count > 0; --count)
            text += pieces[random.below(static_cast<std::uint32_t>(pieces.size()))];
        return text;
    };
    const std::string opening = "[Command]\n";
    for (int round = 0; round < 2000; ++round) {
        const std::string bytes = opening + random_text({"a", "b", "\n", "\r", "\r\n", "\x83", "\xEF\x9E", "\xC3\xA9"});
        std::string text = must(studio::editable_text(bytes, "a.cmd"));
        ASSERT_EQ(must(studio::edited_bytes(bytes, text, "a.cmd")), bytes);

        for (int edit = 0; edit < 2; ++edit) {
            const std::size_t from = opening.size() + random.below(static_cast<std::uint32_t>(text.size()));
            if (const std::size_t at = text.find_first_of("ab\n", from); at != std::string::npos)
                text.replace(at, 1, "a" + random_text({"a", "\n"}));
        }
        ASSERT_EQ(must(studio::editable_text(must(studio::edited_bytes(bytes, text, "a.cmd")), "a.cmd")), text);
    }
}

} // namespace saving_test
