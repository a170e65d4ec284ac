#pragma once

#include <reprise/actor/detail/read_only.hpp>
#include <reprise/actor/seat.hpp>
#include <reprise/ecs/group.hpp>
#include <reprise/ecs/players.hpp>

namespace reprise::actor {
namespace detail {

template <class Held, class Function>
struct SteerSenses {
    static_assert(
        std::is_same_v<Function, void (*)(Seat, const Held&, const Held&)>,
        "steer is void(Seat, const Held& held, const Held& before), with const Senses& as an optional fourth");
    using type = CurrentTick; // Some field there must be.
};
template <class Held, class Senses>
struct SteerSenses<Held, void (*)(Seat, const Held&, const Held&, const Senses&)> {
    using type = Senses;
};

} // namespace detail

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
///
///     void steer(Seat seat, const Held& held, const Held& before);
///     void steer(Seat seat, const Held& held, const Held& before, const Senses& senses);   // as for `Controllers`
template <class Held, auto Steer>
class PlayerControllers {
    using Senses = typename detail::SteerSenses<Held, decltype(+Steer)>::type;
    static_assert(detail::expect_read_only<Senses>());

public:
    void run() {
        for (const auto [entity, player] : all_) {
            const Seats::Turn turn = seats_.take_turn(entity);
            if (!exists(player))
                continue;
            if (turn.released)
                steer(*turn.released, nothing(), before(player));
            if (turn.seat)
                steer(*turn.seat, held(player.index), turn.possessed ? nothing() : before(player));
        }
        for (int player = 0; player < input_.count(); ++player)
            (*before_)[static_cast<std::size_t>(player)] = held(player);
    }
    void react(const Removed<Player>& removed) {
        const Player* player = players_.find(removed.entity);
        if (player == nullptr)
            return;
        if (const std::optional<Seat> seat = seats_.dismiss(removed.entity); seat && exists(*player))
            steer(*seat, nothing(), before(*player));
    }
    static std::string reprise_name() { return "reprise.PlayerControllers"; }

private:
    void steer(const Seat& seat, const Held& now, const Held& earlier) const {
        reprise::detail::catch_as_fault(faults_, [&] {
            if constexpr (std::is_invocable_v<decltype(Steer), Seat, Held, Held>)
                Steer(seat, now, earlier);
            else
                Steer(seat, now, earlier, senses_);
        });
    }
    [[nodiscard]] bool exists(const Player& player) const { return player.index >= 0 && player.index < input_.count(); }
    [[nodiscard]] const Held& before(const Player& player) const {
        return before_.read()[static_cast<std::size_t>(player.index)];
    }
    [[nodiscard]] const Held& held(int player) const { return input_.connected(player) ? input_[player] : nothing(); }
    [[nodiscard]] const Held& nothing() const { return input_[-1]; }

    Seats seats_;
    Group<Entity, Read<Player>, AllOf<Controller>> all_;
    Input<Held> input_;
    Local<std::array<Held, max_players>> before_;
    Read<Player> players_;
    Senses senses_;
    Faults faults_;

    friend REPRISE_SYSTEM(PlayerControllers, seats_, all_, input_, before_, players_, senses_, faults_);
};

} // namespace reprise::actor

REPRISE_DETAIL_COMPILED_TYPE(reprise::actor::Player);
