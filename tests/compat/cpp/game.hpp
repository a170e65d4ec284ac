// Frozen: see docs/compatibility.md. A game whose state holds something of every module's.
#pragma once

#include <reprise/actor.hpp>
#include <reprise/ai.hpp>
#include <reprise/core.hpp>
#include <reprise/ecs.hpp>
#include <reprise/input.hpp>
#include <reprise/script.hpp>
#include <reprise/sim.hpp>
#include <reprise/state.hpp>

namespace frozen {

using namespace reprise;

struct Controls {
    input::Pad pad;
    Vec2 lean;
    bool sprint = false;
};
REPRISE_FIELDS(Controls, pad, lean, sprint);

struct Taunt {
    int kind = 0;
};
REPRISE_FIELDS(Taunt, kind);

struct Rules {
    int hoppers = 3;
};
REPRISE_FIELDS(Rules, hoppers);

enum class Mood : std::uint8_t { calm, rude };
REPRISE_ENUM(Mood, calm, rude);

struct Body {
    Vec2 position;
    Fixed speed;
    float wear = 0;
};
REPRISE_FIELDS(Body, position, speed, wear);

struct Hero {
    Ranged<0, 1> player;
    Mood mood = Mood::calm;
    script::Instance caster;
};
REPRISE_FIELDS(Hero, player, mood, caster);

struct Spark {
    int heat = 0;
};
REPRISE_FIELDS(Spark, heat);

struct Ledger {
    Vector<Entity> hoppers;
    Map<int, int> taunts;
    Set<int> rolls;
    String title;
    int landings = 0;
};
REPRISE_FIELDS(Ledger, hoppers, taunts, rolls, title, landings);

struct Thud {
    Vec2 where;
};
REPRISE_FIELDS(Thud, where);

[[nodiscard]] Game make_game();
[[nodiscard]] Result<Content> load_content(const std::string& folder);
void play(const World& world, int player, TickInput& input);
[[nodiscard]] std::string summary(const World& world);

} // namespace frozen
