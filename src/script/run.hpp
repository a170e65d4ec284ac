#pragma once

#include "script/runtime.hpp"

namespace reprise::script::detail {

/// A handle to one instance while it runs: its bytes, its entity's clock and its faults. An instance may have several
/// at once, since a graph can call the game and the game the graph.
class Run {
public:
    Run(Runtime& runtime, const Turn& turn, const InstanceState& state)
        : runtime_(&runtime), program_(&runtime.program_of(state.graph)),
          bytes_(const_cast<std::uint8_t*>(state.bytes.data())), turn_(turn), serial_(state.serial) {}
    /// Outside the entity's turn.
    Run(Runtime& runtime, Entity entity, const InstanceState& state)
        : Run(runtime, Turn{entity, 0, runtime.world.clock(entity).read_on(runtime.world.tick())}, state) {}

    /// Gives nothing if the instance has ended.
    [[nodiscard]] static std::optional<Run> find(Runtime& runtime, Instance instance) {
        const InstanceState* state = runtime.find(instance);
        return state != nullptr ? std::optional<Run>(std::in_place, runtime, instance.entity, *state) : std::nullopt;
    }

    [[nodiscard]] Runtime& runtime() const { return *runtime_; }
    [[nodiscard]] const Program& program() const { return *program_; }
    [[nodiscard]] Entity entity() const { return turn_.entity; }
    [[nodiscard]] Instance instance() const { return {turn_.entity, serial_}; }
    [[nodiscard]] Tick now() const { return turn_.now; }
    /// The reading of the entity's clock `ticks` ticks from now. A negative number counts as 0.
    [[nodiscard]] Tick after(std::int64_t ticks) const {
        return now() + static_cast<Tick>(std::clamp<std::int64_t>(ticks, 0, never - now()));
    }

    [[nodiscard]] const std::uint8_t* bytes() const { return bytes_; }
    [[nodiscard]] Status status() const { return static_cast<Status>(*bytes_); }
    [[nodiscard]] std::span<const Record> records() const {
        return {reinterpret_cast<const Record*>(bytes_ + records_offset), program_->states.size()};
    }
    [[nodiscard]] const Record& record(const CompiledNode& node) const { return records()[node.slot]; }
    [[nodiscard]] bool active(const CompiledNode& node) const { return record(node).phase == Phase::active; }
    [[nodiscard]] const std::int64_t* words(const CompiledNode& node) const {
        return reinterpret_cast<const std::int64_t*>(bytes_ + node.data);
    }

    /// The first write journals all of the instance's bytes.
    [[nodiscard]] std::uint8_t* write_bytes() {
        if (!journalled_)
            journal();
        return bytes_;
    }
    void set_status(Status status) { *write_bytes() = static_cast<std::uint8_t>(status); }
    [[nodiscard]] Record& write_record(const CompiledNode& node) {
        return reinterpret_cast<Record*>(write_bytes() + records_offset)[node.slot];
    }
    [[nodiscard]] std::int64_t* write_words(const CompiledNode& node) {
        return reinterpret_cast<std::int64_t*>(write_bytes() + node.data);
    }

    /// Names the graph, the entity and `current`. It does nothing outside a system, where a read must leave no trace.
    void fault(std::string_view message) const;
    /// An entity's enabled component. If it has none, that is a fault, and this gives null.
    [[nodiscard]] const void* component(Entity owner, const Type& type) const;

    const CompiledNode* current = nullptr; ///< The node that is at work.
    std::size_t pulse_counter = SIZE_MAX;  ///< Its place in `Runtime::pulses`, from its first pulse on.

private:
    void journal();

    Runtime* runtime_;
    const Program* program_;
    std::uint8_t* bytes_;
    Turn turn_;
    std::uint32_t serial_;
    bool journalled_ = false;
};

} // namespace reprise::script::detail
