#pragma once

#include <reprise/actor/detail/life_cycle.hpp>
#include <reprise/ecs/players.hpp>

namespace reprise::actor {
namespace detail {

template <class Held, class Function>
struct SteerSenses {
    static_assert(
        std::is_same_v<Function, void (*)(Seat, const Held&, const Held&)>,
        "steer is void(Seat, const Held& held, const Held& before), with const Senses& as an optional fourth");
    using type = NoSenses;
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
/// held a tick ago; a disconnected player holds nothing. A controller that takes over an actor sees each held button
/// as newly pressed. When it loses the actor, which may be dead by then, it sees each one released.
///
/// The system calls `Steer` even while the actor is frozen, so that no press is lost. Send what repeats on every tick
/// with `replace`, or it will pile up then.
///
///     void steer(Seat seat, const Held& held, const Held& before);
///     void steer(Seat seat, const Held& held, const Held& before, const Senses& senses);   // as for `Controllers`
template <class Held, auto Steer>
class PlayerControllers {
    using Senses = typename detail::SteerSenses<Held, decltype(+Steer)>::type;
    static_assert(detail::expect_read_only<Senses>());

public:
    void run() {
        Driver driver{{}, this};
        controllers_.take_turns(driver);
        for (int player = 0; player < input_.count(); ++player)
            (*before_)[static_cast<std::size_t>(player)] = held(player);
    }
    void react(const Removed<Player>& removed) {
        Driver driver{{}, this};
        controllers_.dismiss(removed.entity, driver);
    }
    static std::string reprise_name() { return "reprise.PlayerControllers"; }

private:
    struct Driver : reprise::detail::ContextTurn {
        const PlayerControllers* system;
        int player = 0;
        const Held* before = nullptr; ///< Null if the match has no such player.

        bool open(const Player& opened) {
            player = opened.index;
            const bool exists = player >= 0 && player < system->input_.count();
            before = exists ? &system->before_.read()[static_cast<std::size_t>(player)] : nullptr;
            return true;
        }
        static constexpr bool drives_while_frozen() { return true; }
        void lose(const Seat& seat) const { steer(seat, system->nothing()); }
        void gain(const Seat&) { before = before != nullptr ? &system->nothing() : nullptr; }
        void drive(const Seat& seat) const { steer(seat, system->held(player)); }

        void steer(const Seat& seat, const Held& held) const {
            if (before == nullptr)
                return;
            reprise::detail::guarded(system->faults_, [&] {
                if constexpr (std::is_invocable_v<decltype(Steer), Seat, Held, Held>)
                    Steer(seat, held, *before);
                else
                    Steer(seat, held, *before, system->senses_);
            });
        }
    };

    [[nodiscard]] const Held& held(int player) const { return input_.connected(player) ? input_[player] : nothing(); }
    [[nodiscard]] const Held& nothing() const { return input_[-1]; }

    detail::LifeCycle<Player> controllers_;
    Input<Held> input_;
    Local<std::array<Held, max_players>> before_;
    Senses senses_;
    Faults faults_;

    friend REPRISE_SYSTEM(PlayerControllers, controllers_, input_, before_, senses_, faults_);
};

} // namespace reprise::actor

REPRISE_DETAIL_COMPILED_TYPE(reprise::actor::Player);
