// What a character is made of. All of it is content: read once from JSON, and never part of the world.
#pragma once

#include <optional>

#include <reprise/ecs.hpp>
#include <reprise/input/commands.hpp>
#include <reprise/script/graph.hpp>
#include <reprise/space/shapes.hpp>

namespace duel {

using namespace reprise;
using space::Box;

enum class Stance : std::uint8_t { standing, crouching, airborne };
REPRISE_ENUM(Stance, standing, crouching, airborne);

enum class MoveKind : std::uint8_t { normal, special, grab, dash };

/// The stance in which an attack must be blocked: either, standing, or crouching.
enum class Height : std::uint8_t { mid, overhead, low };
REPRISE_ENUM(Height, mid, overhead, low);

/// What a move does to whoever it touches.
struct Attack {
    Box box;
    Height height = Height::mid;
    int damage = 0;
    int chip = 0; ///< The damage when it is blocked.
    Tick hitstun = 0;
    Tick blockstun = 0;
    Tick hitstop = 0;
    Fixed pushback; ///< How far the victim slides.
    Vec2 launch;    ///< The velocity with which it knocks the victim down, unless it is zero.

    [[nodiscard]] bool launches() const { return launch != Vec2{}; }
};
REPRISE_FIELDS(Attack, box, height, damage, chip, hitstun, blockstun, hitstop, pushback, launch);

/// A change of velocity during a move.
struct Impulse {
    Tick frame = 0;
    Vec2 velocity;
};

/// Frames count from 1, and `startup` is the first active one. Boxes and velocities are those of a fighter who stands
/// at the origin and faces right; y points up.
struct Move {
    std::string name;
    std::string look; ///< For the view alone.
    input::CommandId command = 0;
    MoveKind kind = MoveKind::normal;
    Stance stance = Stance::standing;
    Tick landing = 0;         ///< The recovery after it comes down from the air.
    bool shoots = false;      ///< It cannot start while the fighter's projectile is in flight.
    Ref<script::Graph> graph; ///< If set, this plays the move, and the frame data below is unused.

    Tick startup = 1;
    Tick active = 1;
    Tick recovery = 0;
    Tick invulnerable = 0; ///< Up to this frame.
    bool cancels = false;  ///< Whether a special may cut it short once it has connected.
    std::optional<Attack> attack;
    std::optional<Box> limb; ///< A further hurt box, from the first active frame on.
    std::vector<Impulse> impulses;
    std::uint64_t source_hash = 0; ///< Of its part of the character's file.

    [[nodiscard]] std::uint64_t content_hash() const { return source_hash; }
    [[nodiscard]] Tick last_active() const { return startup + active - 1; }
    [[nodiscard]] Tick length() const { return last_active() + recovery; }
};

struct StanceBoxes {
    Box push;
    Box hurt;
};
REPRISE_FIELDS(StanceBoxes, push, hurt);

struct Character {
    int health = 0;
    Fixed walk_forward;
    Fixed walk_back;
    Vec2 jump;
    Fixed gravity;
    std::array<StanceBoxes, 3> stances;
    std::vector<Ref<Move>> moves;

    [[nodiscard]] const StanceBoxes& boxes(Stance stance) const { return stances[static_cast<std::size_t>(stance)]; }
};
REPRISE_FIELDS(Character, health, walk_forward, walk_back, jump, gravity, stances, moves);

/// The character of a player who has picked none.
inline constexpr Ref<Character> default_character("fighter.json");

/// Adds each character that `characters.json` in `folder` lists, with its graphs and its moves, as `FILE/MOVE`. The
/// graphs' library must be in `content` already.
Result<> add_characters(Content& content, const std::string& folder, const input::CommandList& commands);

} // namespace duel
