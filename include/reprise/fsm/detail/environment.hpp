#pragma once

#include <reprise/ecs/entities.hpp>
#include <reprise/ecs/faults.hpp>
#include <reprise/ecs/group.hpp>
#include <reprise/ecs/resources.hpp>
#include <reprise/ecs/system.hpp>
#include <reprise/fsm/detail/draft.hpp>

// What the compiled engine needs from its surroundings.
namespace reprise::fsm::detail {

class Run;

struct Request {
    Step step = Step::transit;
    std::uint64_t state = 0;
    Ref<InstructionSet> instructions;
    Payload cause;
    const Hook* effect = nullptr;
    const Run* run = nullptr;
};

/// The machines that are in a handler right now, and the changes that are queued for them. Empty between calls.
struct CallStack {
    CallStack() { requests.reserve(max_chain); }
    void clear() {}

    Run* innermost = nullptr;
    std::vector<Request> requests;
};

struct WorldAccess {
    Write<Machine> machines;
    ReadEntities entities;
    ReadContent content;
    Faults faults;
    Emitter<StateChanged> changed;
    Scratch<CallStack> calls;
};
REPRISE_BUNDLE(WorldAccess, machines, entities, content, faults, changed, calls);

/// What a `Standalone` has in place of a world.
struct StandaloneState {
    Machine machine;
    Tick clock = 0;
    std::vector<std::string> faults;
};

/// The system or the `Standalone` that drives a machine, without its C++ types.
struct Environment {
    const void* tag = nullptr; ///< Of the `Self` type.
    void* access = nullptr;    ///< What that type's `->` leads into.
    const Content* content = nullptr;
    CallStack* calls = nullptr;
    const WorldAccess* world = nullptr; ///< Exactly one of these two is set.
    StandaloneState* standalone = nullptr;
};

template <class SelfType, class Access>
Environment environment_of(const WorldAccess& world, const Access& access) {
    // The cast is sound because a system is never a const object.
    return {&reprise::detail::content_tag<SelfType>, const_cast<Access*>(&access), &*world.content, &*world.calls,
            &world};
}

using MachineGroup = Group<Entity, Read<Machine>>;

/// One tick of one machine. For a `Standalone` the entity is null.
void act(const Environment& environment, Entity entity);
void act_all(const Environment& environment, const MachineGroup& group);
/// Says whether a message was handled. `state` is the target of a transit or a push.
bool perform(const Environment& environment, Entity entity, const Request& request, std::string_view state = {});

} // namespace reprise::fsm::detail

REPRISE_DETAIL_COMPILED_FIELD(reprise::fsm::detail::WorldAccess);
REPRISE_DETAIL_COMPILED_FIELD(reprise::fsm::detail::MachineGroup);
