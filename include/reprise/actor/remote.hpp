#pragma once

#include <reprise/actor/detail/life_cycle.hpp>
#include <reprise/ecs/players.hpp>
#include <reprise/state/ring.hpp>

// The controllers whose commands come from outside the world. They travel as events of the tick's input, so replays and
// rollback carry them. A command that is wrong in any way is dropped, and that is a fault.
namespace reprise::actor {

/// The limit, in ticks, on a remote or console command's stamp (early or late), delay and expiry.
inline constexpr Tick max_lead = 120;

/// An event: one command of a remote player.
struct RemoteCommand {
    Entity actor;
    Tick tick = 0; ///< The world's tick that it is meant for. A late one runs at once, with what is left of its expiry.
    Options options;
    std::uint64_t type = 0;         ///< The command's `Type::id`.
    Ring<std::uint8_t, 216> fields; ///< By name, so that a replay outlives a change to the command's structure.

    /// Fails if `content` knows no such command, or if it has too many fields to fit.
    [[nodiscard]] static Result<RemoteCommand> make(const Content& content, Entity actor, Tick tick,
                                                    const Payload& command, Options options = {});
    static std::string reprise_name() { return "reprise.RemoteCommand"; }
};
REPRISE_FIELDS(RemoteCommand, actor, tick, options, type, fields);

/// A controller that passes on one player's `RemoteCommand`s.
struct Remote {
    int player = 0;
    Vector<std::uint64_t> accepted; ///< The `Type::id`s that this player may send; if empty, all of the actor's.
    bool may_interrupt = false;     ///< Whether this player's commands may be interrupts, or have a priority.

    /// A controller for `player` that accepts only `Commands`.
    template <class... Commands>
    [[nodiscard]] static Remote accepting(int player) {
        return {player, {type_of<Commands>().id...}};
    }
    static std::string reprise_name() { return "reprise.Remote"; }
};
REPRISE_FIELDS(Remote, player, accepted, may_interrupt);

/// An event: a command as a person typed it.
struct ConsoleCommand {
    Entity actor;
    Options options;
    Ring<char, 224> text; ///< For `parse_command`.

    /// Fails if `text` is too long. Call `parse_command` first to show its mistakes to the user.
    [[nodiscard]] static Result<ConsoleCommand> make(Entity actor, std::string_view text, Options options = {});
    static std::string reprise_name() { return "reprise.ConsoleCommand"; }
};
REPRISE_FIELDS(ConsoleCommand, actor, options, text);

/// A controller for tools, which passes on one player's `ConsoleCommand`s.
struct Console {
    int player = 0;
    static std::string reprise_name() { return "reprise.Console"; }
};
REPRISE_FIELDS(Console, player);

namespace detail {

template <class Kind, class Event>
struct EventAccess {
    LifeCycle<Kind> controllers;
    Events<Event> events;
    Players players;
    Faults faults;

    friend REPRISE_BUNDLE(EventAccess, controllers, events, players, faults);
};

} // namespace detail

/// The system of `Remote` controllers.
class RemoteControllers {
public:
    void run();
    void react(const Removed<Remote>& removed) { static_cast<void>(access_.controllers.seats.dismiss(removed.entity)); }
    static std::string reprise_name() { return "reprise.RemoteControllers"; }

private:
    detail::EventAccess<Remote, RemoteCommand> access_;
    ReadContent content_;
    CurrentTick tick_;

    friend REPRISE_SYSTEM(RemoteControllers, access_, content_, tick_);
};

/// The system of `Console` controllers.
class ConsoleControllers {
public:
    void run();
    void react(const Removed<Console>& removed) {
        static_cast<void>(access_.controllers.seats.dismiss(removed.entity));
    }
    static std::string reprise_name() { return "reprise.ConsoleControllers"; }

private:
    detail::EventAccess<Console, ConsoleCommand> access_;
    ReadContent content_;

    friend REPRISE_SYSTEM(ConsoleControllers, access_, content_);
};

} // namespace reprise::actor

REPRISE_DETAIL_COMPILED_TYPE(reprise::actor::RemoteCommand);
REPRISE_DETAIL_COMPILED_TYPE(reprise::actor::Remote);
REPRISE_DETAIL_COMPILED_TYPE(reprise::actor::ConsoleCommand);
REPRISE_DETAIL_COMPILED_TYPE(reprise::actor::Console);
