#pragma once

#include <reprise/actor/seat.hpp>
#include <reprise/ecs/group.hpp>
#include <reprise/ecs/players.hpp>

namespace reprise::actor {

/// A controller that follows what one player holds.
struct Player {
    int index = 0;
    static std::string reprise_name() { return "reprise.Player"; }
};
REPRISE_FIELDS(Player, index);

/// The system of `Player` controllers. On each tick it calls `Steer(seat, held, before)` with what the player holds and
/// held a tick ago; a disconnected player holds nothing. To an actor that is gained, all that is held is newly pressed;
/// to one that is lost, which may be dead, all is let go.
///
/// It does so even while the actor is frozen, so that no press is lost. Send what repeats on every tick with `replace`,
/// or it will pile up then.
template <class Held, void (*Steer)(Seat seat, const Held& held, const Held& before)>
class PlayerControllers {
public:
    void run() {
        for (const auto [entity, player] : all_) {
            const Seats::Turn turn = seats_.take_turn(entity);
            if (player.index < 0 || player.index >= input_.count())
                continue;
            const Held& before = before_.read()[static_cast<std::size_t>(player.index)];
            if (turn.released)
                Steer(*turn.released, nothing(), before);
            if (turn.seat)
                Steer(*turn.seat, held(player.index), turn.possessed ? nothing() : before);
        }
        for (int player = 0; player < input_.count(); ++player)
            (*before_)[static_cast<std::size_t>(player)] = held(player);
    }
    static std::string reprise_name() { return "reprise.PlayerControllers"; }

private:
    [[nodiscard]] const Held& held(int player) const { return input_.connected(player) ? input_[player] : nothing(); }
    [[nodiscard]] const Held& nothing() const { return input_[-1]; }

    Seats seats_;
    Group<Entity, Read<Player>, AllOf<Controller>> all_;
    Input<Held> input_;
    Local<std::array<Held, max_players>> before_;

    friend REPRISE_SYSTEM(PlayerControllers, seats_, all_, input_, before_);
};

} // namespace reprise::actor
