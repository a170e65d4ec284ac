#include "components.hpp"

namespace cues_test {
using namespace ecs_fixture;

struct Sound {
    int pitch = 0;
};
REPRISE_FIELDS(Sound, pitch);

struct Access {
    Entities entities;
    Cues<Sound> sounds;
    Views views;
    Read<Armour> armour;
};
REPRISE_BUNDLE(Access, entities, sounds, views, armour);

struct CuesTest : testing::Test, ScriptedWorld<Access> {
    /// Each sound's pitch is also its key.
    void play(std::initializer_list<int> pitches) {
        tick([&](Access& a) {
            for (const int pitch : pitches)
                a.sounds.emit({pitch}, static_cast<std::uint64_t>(pitch));
        });
    }
    std::string heard() {
        std::string text;
        for (const CueEvent& event : world.poll_cues())
            text += std::array{"?", "+", "-"}[static_cast<std::size_t>(event.state)] +
                    std::to_string(event.as<Sound>()->pitch) + " ";
        return text;
    }

    void spawn(std::initializer_list<int> keys) {
        tick([&](Access& a) {
            for (const int key : keys)
                a.views.show<Armour>(a.entities.create(Armour{key}), static_cast<std::uint64_t>(key));
        });
    }
    std::string seen() {
        std::string text;
        for (const ViewEvent& event : world.poll_views()) {
            EXPECT_TRUE(event.key.is<Armour>());
            text += std::array{"-", "+", "="}[static_cast<std::size_t>(event.change)] + std::to_string(event.key.key) +
                    "@" + to_string(event.entity) + " ";
        }
        return text;
    }
};

TEST_F(CuesTest, ATickSimulatedAgainRepeatsNothing) {
    play({1, 2, 2});
    EXPECT_EQ(heard(), "?1 ?2 ?2 ");
    ASSERT_TRUE(world.rewind(0));
    EXPECT_EQ(heard(), "");
    play({2, 1, 2});
    EXPECT_EQ(heard(), "");
    world.confirm(1);
    EXPECT_EQ(heard(), "+2 +1 +2 ");
    EXPECT_EQ(heard(), "");
}

TEST_F(CuesTest, AMispredictedCueIsCancelled) {
    play({1, 2});
    EXPECT_EQ(heard(), "?1 ?2 ");
    ASSERT_TRUE(world.rewind(0));
    play({2, 3});
    EXPECT_EQ(heard(), "?3 -1 ");
    for (int round = 0; round < 8; ++round)
        play({});
    EXPECT_EQ(heard(), "+2 +3 ");
}

TEST_F(CuesTest, WhatCameAndWentBetweenPollsIsNotReported) {
    play({1});
    EXPECT_EQ(heard(), "?1 ");
    for (const int pitch : {2, 1}) {
        ASSERT_TRUE(world.rewind(0));
        play({pitch});
    }
    EXPECT_EQ(heard(), "");
}

TEST_F(CuesTest, ACueThatWasNeverPolledIsPredictedBeforeItIsConfirmed) {
    play({1});
    world.confirm(1);
    EXPECT_EQ(heard(), "?1 +1 ");
}

TEST_F(CuesTest, RestoringCancelsWhatIsUnconfirmed) {
    const World start = world.clone();
    play({1});
    EXPECT_EQ(heard(), "?1 ");
    world.restore(start);
    play({1});
    EXPECT_EQ(heard(), "-1 ?1 ");
}

TEST_F(CuesTest, DisposingSettlesEveryCue) {
    for (const int pitch : {1, 2, 3})
        play({pitch});
    EXPECT_EQ(heard(), "?1 ?2 ?3 ");
    ASSERT_TRUE(world.rewind(1));
    world.dispose();
    EXPECT_EQ(heard(), "+1 -2 -3 ");
}

TEST(Cues, ConfirmingALongHistoryLosesNone) {
    ScriptedWorld<Access> game({.history = 1000});
    for (int round = 0; round < 700; ++round) {
        game.tick([](Access& a) { a.sounds.emit({}); });
        ASSERT_EQ(game.world.poll_cues().size(), 1U);
    }
    game.world.confirm(650);
    game.world.dispose();
    EXPECT_EQ(game.world.poll_cues().size(), 700U);
}

TEST_F(CuesTest, UnpolledCuesAreBoundedAndCounted) {
    for (int round = 0; round < 2000; ++round)
        play({1});
    const std::size_t kept = world.poll_cues().size();
    EXPECT_LE(kept, 2 * 600 + 8U);
    EXPECT_EQ(kept + world.lost_cues(), 2 * 1992 + 8U);
}

TEST_F(CuesTest, ViewsFollowTheirKeysThroughARollback) {
    spawn({7, 8});
    EXPECT_EQ(seen(), "+7@0v1 +8@1v1 ");
    ASSERT_TRUE(world.rewind(0));
    spawn({7, 8});
    EXPECT_EQ(seen(), "");
    ASSERT_TRUE(world.rewind(0));
    spawn({8, 9});
    EXPECT_EQ(seen(), "-7@0v1 +9@1v1 =8@0v1 ");
    tick([](Access& a) {
        a.entities.destroy({0, 1});
        a.entities.disable<View>({1, 1});
    });
    EXPECT_EQ(seen(), "-8@0v1 -9@1v1 ");
    ASSERT_TRUE(world.rewind(1));
    EXPECT_EQ(seen(), "+8@0v1 +9@1v1 ");
}

TEST_F(CuesTest, ViewsWithOneKeyStayDistinct) {
    spawn({0, 0});
    const std::span<const ViewEvent> events = world.poll_views();
    ASSERT_EQ(events.size(), 2U);
    EXPECT_NE(events[0].key, events[1].key);
}

} // namespace cues_test
