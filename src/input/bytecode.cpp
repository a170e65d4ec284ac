#include "input/bytecode.hpp"

#include <algorithm>
#include <bit>

namespace reprise::input::detail {
namespace {

/// Gives each member of a chord a button of its own. A member may be a group, and groups may overlap, so taking the
/// first free button can fail where a solution exists: in `P + LP`, `P` must not take LP. This is bipartite matching by
/// augmenting paths: a member may take an owned button if the owner can move to another.
struct ChordMatching {
    Signals buttons = 0;
    Signals tried = 0;
    /// For each button, the choices of the member that has it.
    std::array<std::uint32_t, pad_bits> owners{};

    bool place(Signals choices) {
        for (Signals open = choices & buttons; (open &= ~tried) != 0;) {
            const int bit = std::countr_zero(open);
            tried |= Signals{1} << bit;
            if (owners[bit] == 0 || place(owners[bit])) {
                owners[bit] = static_cast<std::uint32_t>(choices);
                return true;
            }
        }
        return false;
    }
};

bool chord_is_pressed(const Bytecode& code, const Instruction* chord, const TickSignals& signals) {
    // A button pressed now can always be swapped into a full matching, so it need not be forced into this one.
    if ((signals.pressed & chord->signals) == 0)
        return false;
    Signals recent = 0;
    for (Signals held = signals.held & chord->signals; held != 0; held &= held - 1) {
        const int bit = std::countr_zero(held);
        if (signals.holds[code.button_timers[bit]] <= chord->ticks)
            recent |= Signals{1} << bit;
    }
    return can_fill_chord({chord + 1, chord->operand}, recent);
}

} // namespace

bool can_fill_chord(std::span<const Instruction> members, Signals buttons) {
    ChordMatching matching{buttons};
    return std::all_of(members.begin(), members.end(), [&](const Instruction& member) {
        matching.tried = 0;
        return matching.place(member.signals);
    });
}

bool Bytecode::evaluate(std::uint32_t address, const TickSignals& signals) const {
    bool value = false;
    for (const Instruction* at = &instructions[address];; ++at) {
        switch (at->op) {
        case Op::press: value = (signals.pressed & at->signals) != 0; break;
        case Op::release: value = (signals.released & at->signals) != 0; break;
        case Op::hold: value = (signals.held & at->signals) != 0; break;
        case Op::charged: value = signals.holds[at->operand] >= at->ticks; break;
        case Op::chord: value = chord_is_pressed(*this, at, signals); break;
        case Op::member: break;
        case Op::negate: value = !value; break;
        case Op::skip_if_false: at += value ? 0 : at->operand; break;
        case Op::skip_if_true: at += value ? at->operand : 0; break;
        case Op::end: return value;
        }
    }
}

void Bytecode::start_timers(std::uint16_t* holds) const {
    const Signals at_rest = signals_of_tick({}, {}, nullptr).held;
    for (std::size_t timer = 0; timer < timers.size(); ++timer)
        holds[timer] = (timers[timer] & at_rest) != 0 ? longest_hold : 0;
}

void Bytecode::advance_timers(Signals held, std::uint16_t* holds) const {
    for (std::size_t timer = 0; timer < timers.size(); ++timer) {
        const int longer = std::min<int>(holds[timer] + 1, longest_hold);
        holds[timer] = static_cast<std::uint16_t>((timers[timer] & held) != 0 ? longer : 0);
    }
}

std::string signal_names(Signals signals, std::span<const std::string> buttons) {
    std::string names;
    for (; signals != 0; signals &= signals - 1) {
        const auto bit = static_cast<unsigned>(std::countr_zero(signals));
        if (!names.empty())
            names += '|';
        if (bit >= relative_shift)
            names += position_names[bit - relative_shift];
        else if (bit >= absolute_shift)
            names += absolute_names[bit - absolute_shift];
        else
            names += buttons[bit - direction_names.size()];
    }
    return names;
}

} // namespace reprise::input::detail
