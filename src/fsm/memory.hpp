#pragma once

#include "fsm/program.hpp"

namespace reprise::fsm::detail {

[[nodiscard]] inline Tick later(Tick start, std::int64_t ticks) {
    return static_cast<Tick>(std::clamp<std::int64_t>(start + ticks, 0, never));
}

/// How a machine keeps its states. Its bytes are a stack of layers, each with the timers and data of one path, and
/// with a `Suspension` after each but the last. The innermost state's timer lies outside, so most machines need none.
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
    [[nodiscard]] static Tick due(const Machine& machine) { return machine.due_; }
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
    /// Precondition: there is one.
    [[nodiscard]] static Layer below(const Machine& machine, const Program& program, const Layer& layer) {
        const std::size_t at = layer.base - sizeof(Suspension);
        const auto record = load<Suspension>(machine, at);
        const State& leaf = program.states[record.state];
        return {&leaf, at - leaf.end, record.timer, record.since};
    }

    /// The timer of a state in the running layer, which starts at `base`.
    [[nodiscard]] static Timer timer(const Machine& machine, std::size_t base, const State& state) {
        return state.is_leaf() ? machine.timer_ : load<Timer>(machine, base + state.data_at - sizeof(Timer));
    }
    static void set_timer(Machine& machine, std::size_t base, const State& state, Timer timer) {
        if (state.is_leaf())
            machine.timer_ = timer;
        else
            store(machine, base + state.data_at - sizeof(Timer), timer);
    }
    static void update_due(Machine& machine, std::size_t base, const State& leaf) {
        machine.due_ = never;
        for (const State* level : leaf.path)
            machine.due_ = std::min(machine.due_, timer(machine, base, *level).deadline);
    }

    /// Appends a state to the running layer, whose bytes end with those of its parent.
    static void open(Machine& machine, std::size_t base, const State& state, Timer timer) {
        if (base + state.end != machine.bytes_.size()) {
            machine.bytes_.resize(base + state.end);
            const std::vector<std::uint8_t>& prototype = state.behaviour.prototype;
            std::copy(prototype.begin(), prototype.end(), machine.bytes_.data() + base + state.data_at);
        }
        set_timer(machine, base, state, timer);
    }
    static void set_state(Machine& machine, StateIndex state) { machine.state_ = state; }
    static void set_instructions(Machine& machine, Ref<InstructionSet> ref) { machine.instructions_ = ref; }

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
