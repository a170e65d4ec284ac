#include "rig.hpp"
#include "rules/game.hpp"

namespace edit_test {

using namespace debugger_rig;
using Texts = std::vector<std::string>;

TEST(Edit, ShowsTheFirstTickThatDiffersAndWhatDoes) {
    Archery match(120);
    Session session = match.session();
    session.work(always);
    match.quirk.from = 77;
    session.reload();
    session.work(always);

    const int coins = match.worlds[78].find<archery::Archer>({0, 1})->coins;
    EXPECT_EQ(session.first_difference(), 77);
    EXPECT_EQ(texts_of(session.first_changes()),
              Texts{"0v1 Archer.coins: " + std::to_string(coins) + " -> " + std::to_string(coins + 1000)});
    EXPECT_TRUE(session.changes_at(76, 10).empty());
    EXPECT_EQ(session.changes_at(119, 10).size(), 1U);
    EXPECT_EQ(session.other()->at(119).digest(), match.digests[119]);
}

TEST(Edit, ComparesWithTheFirstVersionUntilAnotherIsKept) {
    Archery match(100);
    Session session = match.session();
    const auto first_difference_with = [&](Tick from) {
        match.quirk.from = from;
        session.reload();
        session.work(always);
        return session.first_difference();
    };
    EXPECT_EQ(first_difference_with(20), 20); // Before the first run had begun.
    EXPECT_EQ(first_difference_with(60), 60);
    EXPECT_EQ(first_difference_with(archery::Quirk().from), std::nullopt);
    EXPECT_EQ(session.other(), nullptr);
    EXPECT_EQ(first_difference_with(500), std::nullopt);
    EXPECT_NE(session.other(), nullptr);
    EXPECT_EQ(first_difference_with(20), 20);
    session.accept_edit();
    EXPECT_EQ(session.other(), nullptr);
    EXPECT_EQ(first_difference_with(60), 20);
}

TEST(Edit, ABrokenOneKeepsTheRunAndSaysWhy) {
    Archery match(50);
    Session session = match.session();
    session.work(always);
    match.is_broken = true;
    session.reload();
    EXPECT_EQ(session.broken().text(), "quirk.json:3: a comma is missing");
    EXPECT_EQ(session.revision(), 0);
    EXPECT_EQ(session.playback().at(49).digest(), match.digests[49]);
    match.is_broken = false;
    session.reload();
    EXPECT_TRUE(session.broken().diagnostics.empty());
}

struct DuelEdit : testing::Test {
    DuelEdit() {
        std::filesystem::copy(duel::default_content_folder(), folder / "content",
                              std::filesystem::copy_options::recursive);
    }

    void replace(const std::string& from, const std::string& to) const {
        const std::string path = folder / "content/specials/fireball.graph.json";
        std::string text = read_file(path).value();
        ASSERT_NE(text.find(from), std::string::npos);
        for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
            text.replace(at, from.size(), to);
        EXPECT_TRUE(write_file(path, text));
    }

    harness::Program program{.game = duel::make_game(), .players = 2};
    test_support::TemporaryFolder folder;
};

TEST_F(DuelEdit, OnlyWhatAGraphDoesIsAnOutcome) {
    const auto load = [&] { return duel::load_content(folder / "content"); };
    ASSERT_TRUE(write_file(folder / "throw.trace", "100\n2 down\n2 down right\n2 right LP\n80\n"));
    Session session(played_session(program, load, {.players = {folder / "throw.trace", ""}}).value());
    session.work(always);
    const std::vector<Tick> shots =
        all_hits(session, Breakpoint{.graph = "specials/fireball.graph.json", .node = "shoot"});
    ASSERT_EQ(shots, std::vector<Tick>{116});

    replace("move", "wind_up");
    replace("Forward", "Ahead");
    session.reload();
    session.work(always);
    ASSERT_NE(session.other(), nullptr);
    EXPECT_EQ(texts_of(session.first_changes()), Texts());

    replace("6 * Ahead", "9 * Ahead");
    session.reload();
    session.work(always);
    EXPECT_EQ(session.first_difference(), shots[0]);
    ASSERT_FALSE(session.first_changes().empty());
    EXPECT_TRUE(session.first_changes()[0].path.starts_with("Body.")) << text_of(session.first_changes()[0]);
}

TEST_F(DuelEdit, AConditionNamesAStateWithoutQuotes) {
    const auto load = [&] { return duel::load_content(folder / "content"); };
    ASSERT_TRUE(write_file(folder / "walk.trace", "100\n10 right\n10\n"));
    Session session(played_session(program, load, {.players = {folder / "walk.trace", ""}}).value());
    session.work(always);
    const std::vector<Tick> changes = all_hits(session, "reprise.Machine.state changes and Fighter.player == 0");
    ASSERT_EQ(std::count(changes.begin(), changes.end(), 100), 1);
    must(session.run().seek(100));
    const std::string walking(session.run().world().find<fsm::Machine>({0, 1})->state(session.run().world().content()));
    EXPECT_EQ(must(session.run().field("0v1.reprise.Machine.state")), walking);
    EXPECT_EQ(all_hits(session, "reprise.Machine.state == " + walking + " and Fighter.player == 0"),
              std::vector<Tick>{100});
}

TEST(Dump, ListsEveryFieldThatDiffers) {
    const Archery match(60);
    const auto open = [&](std::size_t left, std::size_t right) {
        const std::string host = save(match.program.game, match.worlds[left]);
        const std::string guest = save(match.program.game, match.worlds[right]);
        const std::array<NamedBytes, 2> files{{{"host.save", host}, {"guest.save", guest}}};
        Session session(open_files(match.program.game, {}, match.loader(), files).value());
        EXPECT_TRUE(session.finished());
        return texts_of(session.changes_at(session.playback().first(), 100));
    };
    EXPECT_EQ(open(30, 30), Texts());

    const Texts changes = open(0, 50);
    const auto lists = [&](const std::string& text) { return std::count(changes.begin(), changes.end(), text) == 1; };
    for (const Entity archer : {Entity{0, 1}, Entity{1, 1}})
        EXPECT_TRUE(lists(to_string(archer) + " Archer.position.x: " +
                          to_string(match.worlds[0].find<archery::Archer>(archer)->position.x) + " -> " +
                          to_string(match.worlds[50].find<archery::Archer>(archer)->position.x)));
    int arrows = 0;
    match.worlds[50].each<archery::Arrow>([&](Entity arrow, const archery::Arrow&) {
        EXPECT_TRUE(lists(to_string(arrow) + " : absent -> Arrow"));
        ++arrows;
    });
    EXPECT_GT(arrows, 0);
    EXPECT_TRUE(lists("null (world).tick: 0 -> 50"));
}

int cheats = 0;

/// Gives each machine another number of coins.
struct Cheat {
    CurrentTick tick;
    Write<archery::Archer> archers;

    void run() {
        if (*tick == 5)
            archers[{1, 1}].coins = ++cheats;
    }
};
REPRISE_SYSTEM(Cheat, tick, archers);

TEST(Dump, OpensWhatADesyncedMatchWrote) {
    Archery match(1);
    match.program.game.schedule.add<Cheat>();
    match.program.load_content = [&](const std::string&) { return match.content(); };
    const std::string folder = match.folder / "";
    const std::array argv{"archery", "nettest", "--ticks", "100", "--dumps", folder.c_str()};
    ASSERT_EQ(harness::run(match.program, static_cast<int>(argv.size()), argv.data()), 1);

    std::string stem;
    for (const auto& file : std::filesystem::directory_iterator(folder))
        if (const std::string path = file.path().string(); path.ends_with("host.save"))
            stem = path.substr(0, path.rfind("host"));
    const std::string host = read_file(stem + "host.save").value();
    const std::string guest = read_file(stem + "guest.save").value();
    const std::array<NamedBytes, 2> files{{{"host.save", host}, {"guest.save", guest}}};
    Session session(open_files(match.program.game, {}, match.loader(), files).value());
    const std::vector<Change> changes = session.changes_at(session.playback().first(), 100);
    ASSERT_EQ(changes.size(), 1U);
    EXPECT_TRUE(text_of(changes[0]).starts_with("1v1 Archer.coins: ")) << text_of(changes[0]);
}

} // namespace edit_test
