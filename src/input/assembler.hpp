#pragma once

#include <bitset>
#include <map>

#include "input/bytecode.hpp"
#include "input/parser.hpp"

namespace reprise::input::detail {

/// Every pair of a position on one tick and a position on the next; see `TickSignals::movement`.
inline constexpr std::size_t movement_count = std::size_t{position_count} * position_count;
using Movements = std::bitset<movement_count>;

/// A compiled condition. It can be true only on one of `movements`, or when one of `buttons` goes down or up.
struct Routine {
    std::uint32_t address = 0;
    Movements movements;
    Signals buttons = 0;
};

/// Turns conditions into bytecode, in which `&` and `|` short-circuit by forward jumps. Equal code is kept once.
///
/// While it emits a condition it also works out on which of the 81 stick movements the condition could be true if no
/// button changes. The estimate may include too many movements, but never too few. It tracks "may be false" too,
/// because `!` exchanges the two.
class Assembler {
public:
    explicit Assembler(Bytecode& bytecode) : bytecode_(&bytecode) {}

    /// `condition` under the settings of `spec`, for a player who will face `facing` when the command fires.
    Routine assemble(const Condition& condition, const CommandSpec& spec, Facing facing);

private:
    /// On which movements a condition may be true, and on which it may be false, if no button changes.
    struct Outcomes {
        Movements may_be_true;
        Movements may_be_false;
    };

    Outcomes emit(const Condition& condition);
    Outcomes emit_list(const Condition& list);
    Outcomes emit_chord(const Condition& chord);
    Outcomes emit_term(const Condition& term);
    void emit_test(Op op, Signals signals, std::uint16_t charge);
    /// Points the `jumps` at the next instruction to be emitted.
    void patch_jumps(std::span<const std::size_t> jumps);
    std::uint32_t timer_for(Signals signals);

    Bytecode* bytecode_;
    std::map<std::vector<Instruction>, std::uint32_t> addresses_;
    const CommandSpec* spec_ = nullptr;
    Facing facing_ = Facing::right;
    std::vector<Instruction> code_;
    Signals buttons_ = 0;
};

} // namespace reprise::input::detail
