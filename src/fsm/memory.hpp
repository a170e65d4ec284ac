#pragma once

#include "fsm/program.hpp"

namespace reprise::fsm::detail {

/// How a machine keeps its states. A layer is the timers and data of one path of nested states, and the bytes are a
/// stack of layers: the running one is last, and each suspended one is followed by a `Suspension`. The timer of the
/// innermost running state is a member of the machine, so that a flat machine without data needs no bytes at all.
struct Memory {
    struct Suspension {
        Timer timer;
        Tick since = 0;
        std::uint32_t state = 0;
    };

    /// One path's place in a machine.
    struct Layer {
        const State* leaf = nullptr;
        std::size_t base = 0;
        Timer timer;
        Tick suspended_at = 0;
    };

    [[nodiscard]] static StateIndex state(const Machine& machine) { return machine.state_; }
    [[nodiscard]] static const Vector<std::uint8_t>& bytes(const Machine& machine) { return machine.bytes_; }
    [[nodiscard]] static Vector<std::uint8_t>& bytes(Machine& machine) { return machine.bytes_; }

    template <class T>
    [[nodiscard]] static T load(const Machine& machine, std::size_t at) {
        T value;
        std::memcpy(&value, machine.bytes_.data() + at, sizeof value);
        return value;
    }
    template <class T>
    static void store(Machine& machine, std::size_t at, const T& value) {
        std::memcpy(machine.bytes_.data() + at, &value, sizeof value);
    }

    /// The running layer. Precondition: the machine has started, and is not in the middle of a change.
    [[nodiscard]] static Layer top(const Machine& machine, const Program& program) {
        const State& leaf = program.states[machine.state_];
        return {&leaf, machine.bytes_.size() - leaf.end, machine.timer_};
    }
    /// The layer that was suspended beneath `layer`. Precondition: there is one.
    [[nodiscard]] static Layer below(const Machine& machine, const Program& program, const Layer& layer) {
        const std::size_t at = layer.base - sizeof(Suspension);
        const auto record = load<Suspension>(machine, at);
        const State& leaf = program.states[record.state];
        return {&leaf, at - leaf.end, record.timer, record.since};
    }

    /// Visits the running layer, and then each suspended one, under the precondition of `top`.
    template <class Visit>
    static void each_layer(const Machine& machine, const Program& program, Visit visit) {
        Layer layer = top(machine, program);
        visit(layer);
        for (std::size_t count = 0; count < machine.suspended_; ++count)
            visit(layer = below(machine, program, layer));
    }

    /// The timer of a state in the running layer, which starts at `base`.
    [[nodiscard]] static Timer timer(const Machine& machine, std::size_t base, const State& state) {
        return state.is_leaf() ? machine.timer_ : load<Timer>(machine, base + state.timer_at);
    }
    static void set_timer(Machine& machine, std::size_t base, const State& state, Timer timer) {
        if (state.is_leaf())
            machine.timer_ = timer;
        else
            store(machine, base + state.timer_at, timer);
    }
    /// Of the running layer, which starts at `base` and ends in `leaf`.
    [[nodiscard]] static Tick earliest_deadline(const Machine& machine, std::size_t base, const State& leaf) {
        Tick earliest = never;
        for (const State* level : leaf.path)
            earliest = std::min(earliest, timer(machine, base, *level).deadline);
        return earliest;
    }
    static void update_wake(Machine& machine, std::size_t base, const State& leaf) {
        machine.wake_ = reprise::detail::WakeTick::asleep();
        machine.wake_.wake_by(earliest_deadline(machine, base, leaf));
    }

    /// Appends a state to the running layer, whose bytes end with those of its parent.
    static void open(Machine& machine, std::size_t base, const State& state, Timer timer) {
        if (base + state.end != machine.bytes_.size())
            machine.bytes_.resize(base + state.end);
        if (!state.behaviour.prototype.empty())
            state.behaviour.prototype.construct(machine.bytes_.data() + base);
        set_timer(machine, base, state, timer);
    }
    static void set_state(Machine& machine, StateIndex state) { machine.state_ = state; }

    /// Ends the running layer, and gives the base of the next.
    static std::size_t suspend(Machine& machine, Tick now) {
        const std::size_t at = machine.bytes_.size();
        machine.bytes_.resize(at + sizeof(Suspension));
        store(machine, at, Suspension{machine.timer_, now, machine.state_});
        ++machine.suspended_;
        return machine.bytes_.size();
    }
    /// Drops all above `layer`, which is the highest suspended one.
    static void resume(Machine& machine, const Layer& layer) {
        machine.bytes_.resize(layer.base + layer.leaf->end);
        machine.state_ = layer.leaf->index;
        machine.timer_ = layer.timer;
        --machine.suspended_;
    }
};

} // namespace reprise::fsm::detail
