#include <set>

#include <reprise/ai.hpp>
#include <reprise/core/text.hpp>
#include <reprise/nav/seeker.hpp>
#include <reprise/script/library.hpp>

#include "gate/court.hpp"
#include "gate/rules/map.hpp"

namespace gate::play_test {

using namespace testing_court;
namespace keys = input::keys;

/// Open ground, south of all hedges.
constexpr Vec2 clearing{18, 4};

/// Puts the intruder in the clearing, and a guard of this mind beside him.
Entity meet(Court& court, Ref<ai::Tree> mind, const Body& guard_body) {
    court.finish_opening();
    Entity found;
    for (const Entity guard : court.guards())
        if (court.world.find<ai::Agent>(guard)->tree() == mind)
            found = guard;
    court.act([&](Hands& hands) {
        hands.bodies[court.attempt().intruder].position = clearing;
        hands.bodies[found] = {clearing + guard_body.position, guard_body.facing};
    });
    return found;
}

TEST(Play, TheOpeningHandsControlBackToAKeyThatIsAlreadyHeld) {
    Court court(0);
    const Entity intruder = court.attempt().intruder;
    while (court.attempt().stage == Stage::opening && court.world.tick() < 999) {
        ASSERT_EQ(court.place(intruder).x, 18);
        court.hold({keys::left});
    }
    EXPECT_GT(court.place(intruder).y, 3);
    EXPECT_LT(court.place(intruder).x, 18);
    EXPECT_TRUE(court.world.faults().empty());
}

TEST(Play, GuardsSeeWithinTheirConeAndNotThroughWalls) {
    const auto sees = [](const Body& guard_body, bool with_wall) {
        Court court(1);
        if (with_wall)
            court.act([](Hands& hands) {
                hands.entities.create(Wall{space::Box::around(clearing + Vec2{1, 0}, {0.1_fx, 1})});
            });
        const Entity guard = meet(court, sentry_mind, guard_body);
        court.wait(1);
        return court.state(guard) == "chase";
    };
    EXPECT_TRUE(sees({{2, 0}, {-1, 0}}, false));
    EXPECT_FALSE(sees({{2, 0}, {-1, 0}}, true));
    EXPECT_FALSE(sees({{2, 0}, {0, 1}}, false));
    EXPECT_FALSE(sees({{3, 0}, {-1, 0}}, false));
    EXPECT_TRUE(sees({{0.9_fx, 0}, {1, 0}}, false));
}

TEST(Play, BothMindsCatchTheIntruderAndANewAttemptStarts) {
    for (const Ref<ai::Tree> mind : {sentry_mind, hound_mind}) {
        Court court(2);
        const Entity guard = meet(court, mind, {{2, 0}, {-1, 0}});
        EXPECT_LT(court.wait_until([&] { return court.attempt().stage == Stage::caught; }), 30);
        court.finish_opening();
        EXPECT_EQ(court.score().caught, 1);
        EXPECT_FALSE(court.world.entities().alive(guard));
        EXPECT_EQ(court.guards().size(), 2U);
        EXPECT_EQ(court.attempt().chasers, 0);
        EXPECT_TRUE(court.world.faults().empty());
    }
}

TEST(Play, BothMindsRunToAPebble) {
    for (const Ref<ai::Tree> mind : {sentry_mind, hound_mind}) {
        Court court(2);
        const Entity guard = meet(court, mind, {{6, 0}, {1, 0}});
        court.hold({throw_key, {1, 0}});
        EXPECT_LT(court.wait_until([&] { return court.world.find<Suspicion>(guard)->false_alarms == 1; }), 90);
        EXPECT_LT(distance(court.place(guard), clearing + Vec2{throwing_range, 0}), 0.5_fx);
    }
}

/// Sends a guard with no mind from one place to another, and gives the ticks that he took.
int run_between(Court& court, Vec2 from, Vec2 to) {
    const Entity guard = court.guards().front();
    court.act([&](Hands& hands) {
        hands.possession.detach(guard);
        hands.bodies[guard].position = from;
        hands.actors.send(guard, Notice{from});
    });
    court.act([&](Hands& hands) { hands.actors.send(guard, Notice{from}); });
    court.act([&](Hands& hands) {
        hands.bodies[guard].position = from;
        hands.actors.send(guard, Notice{to});
    });
    return court.wait_until([&] { return court.place(guard) == to; }, chase_ticks);
}

TEST(Play, AGuardRunsRoundTheNearerEndOfAHedge) {
    Court court(1);
    const std::vector<space::Box> hedges = Map::hedges(Map::plan_at({}, court.world.resource<Planting>()));
    for (const std::size_t index : {0, 4, 8, 11}) {
        const space::Box& hedge = hedges[index];
        const Vec2 beside{index % 2 == 0 ? hedge.min.x + 0.7_fx : hedge.max.x - 0.7_fx, hedge.center().y};
        EXPECT_LT(run_between(court, beside - Vec2{0, 1.9_fx}, beside + Vec2{0, 1.9_fx}), 8 / running_speed);
    }
    EXPECT_TRUE(court.world.faults().empty());
}

TEST(Play, AGuardFindsHisWayBackFromAnotherCourt) {
    Court court(48);
    const Entity guard = court.guards().front();
    const Vec2 post = court.world.find<Duty>(guard)->before_gate;
    court.act([&](Hands& hands) {
        for (const Entity other : court.guards())
            if (other != guard)
                hands.entities.destroy(other);
        hands.possession.detach(guard);
        hands.actors.send(guard, Notice{court.place(guard)});
    });
    court.wait(chase_ticks - 1);
    court.act([&](Hands& hands) { hands.bodies[guard].position = {Map::court_size.x + 9, 20}; });
    std::set<Fixed> courts;
    court.wait_until(
        [&] {
            if (const nav::Seeker& seeker = *court.world.find<nav::Seeker>(guard); seeker.is_under_way())
                courts.insert(seeker.offset().x);
            return court.place(guard) == post;
        },
        4000);
    EXPECT_EQ(court.place(guard), post);
    EXPECT_THAT(courts, testing::Contains(Map::court_size.x)) << "he takes the map of the court that he is in";
}

TEST(Play, TheGuardAimedAtIsPossessedAndGivenBack) {
    Court court(1);
    const Entity guard = meet(court, sentry_mind, {{5, 0}, {1, 0}});
    const auto thinks = [&] { return !court.world.find<ai::Agent>(guard)->running(court.world.content()).empty(); };
    court.hold({possess_key, {0, 1}});
    court.wait(1);
    EXPECT_EQ(court.score().swaps, 0);

    court.hold({possess_key | keys::right, {1, 0}}, 30);
    EXPECT_EQ(court.attempt().possessed, guard);
    EXPECT_FALSE(thinks());
    EXPECT_EQ(court.place(court.attempt().intruder), clearing);
    EXPECT_GT(court.place(guard).x, clearing.x + 6);

    court.wait(1);
    court.hold({possess_key | keys::left}, 2);
    EXPECT_EQ(court.score().swaps, 2);
    EXPECT_TRUE(thinks());
    EXPECT_LT(court.place(court.attempt().intruder).x, clearing.x);
}

TEST(Play, TheGhostRetracesTheLastAttemptThroughTheGate) {
    Court court(0);
    court.finish_opening();
    std::vector<Vec2> path;
    while (court.attempt().stage == Stage::sneaking && path.size() < 2000) {
        path.push_back(court.place(court.attempt().intruder));
        court.hold(bot(court.world));
    }
    ASSERT_EQ(court.score().through, 1);
    court.finish_opening();
    for (const Vec2 place : path) {
        ASSERT_EQ(court.place(court.attempt().ghost), place);
        court.wait(1);
    }
    EXPECT_EQ(court.score().through, 1) << "a ghost wins nothing";
}

TEST(Play, TheMapGrowsWithTheGuards) {
    for (const int guards : {12, 100, 1000, 100'000, max_guards}) {
        const Map map({guards});
        EXPECT_GE(map.courts() * 12, guards);
        EXPECT_LE(map.courts() * 12, guards * 5 / 4);
    }
    EXPECT_EQ(Court(100).guards().size(), 100U);
}

TEST(Play, TheCatalogueFileIsUpToDate) {
    const Content content = load_content(default_content_folder()).value();
    EXPECT_EQ(read_text(default_content_folder() + "/catalogue.json").value(), script::Library::catalogue_json(content))
        << "write it again with `gate catalogue`";
}

} // namespace gate::play_test
