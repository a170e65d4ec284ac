#pragma once

#include <bit>

#include <reprise/fsm/self.hpp>

namespace reprise::fsm::detail {

/// Up to 64 machines that lie side by side in a table. A set of them is a mask with a bit for each.
struct Batch {
    const Entity* entities = nullptr;
    const Machine* machines = nullptr;
    const Tick* clocks = nullptr; ///< Negative for an entity that is frozen.
    std::uint32_t first_row = 0;

    /// Runs an action, inlined, for `rows` in order, and gives those that are left. It stops before a machine that is
    /// frozen, has a timeout due, or differs in state or instructions from the turn's present one. It also stops after
    /// an action that asks for a change, and the turn is then still that machine's.
    template <bool (*Action)(Turn&, const void*, void*)>
    static std::uint64_t sweep(Turn& turn, const void* closure, const Batch& shared, std::uint64_t rows) {
        const Batch batch = shared; // A local copy can stay in registers across the action.
        const Ref<InstructionSet> instructions = turn.current->instructions_;
        const StateIndex state = turn.current->state_;
        while (rows != 0) {
            const auto index = static_cast<std::uint32_t>(std::countr_zero(rows));
            const Machine& machine = batch.machines[index];
            const Tick now = batch.clocks[index];
            if (now < 0 || machine.wake_.is_due(now) || machine.state_ != state ||
                machine.instructions_ != instructions) [[unlikely]]
                break;
            rows &= rows - 1;
            turn.entity = batch.entities[index];
            turn.current = &machine;
            turn.row = batch.first_row + index;
            turn.now = now;
            Action(turn, closure, nullptr);
            if (turn.requested != 0) [[unlikely]]
                break;
        }
        return rows;
    }
};

} // namespace reprise::fsm::detail
