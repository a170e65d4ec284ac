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
    actor::detail::LifeCycle<Agent> controllers;
    Write<Agent> agents;
    Random random;
    ReadContent content;
    Faults faults;
    Scratch<Workspace> workspace;
};
REPRISE_BUNDLE(Services, controllers, agents, random, content, faults, workspace);

/// One system, without its C++ types.
struct Environment {
    const Services* services = nullptr;
    const void* tag = nullptr; ///< Of the `Self` type.
    void* access = nullptr;
    const reprise::detail::Component* blackboard = nullptr; ///< Null if its agents have none.
};

void take_turns(const Environment& environment);
void dismiss(const Environment& environment, Entity controller);

} // namespace detail

/// The system that runs every `Agent` whose tree was built for `Self<Senses>`. Schedule it before the actors' system.
///
/// A tree has one turn on each tick that its actor is not frozen, and starts again when its root ends. An agent that
/// loses its actor, or is removed or destroyed, halts what is running and forgets all but its blackboard.
template <class Senses>
class Controllers {
    static_assert(actor::detail::expect_read_only<Senses>());

public:
    void run() { detail::take_turns(environment()); }
    void react(const Removed<Agent>& removed) { detail::dismiss(environment(), removed.entity); }
    static std::string reprise_name() {
        return reprise::detail::template_name("reprise.Agents", reprise::detail::bundle_name<Senses>());
    }

private:
    [[nodiscard]] detail::Environment environment() {
        detail::Environment made{&services_, &reprise::detail::content_tag<Self<Senses>>, &access_};
        if constexpr (detail::HasBlackboard<Senses>)
            made.blackboard = &reprise::detail::component_of(access_.blackboards);
        return made;
    }

    detail::Services services_;
    detail::Access<Senses> access_;
    reprise::detail::Claim<Agent, Self<Senses>> claim_;

    friend REPRISE_SYSTEM(Controllers, services_, access_, claim_);
};

} // namespace reprise::ai

REPRISE_DETAIL_COMPILED_FIELD(reprise::ai::detail::Services);
