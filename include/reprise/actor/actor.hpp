#pragma once

#include <reprise/fsm/compact_payload.hpp>
#include <reprise/fsm/machine.hpp>

namespace reprise::actor {
namespace detail {
struct Services;
}

class Actors;
class ActorView;
class Possession;

/// What carries a command or an inform.
using fsm::Payload;

/// The most commands that wait in one actor's buffer.
inline constexpr std::size_t max_commands = 32;
/// The most informs that one actor gives on one tick.
inline constexpr std::size_t max_informs = 32;
/// The most controllers on one actor's stack.
inline constexpr std::size_t max_controllers = 8;

/// What a command does to the others when its time comes.
enum class Interrupt : std::uint8_t {
    none,
    jump,  ///< Goes ahead of ordinary commands.
    flush, ///< The same, and drops every command that was sent earlier, even those for later ticks.
};
REPRISE_ENUM(Interrupt, none, jump, flush);

/// How a command is queued. Ticks count the actor's own clock.
struct Options {
    Tick delay = 0;            ///< It is not offered until this many ticks from now.
    Tick expiry = 0;           ///< While no state handles it, it is offered again on this many further ticks.
    std::int16_t priority = 0; ///< Higher ones go first; equal ones in the order of sending.
    Interrupt interrupt = Interrupt::none;
    bool replace = false; ///< Drops any waiting command of the same type.

    static std::string reprise_name() { return "reprise.CommandOptions"; }
};
REPRISE_FIELDS(Options, delay, expiry, priority, interrupt, replace);

/// A command in a buffer. Ticks are readings of the actor's clock.
struct Command {
    fsm::CompactPayload payload;
    Tick due = 0;
    Tick expires = 0; ///< The last tick on which it is offered again.
    std::int16_t priority = 0;
    Interrupt interrupt = Interrupt::none;

    static std::string reprise_name() { return "reprise.Command"; }
};
REPRISE_FIELDS(Command, payload, due, expires, priority, interrupt);

/// An inform, and the actor's clock when it was given.
struct Inform {
    fsm::CompactPayload payload;
    Tick clock = 0;

    static std::string reprise_name() { return "reprise.Inform"; }
};
REPRISE_FIELDS(Inform, payload, clock);

/// The component that, beside a `fsm::Machine`, makes an entity an actor. It is written only when something happens.
class Actor {
public:
    Actor() = default;
    Actor(const Actor& other);
    Actor(Actor&& other) noexcept;
    Actor& operator=(const Actor& other);
    Actor& operator=(Actor&& other) noexcept;
    ~Actor();

    /// The commands that wait, in the order of sending.
    [[nodiscard]] std::span<const Command> commands() const;
    /// The informs that it gave while its clock read `clock`, which must be its present or its last reading.
    [[nodiscard]] std::span<const Inform> informs(Tick clock) const;

    static std::string reprise_name() { return "reprise.Actor"; }

private:
    friend class Actors;
    friend class ActorView;
    friend class Possession;
    friend struct detail::Services;

    Vector<Command> commands_;
    Vector<Inform> informs_;
    Vector<Entity> controllers_; ///< The last one that is still attached drives.

    friend REPRISE_FIELDS(Actor, commands_, informs_, controllers_);
};

/// A world's message: one of the actor's states has handled a command.
struct Executed {
    Entity actor;
    Payload command;
    static std::string reprise_name() { return "reprise.Executed"; }
};
REPRISE_FIELDS(Executed, actor, command);

/// A world's message: no state handled a command before its expiry, so it was dropped.
struct Ignored {
    Entity actor;
    Payload command;
    static std::string reprise_name() { return "reprise.Ignored"; }
};
REPRISE_FIELDS(Ignored, actor, command);

/// A world's message: an actor has just given an inform. Its controller learns of it on the actor's next tick.
struct Informed {
    Entity actor;
    Payload inform;
    static std::string reprise_name() { return "reprise.Informed"; }
};
REPRISE_FIELDS(Informed, actor, inform);

} // namespace reprise::actor

REPRISE_DETAIL_COMPILED_TYPE(reprise::actor::Actor);
REPRISE_DETAIL_COMPILED_TYPE(reprise::actor::Options);
REPRISE_DETAIL_COMPILED_TYPE(reprise::actor::Executed);
REPRISE_DETAIL_COMPILED_TYPE(reprise::actor::Ignored);
REPRISE_DETAIL_COMPILED_TYPE(reprise::actor::Informed);
