#pragma once

#include <reprise/actor/seat.hpp>
#include <reprise/ecs/group.hpp>

namespace reprise::actor {

/// One command that an actor executed. `time` counts its clock from the start of the recording.
struct RecordedCommand {
    fsm::CompactPayload command;
    Tick time = 0;
    static std::string reprise_name() { return "reprise.RecordedCommand"; }
};
REPRISE_FIELDS(RecordedCommand, command, time);

/// A component for an entity of its own, so that it outlives the actor. `encode` keeps one for another match.
struct Recording {
    /// When it holds this many, recording stops, and that is a fault.
    static constexpr std::size_t capacity = std::size_t{1} << 16;

    Vector<RecordedCommand> commands; ///< In order.
    static std::string reprise_name() { return "reprise.Recording"; }
};
REPRISE_FIELDS(Recording, commands);

/// A component for an actor: every command that it executes is appended to the `Recording` of `tape`.
struct Recorded {
    Entity tape;
    Tick start = -1; ///< The actor's clock when `Recorders` first saw it.
    static std::string reprise_name() { return "reprise.Recorded"; }
};
REPRISE_FIELDS(Recorded, tape, start);

/// The system that fills recordings. Schedule it with the controllers.
class Recorders {
public:
    void run();
    void react(const Executed& executed);
    static std::string reprise_name() { return "reprise.Recorders"; }

private:
    Entities entities_;
    Group<Entity, Read<Recorded>> all_;
    Write<Recorded> recorded_;
    Write<Recording> tapes_;
    Faults faults_;

    friend REPRISE_SYSTEM(Recorders, entities_, all_, recorded_, tapes_, faults_);
};

/// A controller, run by `Controllers<Ghost>`, that plays the `Recording` of `tape`. A recording holds every command,
/// whoever sent it, so the ghost drops all others. After the recording ends, or if it is missing, the ghost sends
/// nothing.
struct Ghost {
    /// See `Controllers`.
    using Senses = Read<Recording>;

    Entity tape;
    Tick time = 0; ///< How far it has played.

    /// See `Controllers`.
    void decide(Seat seat, const Senses& tapes);
    static std::string reprise_name() { return "reprise.Ghost"; }
};
REPRISE_FIELDS(Ghost, tape, time);

} // namespace reprise::actor

REPRISE_DETAIL_COMPILED_TYPE(reprise::actor::Recording);
REPRISE_DETAIL_COMPILED_TYPE(reprise::actor::Recorded);
REPRISE_DETAIL_COMPILED_TYPE(reprise::actor::Ghost);
