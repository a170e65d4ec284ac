#include <reprise/core/math.hpp>

#include "bout.hpp"

namespace duel::test::fight {

int damage_in_corner(const std::string& attack, const std::string& guard) {
    return Bout().corner().play(attack, "70 " + guard).damage(1);
}

TEST(Blocking, LowsAndOverheadsNeedTheRightStance) {
    EXPECT_EQ(damage_in_corner("1 MP", "right"), 0);
    EXPECT_EQ(damage_in_corner("1 MP", "down right"), 0);
    EXPECT_EQ(damage_in_corner("1 MP", "down"), 60);
    EXPECT_EQ(damage_in_corner("1 down MK", "right"), 55);
    EXPECT_EQ(damage_in_corner("1 down MK", "down right"), 0);
    EXPECT_EQ(damage_in_corner("1 up, 30, 1 HK", "right"), 0);
    EXPECT_EQ(damage_in_corner("1 up, 30, 1 HK", "down right"), 95);
    EXPECT_EQ(damage_in_corner(fireball, "right"), move_named("fireball").attack->chip);
}

TEST(Blocking, ALinkNeedsAsMuchAdvantageAsTheNextMoveHasStartup) {
    // A jab is 5 ahead: a kick with a startup of 5 links, and a punch with 6 is blocked.
    for (const auto& [button, damage] : {std::pair{"LK", 30 + 31}, std::pair{"MP", 30}})
        EXPECT_EQ(Bout().corner().play("1 LP, 17, 1 " + std::string(button), "4, 40 right").damage(1), damage);
}

TEST(Pushback, TheAttackerTakesItInTheCorner) {
    const Fixed pushback = move_named("haymaker").attack->pushback;
    for (const bool is_cornered : {false, true}) {
        Bout bout;
        is_cornered ? bout.corner() : bout.close_in();
        const std::array before{bout.position(0).x, bout.position(1).x};
        bout.play("1 HP, 60");
        EXPECT_EQ(bout.position(0).x, before[0] - (is_cornered ? pushback : 0));
        EXPECT_EQ(bout.position(1).x, before[1] + (is_cornered ? 0 : pushback));
    }
}

TEST(Pushback, NobodyGetsBehindACorneredFighter) {
    Bout bout;
    bout.corner().play("1 up right, 60");
    EXPECT_EQ(bout.position(1).x - bout.position(0).x, 54);
}

TEST(Throws, BeatBlockingButNotJumpingOrStrikes) {
    EXPECT_EQ(damage_in_corner("1 LP LK", "down right"), 120);
    EXPECT_EQ(damage_in_corner("1 LP LK", "up"), 0);
    Bout bout;
    bout.close_in().play("1 LP LK, 40", "1 LK");
    EXPECT_EQ(bout.damage(0), 35);
    EXPECT_EQ(bout.damage(1), 0);
}

TEST(Throws, AreBrokenInTime) {
    // The throw catches on tick 4, and lands on tick 16.
    for (int tick = 0; tick <= 18; ++tick) {
        Bout bout;
        bout.close_in().play("1, 1 LP LK, 100", std::to_string(tick + 1) + ", 1 LP LK");
        EXPECT_EQ(bout.damage(1), tick <= 16 ? 0 : 120) << tick;
        EXPECT_EQ(bout.damage(0), 0);
        EXPECT_GT(bout.position(1).x - bout.position(0).x, 140);
        EXPECT_EQ(bout.state(0), "standing");
    }
}

TEST(Hits, ATradeHurtsBothAndAnUppercutBeatsIt) {
    Bout trade;
    trade.close_in().play("1 MP, 50", "1 MP");
    EXPECT_EQ(trade.damage(0), 60);
    EXPECT_EQ(trade.damage(1), 60);

    Bout reversal;
    reversal.close_in().play(uppercut + ", 50", "1, 1 LP");
    EXPECT_EQ(reversal.damage(0), 0);
    EXPECT_EQ(reversal.damage(1), 120);
}

TEST(Hits, AreCuedOnceAndCancelledIfMispredicted) {
    Bout bout({}, own_content(), 0, 8);
    const auto reports = [&](CueState state) {
        const auto cues = bout.world.poll_cues();
        return std::count_if(cues.begin(), cues.end(), [&](const CueEvent& cue) {
            return cue.state == state && cue.as<Effect>()->kind == EffectKind::hit;
        });
    };
    const Tick before = bout.close_in().world.tick();
    bout.play("1 LP, 4");
    EXPECT_EQ(reports(CueState::predicted), 1);
    ASSERT_TRUE(bout.world.rewind(before));
    bout.play("1 LP, 4");
    EXPECT_EQ(reports(CueState::predicted), 0);
    ASSERT_TRUE(bout.world.rewind(before));
    bout.play("1 LP, 20", "20 down right");
    EXPECT_EQ(reports(CueState::cancelled), 1);
}

void knock_out(Bout& bout) {
    while (bout.score().phase != Phase::fighting)
        bout.play("1");
    while (bout.score().phase == Phase::fighting && bout.score().seconds_left > 1)
        bout.play("20 right, 1 HP, 45");
    ASSERT_EQ(bout.fighter(1).health, 0);
}

TEST(Rounds, TwoKnockoutsWinTheMatchAndAnotherBegins) {
    Bout bout;
    knock_out(bout);
    EXPECT_EQ(bout.score().phase, Phase::round_over);
    EXPECT_EQ(bout.play("60").state(1), "defeated");
    EXPECT_EQ(bout.state(0), "victory");
    while (bout.score().phase == Phase::round_over)
        bout.play("1");
    EXPECT_EQ(bout.play("30 right").position(0), starting_body(0).position);
    EXPECT_EQ(bout.damage(1), 0);

    knock_out(bout);
    EXPECT_EQ(summary(bout.world), "round 2: health 1000-0, rounds 2-0, matches 1-0; player 1 wins");
    EXPECT_EQ(summary(bout.play("300").world), "round 1: health 1000-1000, rounds 0-0, matches 1-0");
    EXPECT_EQ(bout.score().phase, Phase::fighting);
}

TEST(Rounds, TimeGoesToTheHealthierAndADrawToBoth) {
    Bout bout({.round_seconds = 2});
    EXPECT_EQ(bout.close_in().play("75", "1 LP").score().phase, Phase::fighting);
    EXPECT_EQ(bout.play("1").score().rounds_won, (std::array{0, 1}));

    Bout idle({.round_seconds = 1, .rounds_to_win = 1});
    EXPECT_EQ(summary(idle.play("60").world), "round 1: health 1000-1000, rounds 1-1, matches 0-0; a draw");
}

TEST(Sides, ExchangingThePlayersMirrorsTheFight) {
    for (std::uint64_t seed = 0; seed < 2; ++seed) {
        Bout bots({}, own_content(), seed);
        Bout mirror;
        for (int tick = 0; tick < 2500; ++tick) {
            bots.step({.autopilot = true}, {.autopilot = true});
            mirror.step({pad_of(bots.world, 1).mirrored()}, {pad_of(bots.world, 0).mirrored()});
            for (const int player : {0, 1}) {
                ASSERT_EQ(bots.position(player), oriented(mirror.position(1 - player), Facing::left)) << tick;
                ASSERT_EQ(bots.state(player), mirror.state(1 - player)) << tick;
                ASSERT_EQ(bots.damage(player), mirror.damage(1 - player)) << tick;
            }
        }
        EXPECT_GT(bots.moves[0].size(), 20U);
    }
}

} // namespace duel::test::fight
