#include <map>

#include "bout.hpp"
#include "rules/boxes.hpp"
#include "rules/pad_controller.hpp"
#include "training/advantage.hpp"

namespace duel::test::moves {

/// The input for a move, ending on the tick on which it comes out.
std::string input_for(const Move& move, Tick after_jump = 33) {
    const std::string& command = own_content().only<input::CommandList>()->name(move.command);
    const std::map<std::string, std::string> motions{
        {"fireball", fireball}, {"uppercut", uppercut},          {"rush", "40 down left, 1 right LK"},
        {"throw", "1 LP LK"},   {"dash", "1 right, 1, 1 right"}, {"backdash", "1 left, 1, 1 left"}};
    if (motions.contains(command))
        return motions.at(command);
    const std::string jump = "1 up, " + std::to_string(after_jump) + ", 1 ";
    return (move.stance == Stance::airborne ? jump : move.stance == Stance::crouching ? "1 down " : "1 ") + command;
}

template <class Check>
void for_each_move(Check check) {
    const std::vector<Ref<Move>>& all = own_content()[default_character].moves;
    ASSERT_EQ(all.size(), 24U);
    for (const Ref<Move> move : all) {
        SCOPED_TRACE(own_content()[move].name);
        check(move_named(own_content()[move].name));
    }
}

TEST(Moves, EachComesOutAndLastsAsItsDataSays) {
    for_each_move([](const Move& move) {
        Bout bout;
        bout.play("80", "80 right").play(input_for(move, 6)); // Out of reach.
        ASSERT_EQ(bout.moves[0], Names{move.name});
        for (Tick frame = 1; frame < move.length(); ++frame, bout.play("1")) {
            const Boxes boxes = boxes_of(bout.world, 0);
            const bool strikes = move.attack && !move.shoots;
            EXPECT_EQ(boxes.hit.has_value(), strikes && frame >= move.startup && frame < move.startup + move.active);
            EXPECT_EQ(boxes.hurt[0].has_value(), frame > move.invulnerable);
            EXPECT_GT(bout.fighter(0).busy, 0);
        }
        EXPECT_EQ(bout.fighter(0).busy == 0, bout.fighter(0).stance != Stance::airborne);
        EXPECT_EQ(bout.play("60").state(0), "standing");
    });
}

TEST(Moves, EachAttackDoesItsDamageOnce) {
    for_each_move([](const Move& move) {
        if (!move.attack)
            return;
        Bout bout;
        bout.close_in().play(input_for(move));
        for (int tick = 0; tick < 30 && bout.damage(1) == 0; ++tick)
            bout.play("1");
        EXPECT_EQ(bout.state(1), move.attack->launches() ? "falling" : "hitstun");
        bout.play("110");
        EXPECT_EQ(bout.damage(1), move.attack->damage);
        EXPECT_EQ(bout.state(1), "standing");
    });
}

TEST(Moves, GroundNormalsHitOnTheirFirstActiveFrameWithTheAdvantageOfTheirData) {
    for_each_move([](const Move& move) {
        if (move.kind != MoveKind::normal || move.stance == Stance::airborne)
            return;
        for (const bool blocks : {false, true}) {
            const std::string guard = blocks ? " down right" : "";
            Bout bout;
            bout.close_in().play(input_for(move), std::to_string(move.startup - 1) + guard);
            EXPECT_EQ(bout.fighter(1).status, Status::free);
            bout.play("1", "1" + guard);
            EXPECT_NE(bout.fighter(1).status, Status::free);
            if (blocks || !move.attack->launches()) {
                const Tick stun = blocks ? move.attack->blockstun : move.attack->hitstun;
                EXPECT_EQ(frame_advantage(bout.world, 0), stun - (move.active - 1) - move.recovery);
                EXPECT_EQ(frame_advantage(bout.world, 1), (move.active - 1) + move.recovery - stun);
            }
        }
    });
}

TEST(Moves, WalkingJumpingAndDashing) {
    const Character& character = own_content()[default_character];
    Bout bout;
    EXPECT_EQ(bout.play("10 right", "10 right").position(0).x, -110 + character.walk_forward * 10);
    EXPECT_EQ(bout.position(1).x, 110 + character.walk_back * 10);
    EXPECT_EQ(bout.play("1 down").state(0), "crouching");
    EXPECT_GT(Bout().play("1 right, 1, 1 right, 20").position(0).x, -20);

    Bout jump;
    EXPECT_GT(jump.close_in().play("1 up right, 22").position(0).y, 140);
    EXPECT_GT(jump.play("30").position(0).x, jump.position(1).x);
    EXPECT_EQ(jump.position(0).y, 0);
    EXPECT_EQ(jump.fighter(0).facing, Facing::left);
    EXPECT_EQ(jump.fighter(1).facing, Facing::right);
}

TEST(Moves, TheRushNeedsItsWholeCharge) {
    EXPECT_EQ(Bout().play("39 left, 1 right LK").moves[0], Names{"shin kick"});
    EXPECT_EQ(Bout().play("20 left, 20 down left, 1 right LK").moves[0], Names{"rush"});
}

TEST(Moves, TheButtonsOfAThrowMayComeApart) {
    EXPECT_EQ(Bout().play("2 LP, 1 LP LK, 40").moves[0], (Names{"jab", "throw"}));
    EXPECT_EQ(Bout().play("3 LP, 1 LP LK, 40").moves[0], Names{"jab"});
}

TEST(Moves, ASpecialEnteredDuringHitstopComesOutAsItEnds) {
    const Move haymaker = move_named("haymaker");
    ASSERT_GT(haymaker.attack->hitstop - 3, 6) << "the wait must be longer than the special's buffer";
    Bout bout;
    bout.close_in().play("1 HP", std::to_string(haymaker.startup));
    bout.play(fireball, std::to_string(haymaker.attack->hitstop));
    EXPECT_EQ(bout.moves[0], Names{"haymaker"});
    EXPECT_EQ(bout.fighter(0).frame, haymaker.startup);
    EXPECT_EQ(bout.play("1").moves[0], (Names{"haymaker", "fireball"}));
    EXPECT_EQ(bout.play("20").fighter(1).combo, 2);
    EXPECT_EQ(bout.damage(1), 95 + 63);
}

TEST(Moves, AHitStopsASpecialsGraph) {
    Bout bout;
    bout.close_in().play(fireball, "2, 1 LP");
    const auto is_running = [&] {
        return static_cast<bool>(
            script::ReadScripts(bout.world).find(fighter_entity(bout.world, 0), move_named("fireball").graph));
    };
    EXPECT_TRUE(is_running());
    EXPECT_EQ(bout.play("3").state(0), "hitstun");
    EXPECT_FALSE(is_running());
    EXPECT_EQ(bout.play("60").damage(1), 0);
}

TEST(Moves, OnlyACancellableNormalThatConnectsCancels) {
    EXPECT_EQ(Bout().play("1 HP, 9, " + fireball + ", 60").moves[0], Names{"haymaker"});
    EXPECT_EQ(Bout().close_in().play("1 HK, 11, " + fireball + ", 60").moves[0], Names{"roundhouse"});
}

TEST(Moves, ASpecialConsumesItsMotionAndADashDoesNot) {
    // The uppercut's input also completes a fireball and a jab, which must not wait in the buffer.
    Bout bout;
    bout.play("1 right, 1 down, 1 down right, 1 right LP");
    const auto& commands = *own_content().only<input::CommandList>();
    const auto& reader = bout.world.find<PadController>(bout.world.resource<Roster>().controllers[0])->reader;
    EXPECT_EQ(bout.moves[0], Names{"uppercut"});
    EXPECT_FALSE(reader.available(commands, commands.id("fireball").value()));
    EXPECT_FALSE(reader.available(commands, commands.id("LP").value()));

    EXPECT_EQ(Bout().play("1 right, 1, 1 right, 1 down, 1 down right LP").moves[0], (Names{"dash", "uppercut"}));
}

TEST(Moves, EachPlayerHasOneProjectileAndTwoCancelOut) {
    Bout bout;
    bout.play("80 left", "80 right").play(fireball + ", 45, " + fireball);
    EXPECT_EQ(bout.moves[0], (Names{"fireball", "jab"}));

    Bout clash;
    clash.play(fireball + ", 13", "1 down, 1 down left, 1 left LP");
    EXPECT_EQ(clash.world.poll_views().size(), 2U);
    clash.play("60");
    EXPECT_EQ(clash.world.poll_views().size(), 2U);
    EXPECT_EQ(clash.damage(0) + clash.damage(1), 0);
    EXPECT_EQ(clash.play(fireball).moves[0], (Names{"fireball", "fireball"}));
}

} // namespace duel::test::moves
