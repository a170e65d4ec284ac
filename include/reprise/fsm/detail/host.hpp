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

/// The machines that are in a handler right now, and what waits for them. Empty between calls.
struct Activity {
    Activity() { requests.reserve(max_chain); }
    void clear() {}

    Run* innermost = nullptr;
    std::vector<Request> requests;
};

/// Lets the engine read clocks without a call for each machine.
struct Clocks : ReadEntities {
    [[nodiscard]] const reprise::detail::WorldCore& core() const { return *world_; }
};

struct WorldAccess {
    Write<Machine> machines;
    Clocks clocks;
    ReadContent content;
    Faults faults;
    Emitter<StateChanged> changed;
    Scratch<Activity> activity;
};
REPRISE_BUNDLE(WorldAccess, machines, clocks, content, faults, changed, activity);

struct Host {
    const void* tag = nullptr;
    void* access = nullptr;
    const Content* content = nullptr;
    Activity* activity = nullptr;
    const WorldAccess* world = nullptr;         ///< Null for a machine on its own,
    std::vector<std::string>* faults = nullptr; ///< which has this instead.
};

template <class SelfType, class Access>
Host host_of(const WorldAccess& world, const Access& access) {
    // Systems are never const objects.
    return {&reprise::detail::content_tag<SelfType>, const_cast<Access*>(&access), &*world.content, &*world.activity,
            &world};
}

/// One machine, and the time on its clock.
struct Subject {
    Entity entity;
    const Machine* machine = nullptr;
    Tick clock = 0;
    std::uint32_t row = 0; ///< Needed only when one run opens several machines of a table.
};

using MachineGroup = Group<Entity, Read<Machine>>;

[[nodiscard]] Subject subject_of(const WorldAccess& world, Entity entity);
void act(const Host& host, const Subject& subject);
void act_all(const Host& host, const MachineGroup& group);
/// Says whether a message was handled. `state` is the target of a transit or a push.
bool perform(const Host& host, const Subject& subject, const Request& request, std::string_view state = {});

} // namespace reprise::fsm::detail

REPRISE_DETAIL_COMPILED_FIELD(reprise::fsm::detail::WorldAccess);
REPRISE_DETAIL_COMPILED_FIELD(reprise::fsm::detail::MachineGroup);
