#include <filesystem>
#include <tuple>

#include <reprise/core/files.hpp>
#include <reprise/script/library.hpp>

#include "bout.hpp"
#include "online/picks.hpp"
#include "rules/boxes.hpp"

namespace duel::test::files {

using testing::HasSubstr;

/// Each test has its own copy of the content folder.
class Files : public testing::Test {
protected:
    void SetUp() override {
        std::filesystem::remove_all(folder);
        std::filesystem::copy(default_content_folder(), folder, std::filesystem::copy_options::recursive);
    }
    void TearDown() override { std::filesystem::remove_all(folder); }

    Content with_moves(const std::string& name, const std::string& text) {
        EXPECT_TRUE(write_file(folder + "/" + name, text));
        return load_content(folder, folder + "/" + name).value();
    }

    Result<Content> edited(const std::string& name, const std::string& from, const std::string& to) {
        const std::string path = folder + "/" + name;
        const std::string original = read_file(path).value();
        EXPECT_TRUE(write_file(path, std::string(original).replace(original.find(from), from.size(), to)));
        Result<Content> content = load_content(folder);
        EXPECT_TRUE(write_file(path, original));
        return content;
    }

    std::string error_of(const std::string& name, const std::string& from, const std::string& to) {
        const Result<Content> content = edited(name, from, to);
        return content ? "no error" : content.error().text();
    }

    const std::string folder = std::string("duel_") + testing::UnitTest::GetInstance()->current_test_info()->name();
};

std::string warnings_of(const Content& content) {
    return Error{content.only<input::CommandList>()->source().warnings}.text();
}

Names moves_from(const Content& content, const std::string& trace) {
    return Bout({}, content).play(trace).moves[0];
}

TEST(Catalogue, IsUpToDate) {
    const Content content = load_content(default_content_folder()).value();
    EXPECT_EQ(read_file(default_content_folder() + "/catalogue.json").value(), script::Library::catalogue_json(content))
        << "write it again with `duel catalogue`";
}

TEST_F(Files, TheClassicListMapsEveryCommand) {
    const Content content = load_content(folder, folder + "/classic.cmd").value();
    EXPECT_EQ(warnings_of(content), "");
    EXPECT_NE(content.hash(), own_content().hash());
    EXPECT_EQ(moves_from(content, "2 down, 2, 2 down, 1 HP"), Names{"uppercut"});
    EXPECT_EQ(moves_from(content, fireball), Names{"fireball"});
    EXPECT_EQ(moves_from(content, "1 down, 1 down left, 1 left MK"), Names{"rush"});
    EXPECT_EQ(moves_from(content, "1 MP MK"), Names{"throw"});
    EXPECT_EQ(moves_from(content, "1 right, 1, 1 right"), Names{"dash"});
    EXPECT_EQ(moves_from(content, "1 down HK"), Names{"sweep"});
    EXPECT_EQ(moves_from(content, uppercut), Names{"low jab"});
}

TEST_F(Files, AForeignListWarnsAndLeavesTheFighterPlayable) {
    const Content content = with_moves("other.CMD", "[Command]\nname = \"wave\"\ncommand = ~D, F, y\n"
                                                    "[Command]\nname = \"holdfwd\"\ncommand = /$F\n"
                                                    "[Command]\nname = \"typo\"\ncommand = D,,q\n");
    EXPECT_THAT(warnings_of(content), HasSubstr(R"(no move for these commands: "holdfwd")"));
    EXPECT_THAT(warnings_of(content), HasSubstr(R"(keep Duel's own input: "uppercut", "rush")"));
    EXPECT_THAT(warnings_of(content), HasSubstr("other.CMD:9"));
    EXPECT_EQ(moves_from(content, "1 down, 1 right MP"), Names{"fireball"});
    EXPECT_EQ(moves_from(content, uppercut), Names{"uppercut"});
    EXPECT_EQ(moves_from(content, "1 LP"), Names{"jab"});
}

TEST_F(Files, AnIkemenListMapsByItsMotionsWhateverItsName) {
    const Content content = with_moves("other.cds", "[Command]\nname = \"wave\"\ncommand = ~D, F, x|y|z\n"
                                                    "[Command]\nname = \"boom\"\ncommand = ~10$B, F, a\n");
    EXPECT_EQ(moves_from(content, "1 down, 1 right MP"), Names{"fireball"});
    EXPECT_EQ(moves_from(content, "10 left, 1 right LK"), Names{"rush"});
}

TEST_F(Files, AJsonListMayHaveItsOwnButtons) {
    const Content content = with_moves("other.json", R"({"buttons": ["A", "C"], "commands": [
        {"name": "Fireball", "command": "C", "reuses": ["taunt"]}, {"name": "taunt", "command": "A + C"}]})");
    EXPECT_EQ(moves_from(content, "1 MP"), Names{"fireball"});
    EXPECT_EQ(moves_from(content, uppercut), Names{"uppercut"});
    EXPECT_EQ(moves_from(content, "1 HK"), Names{"roundhouse"});
}

TEST_F(Files, FrameDataIsData) {
    const Content content = edited("fighter.json", R"("damage": 30)", R"("damage": 333)").value();
    EXPECT_EQ(Bout({}, content).close_in().play("1 LP, 10").damage(1), 333);
    EXPECT_NE(content.hash(), own_content().hash());
}

TEST_F(Files, ASpecialKeepsItsFrameDataThroughTenTicksOfHitstop) {
    const Content content = edited("specials/rush.graph.json", R"("hitstop": 12)", R"("hitstop": 10)").value();
    using Frame = std::tuple<Tick, bool, bool, Fixed>;
    const auto frames_of = [&](const std::string& opponent) {
        Bout bout({}, content);
        bout.play("80 down left, 1 right LK", opponent);
        std::vector<Frame> frames;
        for (; bout.state(0) == "performing" && frames.size() < 100; bout.play("1", "1 down right")) {
            const Boxes boxes = boxes_of(bout.world, 0);
            frames.emplace_back(bout.fighter(0).frame, boxes.hit.has_value(), boxes.hurt[1].has_value(),
                                body_of(bout.world, 0).velocity.x);
        }
        return frames;
    };
    const std::vector<Frame> missed = frames_of("80 right");
    std::vector<Frame> blocked = frames_of("80 down right");
    ASSERT_EQ(missed.size(), 39U);
    ASSERT_EQ(blocked.size(), 49U);
    const auto stop = std::adjacent_find(blocked.begin(), blocked.end());
    ASSERT_NE(stop, blocked.end());
    ASSERT_EQ(std::count(stop, blocked.end(), *stop), 11);
    blocked.erase(stop, stop + 10);
    EXPECT_EQ(blocked, missed);
}

TEST_F(Files, AGraphThatExitsEndsItsMove) {
    const Content content =
        edited("specials/uppercut.graph.json", R"("type": "SetVar", "variable": "Stance", "value": "'airborne'")",
               R"("type": "Exit")")
            .value();
    Bout bout({}, content);
    EXPECT_EQ(bout.play(uppercut + ", 4").state(0), "performing");
    EXPECT_EQ(bout.play("2").state(0), "standing");
}

TEST_F(Files, AFurtherCharacterIsOnlyFiles) {
    const std::string health = "1150";
    std::string text = read_file(folder + "/grappler.json").value();
    ASSERT_TRUE(write_file(folder + "/veteran.json", text.replace(text.find(health), health.size(), "300")));
    const Content content = edited("characters.json", R"("grappler")", R"("veteran")").value();
    Bout bout(with_picks({}, Names{"veteran"}, content).value(), content);
    bout.play("40 right, 16", "40 left").play(fireball + ", 90");
    EXPECT_EQ(bout.damage(1), 280) << "the bear hug is stronger at low health";
    EXPECT_EQ(bout.state(0), "standing");
}

TEST_F(Files, ErrorsNameTheirCause) {
    EXPECT_THAT(error_of("fighter.json", "startup", "startp"), HasSubstr(R"(did you mean "startup")"));
    EXPECT_THAT(error_of("fighter.json", R"("startup": 4)", R"("startup": 0)"), HasSubstr(R"(move "jab")"));
    EXPECT_THAT(error_of("fighter.json", R"("command": "rush")", R"("command": "rash")"),
                HasSubstr(R"(did you mean "rush")"));
    EXPECT_THAT(error_of("fighter.json", "[-27, 0, 27, 120]", "[27, 0, -27, 120]"), HasSubstr("the box is empty"));
    EXPECT_THAT(error_of("fighter.json", "[4.2, 14.5]", "[4.2]"),
                HasSubstr(R"("jump" must be [x, y], not an array of 1)"));
    EXPECT_THAT(error_of("fighter.json", "0.72", "0"),
                HasSubstr(R"(fighter.json:7:14: "gravity" must be a number from)"));
    EXPECT_THAT(error_of("fighter.json", "specials/rush", "specials/rash"), HasSubstr("rash.graph.json"));
    EXPECT_THAT(error_of("specials/rush.graph.json", "chip", "chop"), HasSubstr("chop"));
    EXPECT_THAT(error_of("characters.json", "grappler", "fighter"), HasSubstr("listed twice"));
    EXPECT_THAT(error_of("characters.json", R"("fighter", )", ""), HasSubstr("the default character"));
    EXPECT_THAT(error_of("gestures.json", "10 right", "10 rihgt"), HasSubstr("rihgt"));
    EXPECT_THAT(error_of("bot.tree.json", "gestures/dash", "gestures/run"), HasSubstr("gestures/run"));
    EXPECT_THAT(load_content(folder + "/none").error().text(), HasSubstr("none/commands.json"));
    EXPECT_THAT(load_content(folder, "none.cmd").error().text(), HasSubstr("none.cmd"));
}

} // namespace duel::test::files
