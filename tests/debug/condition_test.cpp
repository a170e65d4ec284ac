// Every form of condition, on a game whose fields change on known ticks.
#include <reprise/fsm.hpp>

#include "rig.hpp"
#include "studio/frame.hpp"

namespace condition_test {

using namespace debugger_rig;
using Ticks = std::vector<Tick>;

enum class Phase : std::uint8_t { intro, fight, round_over };
REPRISE_ENUM(Phase, intro, fight, round_over);

struct Score {
    Phase phase = Phase::intro;
    int round = 0;
    bool paused = false;
    String title = "first";
};
REPRISE_FIELDS(Score, phase, round, paused, title);

struct Mark {
    int count = 0;
    Vec2 at;
};
REPRISE_FIELDS(Mark, count, at);

struct Hero {
    int health = 100;
    Vec2 position;
    float heat = 0;
    std::uint64_t key = 1;
    Entity target;
    input::Pad pad;
    std::array<int, 2> charges{};
    Vector<Mark> marks;
    fsm::Payload order;
};
REPRISE_FIELDS(Hero, health, position, heat, key, target, pad, charges, marks, order);

struct Stun {
    int ticks = 0;
};
REPRISE_FIELDS(Stun, ticks);

constexpr Entity first{0, 1};
constexpr Entity second{1, 1};

struct Story {
    Entities entities;
    CurrentTick tick;
    WriteResource<Score> score;
    Write<Hero> heroes;
    Write<Stun> stuns;
    Local<int> beats;

    void initialize() {
        entities.create(Hero());
        entities.create(Hero());
    }
    void run() {
        *beats = *tick / 4;
        heroes[first].health -= 10;
        heroes[second].health -= 5;
        switch (*tick) {
        case 1: score->phase = Phase::fight; break;
        case 2: heroes[first].position = {3, 4}; break;
        case 3: heroes[second].heat = 0.1F, heroes[second].key = UINT64_MAX; break;
        case 4: heroes[first].target = second, heroes[first].pad = input::keys::down | input::keys::lp; break;
        case 5: heroes[first].marks.push_back({7, {6, 8}}), heroes[first].charges[1] = 2; break;
        case 6: entities.add(second, Stun{3}), score->title = "last round"; break;
        case 7: heroes[first].order = Mark{4, {}}, score->round = 2, score->paused = true; break;
        case 8: entities.remove<Stun>(second), entities.set_parent(second, first); break;
        case 9: score->phase = Phase::round_over, heroes[second].heat = 1e20F; break;
        default: break;
        }
    }
};
REPRISE_SYSTEM(Story, entities, tick, score, heroes, stuns, beats);

struct Conditions : testing::Test {
    static Session play() {
        Content content;
        must(content.add("types", fsm::Catalogue().add<Mark>("commands")));
        const World start = must(World::create(Schedule().add<Story>(), {.content = content}));
        Session played = open_match(start, 12, [](const World& world) { return std::optional(world.blank_input()); });
        played.work(always);
        return played;
    }

    void expect_hits(std::initializer_list<std::pair<std::string_view, Ticks>> cases) {
        for (const auto& [condition, ticks] : cases) {
            const Result<std::vector<Entity>> parsed = session.run().matching(condition);
            EXPECT_TRUE(parsed) << condition << ": " << parsed.error().text();
            EXPECT_EQ(parsed ? all_hits(session, condition) : ticks, ticks) << condition;
        }
    }

    Session session = play();
};

TEST_F(Conditions, CompareAFieldWithAValue) {
    expect_hits({{"0v1.Hero.health < 70", {3}},
                 {"0v1.Hero.health <= 70", {2}},
                 {"Hero.health<70", {3, 6}},
                 {"Hero.health = 90", {0, 1}},
                 {"Hero.position.x >= 2.5", {2}},
                 {"Hero.position.x != -1", {}},
                 {"Story.beats > 1", {8}},
                 {"Score.paused == true", {7}},
                 {"Hero.charges[1] == 2", {5}},
                 {"Hero.marks[0].count == 7", {5}},
                 {"Hero.marks[0].at.y > 7", {5}},
                 {"(entity).parent == 0v1", {8}},
                 {"(world).players == 2", {}}});
}

TEST_F(Conditions, TakeNamesWithoutQuotes) {
    expect_hits({{"Score.phase == round_over", {9}},
                 {"Score.phase != intro&&Score.round == 0", {1}},
                 {"Score.phase == 'fight'", {1}},
                 {"Score.title == 'last round'", {6}},
                 {R"(Score.title == "last round")", {6}},
                 {"Score.title != first", {6}},
                 {"Score.title != Hero", {}},
                 {"Hero.target == 1v1", {4}},
                 {"Hero.target != null", {4}},
                 {"Hero.pad == down+LP", {4}},
                 {"Hero.marks != []", {5}}});
    EXPECT_EQ(session.run().matching("Score.phase == figth").error().text(),
              R"(column 13: Phase has no value "figth"; did you mean "fight"?)");
}

TEST_F(Conditions, CompareExactlyWhatTheLanguageHasNoTypeFor) {
    expect_hits({{"Hero.heat == 0.1", {3}},
                 {"Hero.heat > 1e19", {9}},
                 {"Hero.key > 5", {3}},
                 {"Hero.key == 18446744073709551615", {3}},
                 {"Hero.key == 18446744073709551614", {}},
                 {"Hero.order == Mark", {}},
                 {"Hero.order.count == 4", {7}},
                 {"Hero.order.count != many", {7}},
                 {"Hero.order.count * 2 > 7", {7}},
                 {"1v1.Hero.heat * 20 > 1 and Score.round == 0", {3}}});
}

TEST_F(Conditions, AskWhetherSomethingIsThere) {
    expect_hits({{"Stun", {6}},
                 {"Stun.ticks", {6}},
                 {"Hero and Stun", {6}},
                 {"Score.paused", {7}},
                 {"Hero.marks[0]", {5}},
                 {"Hero.marks[0].count != 1", {5}},
                 {"9v9.Hero.health != 1", {}},
                 {"not Stun", {8}},
                 {"1v1.Hero and !1v1.Stun", {8}}});
}

TEST_F(Conditions, WatchForChanges) {
    expect_hits({{"Score.phase changes", {1, 9}},
                 {"Hero.position changes", {2}},
                 {"Stun changes", {6, 8}},
                 {"0v1.Hero.marks changes", {5}},
                 {"0v1.(entity).children changes", {8}},
                 {"Hero.health changes and Stun", {6, 7}},
                 {"Hero.position changes or Score.phase changes", {1, 2, 9}},
                 {"Hero.health changes and Hero.position changes", {2}},
                 {"Stun changes and Score.paused", {8}},
                 {"Stun changes and not Score.paused", {6}},
                 {"Hero.position changes or Score.round == 2", {2, 7}}});
}

TEST_F(Conditions, UseTheGraphsExpressions) {
    expect_hits({{"1v1.Hero.health - 0v1.Hero.health >= 20", {3}},
                 {"0v1.Hero.health % 40 == 0", {1, 5, 9}},
                 {"(0v1.Hero.health + 10) / 2 == 30", {4}},
                 {"abs(0v1.Hero.health) > 90 and Score.round > 0", {}},
                 {"min(0v1.Hero.health, 1v1.Hero.health) < 0", {10}},
                 {"length(Hero.position) == 5", {2}},
                 {"length(Hero.marks[0].at) == 10", {5}},
                 {"Hero.position == vec2(3, 4)", {2}},
                 {"Score.phase == fight or Score.phase == round_over", {1}},
                 {"(Score.phase == intro or Stun) and 1v1.Hero.health < 100", {0, 6}},
                 {"not Score.round == 0", {7}},
                 {"Stun.ticks > 0 or Hero.heat == 0.1", {3}},
                 {"Score.round == 2 or Stun", {6, 7}},
                 {"Score.round == 0 ? Stun : Hero.marks[1]", {6}},
                 {"(Score.paused ? Score.round : 0) > 1", {7}}});
}

TEST_F(Conditions, ListTheEntitiesThatMatch) {
    using Owners = std::vector<Entity>;
    debug::Run& run = session.run();
    must(run.seek(6));
    EXPECT_EQ(must(run.matching("Hero")), (Owners{first, second}));
    EXPECT_EQ(must(run.matching("Hero.health > 50")), Owners{second});
    EXPECT_EQ(must(run.matching("0v1.Hero.health == 30")), Owners{first});
    EXPECT_EQ(must(run.matching("Stun changes")), Owners{second});
    EXPECT_EQ(must(run.matching("Score.phase == fight")), Owners{Entity()});
    EXPECT_EQ(must(run.matching("not Stun")), (Owners{Entity(), first}));
}

TEST_F(Conditions, FilterTheStudiosListOfEntities) {
    const auto listed = [&](const std::string& filter) {
        const studio::JsonOutput frame = studio::frame_json(session, {}, {.tick = 6, .filter = filter});
        std::string ids;
        for (const studio::JsonOutput& row : frame.at("entities").at("rows"))
            ids += row.at("id").get<std::string>();
        return ids;
    };
    for (const char* filter : {"stu", "hero stun ", "Hero.health > 50", "Hero and Stun", "Hero && Stun", "Stun||Stun"})
        EXPECT_EQ(listed(filter), "1v1") << filter;
    for (const char* filter : {"not Stun", "!Stun", "0v1"})
        EXPECT_EQ(listed(filter), "0v1") << filter;
}

} // namespace condition_test
