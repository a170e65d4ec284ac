#include "rules/bot.hpp"

#include <reprise/ai.hpp>
#include <reprise/core/math.hpp>
#include <reprise/core/text.hpp>

#include "rules/hands.hpp"

namespace duel {
namespace bot {

/// What a person could see on the screen.
struct Eyes {
    Input<Controls> controls;
    ReadResource<Roster> roster;
    ReadContent content;
    Read<Hands> hands;
    Read<Fighter> fighters;
    Read<Body> bodies;
    Group<Read<Projectile>, Read<Body>> projectiles;
};
REPRISE_BUNDLE(Eyes, controls, roster, content, hands, fighters, bodies, projectiles);

using Self = ai::Self<Eyes>;

int player_of(Self self) {
    return self->hands[self.actor()].player;
}

struct OnAutopilot {
    bool operator()(Self self) const { return self->controls[player_of(self)].autopilot; }
};
REPRISE_FIELDS(OnAutopilot);

/// What the opponent is doing.
enum class Sight : std::uint8_t { anything, grounded, jumping, attacking, recovering, down, shooting };
REPRISE_ENUM(Sight, anything, grounded, jumping, attacking, recovering, down, shooting);

/// 1 if the opponent is doing this at such a distance, and otherwise 0. For `shooting` it is the projectile's distance.
struct Opponent {
    Sight is = Sight::anything;
    Fixed beyond = 0;
    Fixed within = 2 * stage_edge;

    Fixed operator()(Self self) const {
        const int player = player_of(self);
        const Entity opponent = self->roster->fighters[1 - player];
        const Fixed x = self->bodies[self->roster->fighters[player]].position.x;
        const auto is_in_range = [&](const Body& body) {
            return abs(body.position.x - x) >= beyond && abs(body.position.x - x) <= within;
        };
        if (is != Sight::shooting)
            return is_in_range(self->bodies[opponent]) && fits(self->fighters[opponent], *self->content) ? 1 : 0;
        for (auto [projectile, body] : self->projectiles)
            if (projectile.player != player && is_in_range(body))
                return 1;
        return 0;
    }

    [[nodiscard]] bool fits(const Fighter& opponent, const Content& content) const {
        const Move* move = content.find(opponent.move);
        const bool is_down = opponent.status == Status::down;
        const bool is_airborne = opponent.stance == Stance::airborne;
        switch (is) {
        case Sight::grounded: return !is_down && !is_airborne;
        case Sight::jumping: return !is_down && is_airborne;
        case Sight::attacking: return move != nullptr && (move->attack || move->graph) && opponent.recovery == 0;
        case Sight::recovering:
            return opponent.status == Status::acting && !is_airborne && opponent.busy > 8 && opponent.busy < 60 &&
                   (move == nullptr || opponent.recovery > 0);
        case Sight::down: return is_down;
        default: return true;
        }
    }
};
REPRISE_FIELDS(Opponent, is, beyond, within);

/// 1 while its own fighter cannot act.
struct Stuck {
    Fixed operator()(Self self) const {
        return self->fighters[self->roster->fighters[player_of(self)]].busy > 3 ? 1 : 0;
    }
};
REPRISE_FIELDS(Stuck);

struct Press {
    Ref<Gesture> gesture;

    void start(Self self) const { self.send(Play{gesture}); }
    [[nodiscard]] ai::Status update(Self self) const {
        return self.elapsed() > 0 && !self.actor().in("playing") ? ai::Status::success : ai::Status::running;
    }
};
REPRISE_FIELDS(Press, gesture);

constexpr std::string_view tactics = "bot.tree.json";

} // namespace bot

Result<> add_bot(Content& content, const std::string& folder) {
    ai::Builder<bot::Self> words;
    words.condition_types<bot::OnAutopilot>();
    words.input_types<bot::Opponent, bot::Stuck>();
    words.action_types<bot::Press>();
    return read_text(folder + "/" + std::string(bot::tactics))
        .and_then([&](const std::string& text) { return words.add_to(content, bot::tactics, text); })
        .map([](Ref<ai::Tree>) {});
}

void add_bots(Schedule& schedule) {
    schedule.add<ai::Controllers<bot::Eyes>>();
}

Entity create_bot(const Entities& entities) {
    return entities.create(ai::Agent(Ref<ai::Tree>(bot::tactics)));
}

} // namespace duel
