#pragma once

#include <reprise/fsm/detail/environment.hpp>

namespace reprise::fsm {

/// A system's field: drives the `Machine` of any entity whose instructions were built for `SelfType`. Any other entity
/// is a fault. Each call takes effect at once, even on a frozen entity, unless that machine is in a handler: then it is
/// queued behind the handler's own changes.
template <class SelfType>
class Machines {
public:
    /// See `Control`.
    void transit(Entity entity, std::string_view state) const { perform(entity, {detail::Step::transit}, state); }
    void push(Entity entity, std::string_view state) const { perform(entity, {detail::Step::push}, state); }
    void pop(Entity entity) const { perform(entity, {detail::Step::pop}); }
    void use(Entity entity, Ref<InstructionSet> instructions) const {
        perform(entity, {detail::Step::use, 0, instructions});
    }

    /// Offers a message to the current state, then to each of its ancestors, until one handles it. False if none did,
    /// or if the message had to be queued.
    bool deliver(Entity entity, const Payload& message) const {
        return perform(entity, {detail::Step::deliver, 0, {}, message});
    }

    /// One tick of one machine, unless it is frozen: its timeouts, its `when` rules, then its actions from the
    /// outermost state inwards. `System` does this for all.
    void act(Entity entity) const {
        if (!world_.entities.frozen(entity))
            detail::act(environment(), entity);
    }

    /// See `Machine`. Empty and false for an entity without one.
    [[nodiscard]] std::string_view state(Entity entity) const {
        const Machine* machine = world_.machines.read().find(entity);
        return machine != nullptr ? machine->state(*world_.content) : std::string_view();
    }
    [[nodiscard]] bool in(Entity entity, std::string_view state) const {
        const Machine* machine = world_.machines.read().find(entity);
        return machine != nullptr && machine->in(state, *world_.content);
    }

private:
    template <class>
    friend class System;

    [[nodiscard]] detail::Environment environment() const { return detail::environment_of<SelfType>(world_, access_); }
    bool perform(Entity entity, const detail::Request& request, std::string_view state = {}) const {
        return detail::perform(environment(), entity, request, state);
    }

    detail::WorldAccess world_;
    typename SelfType::Access access_;
    /// This field is enough to run a plain machine. For an actor it is not, and the type that this names is no set's.
    reprise::detail::Claim<Machine, Self<typename SelfType::Access>> claim_;

    friend REPRISE_BUNDLE(Machines, world_, access_, claim_);
};

/// The system that makes every machine built for `Self<Context>` act, once a tick.
///
/// It takes machines in the order of a group, in batches: up to 64 neighbours in one table with the same instructions.
/// Within a batch, it runs the first machine, then all others that began the batch in the same state, and repeats that
/// with the rest.
template <class Context>
class System {
public:
    void run() { detail::act_all(machines_.environment(), all_); }
    static std::string reprise_name() {
        return reprise::detail::template_name("reprise.Machines", reprise::detail::bundle_name<Context>());
    }

private:
    Machines<Self<Context>> machines_;
    detail::MachineGroup all_;

    friend REPRISE_SYSTEM(System, machines_, all_);
};

} // namespace reprise::fsm
