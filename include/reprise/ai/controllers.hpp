#pragma once

#include <reprise/actor/controller.hpp>
#include <reprise/ai/agent.hpp>
#include <reprise/ai/self.hpp>

namespace reprise::ai {
namespace detail {

/// Where an agent's memory lies during its turn.
struct Workspace {
    std::vector<std::uint64_t> words;
    void clear() { words.clear(); }
};

struct Services {
    actor::Seats seats;
    actor::Actors actors;
    Group<Entity, Read<Agent>, AllOf<actor::Controller>> all;
    Write<Agent> agents;
    Random random;
    ReadContent content;
    Faults faults;
    Scratch<Workspace> workspace;
};
REPRISE_BUNDLE(Services, seats, actors, all, agents, random, content, faults, workspace);

/// One system, without its C++ types.
struct Host {
    const Services* services = nullptr;
    const void* tag = nullptr;
    const void* access = nullptr;
    const Type* blackboard = nullptr;
    const void* (*read_blackboard)(const Turn& turn) = nullptr;
    void* (*write_blackboard)(const Turn& turn) = nullptr;
};

void take_turns(const Host& host);
void dismiss(const Host& host, Entity controller);

} // namespace detail

/// The system that runs every `Agent` whose tree was built for `Self<Senses>`. Schedule it before the actors' system.
///
/// A tree has one turn on each tick that its actor is not frozen, and starts again when its root ends. An agent that
/// loses its actor, or is removed or destroyed, halts what is running and forgets all but its blackboard.
template <class Senses>
class Controllers {
    static_assert(actor::detail::expect_read_only<Senses>());

public:
    void run() { detail::take_turns(host()); }
    void react(const Removed<Agent>& removed) { detail::dismiss(host(), removed.entity); }
    static std::string reprise_name() {
        return reprise::detail::template_name("reprise.Agents", reprise_bundle(reprise::detail::Tag<Senses>{}).name);
    }

private:
    [[nodiscard]] detail::Host host() const {
        detail::Host made{&services_, &reprise::detail::content_tag<Self<Senses>>, &access_};
        if constexpr (detail::HasBlackboard<Senses>) {
            made.blackboard = &type_of<typename Senses::Blackboard>();
            made.read_blackboard = [](const detail::Turn& turn) -> const void* {
                return &Self<Senses>(turn).blackboard();
            };
            made.write_blackboard = [](const detail::Turn& turn) -> void* {
                return &Self<Senses>(turn).write_blackboard();
            };
        }
        return made;
    }

    detail::Services services_;
    detail::Access<Senses> access_;

    friend REPRISE_SYSTEM(Controllers, services_, access_);
};

} // namespace reprise::ai

REPRISE_DETAIL_COMPILED_FIELD(reprise::ai::detail::Services);
