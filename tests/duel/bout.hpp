#pragma once

#include <gmock/gmock.h>

#include <reprise/input/trace.hpp>

#include "rules/game.hpp"

namespace duel::test {

inline const Content& own_content() {
    static const Content content = load_content(default_content_folder()).value();
    return content;
}

/// A move of the default character. A special comes with the frame data that its graph is meant to play.
inline Move move_named(const std::string& name) {
    Move move = own_content()[Ref<Move>("fighter.json/" + name)];
    const auto expect = [&](Tick startup, Tick active, Tick recovery, Tick invulnerable, const Attack& attack) {
        move.startup = startup;
        move.active = active;
        move.recovery = recovery;
        move.invulnerable = invulnerable;
        move.attack = attack;
    };
    if (name == "fireball")
        expect(13, 1, 30, 0, {.damage = 70, .chip = 12});
    else if (name == "uppercut")
        expect(4, 10, 20, 7, {.damage = 120, .launch = {3, 13}});
    else if (name == "rush")
        expect(10, 12, 18, 0, {.damage = 110, .launch = {6, 8}});
    return move;
}

/// One pad for each tick of a trace that has commas between its lines.
inline std::vector<input::Pad> pads_of(std::string trace) {
    std::replace(trace.begin(), trace.end(), ',', '\n');
    const std::vector<input::PadRun> runs = input::parse_pad_trace(trace, input::default_buttons()).value();
    std::vector<input::Pad> pads;
    for (const input::PadRun& run : runs)
        pads.insert(pads.end(), run.count, run.pad);
    return pads;
}

using Names = std::vector<std::string>;

/// A world that is played through its pads, with a log of the moves that came out.
class Bout {
public:
    explicit Bout(Settings settings = {}, const Content& content = own_content(), std::uint64_t seed = 0,
                  Tick history = 0)
        : world(World::create(make_game().schedule, {2, seed, settings, content, history}).value()),
          input_(world.blank_input()) {}

    void step(Controls first, Controls second) {
        input_.held<Controls>(0) = first;
        input_.held<Controls>(1) = second;
        world.step(input_);
        EXPECT_TRUE(world.faults().empty()) << world.faults().back().text();
        for (const int player : {0, 1}) {
            const bool has_begun = state(player) == "performing" && fighter(player).frame == 1;
            if (has_begun && !world.entities().frozen(fighter_entity(world, player)))
                moves[player].push_back(world.content()[fighter(player).move].name);
        }
    }

    /// Plays both traces, as long as the longer lasts.
    Bout& play(const std::string& first, const std::string& second = "1") {
        std::array pads{pads_of(first), pads_of(second)};
        const std::size_t ticks = std::max(pads[0].size(), pads[1].size());
        pads[0].resize(ticks);
        pads[1].resize(ticks);
        for (std::size_t tick = 0; tick < ticks; ++tick)
            step({pads[0][tick]}, {pads[1][tick]});
        return *this;
    }

    /// The fighters walk until they touch.
    Bout& close_in() { return play("28 right, 16", "28 left"); }
    /// Player 1 walks player 2 into the right corner.
    Bout& corner() { return play("150 right, 16", "100 right"); }

    [[nodiscard]] const Fighter& fighter(int player) const { return fighter_of(world, player); }
    [[nodiscard]] Vec2 position(int player) const { return body_of(world, player).position; }
    [[nodiscard]] std::string_view state(int player) const { return state_of(world, player); }
    [[nodiscard]] int damage(int player) const {
        return world.content()[fighter(player).character].health - fighter(player).health;
    }
    [[nodiscard]] const Score& score() const { return world.resource<Score>(); }

    World world;
    std::array<Names, 2> moves;

private:
    TickInput input_;
};

inline const std::string fireball = "1 down, 1 down right, 1 right LP";
inline const std::string uppercut = "1 right, 1 down, 1 down right LP";

} // namespace duel::test
