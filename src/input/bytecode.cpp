#include "input/bytecode.hpp"

#include <algorithm>
#include <bit>

namespace reprise::input::detail {
namespace {

/// Bipartite matching by augmenting paths: groups may overlap, so giving out buttons greedily can fail wrongly.
class ChordMatching {
public:
    explicit ChordMatching(Signals buttons) : buttons_(buttons) {}

    bool add(Signals choices) {
        tried_ = 0;
        return place(choices);
    }

private:
    bool place(Signals choices) {
        for (Signals open = choices & buttons_; (open &= ~tried_) != 0;) {
            const int bit = std::countr_zero(open);
            tried_ |= Signals{1} << bit;
            if (owners_[bit] == 0 || place(owners_[bit])) {
                owners_[bit] = static_cast<std::uint32_t>(choices);
                return true;
            }
        }
        return false;
    }

    Signals buttons_;
    Signals tried_ = 0;
    /// For each button, the choices of the member that has it.
    std::array<std::uint32_t, 32> owners_{};
};

bool chord_is_pressed(const Bytecode& code, const Instruction* chord, const Sense& sense) {
    // A button pressed now can always be swapped into a full matching, so it need not be forced into this one.
    if ((sense.pressed & chord->signals) == 0)
        return false;
    Signals recent = 0;
    for (Signals held = sense.held & chord->signals; held != 0; held &= held - 1) {
        const int bit = std::countr_zero(held);
        if (sense.holds[code.button_timers[bit]] <= chord->ticks)
            recent |= Signals{1} << bit;
    }
    return can_fill_chord({chord + 1, chord->operand}, recent);
}

} // namespace

bool can_fill_chord(std::span<const Instruction> members, Signals buttons) {
    ChordMatching matching(buttons);
    return std::all_of(members.begin(), members.end(),
                       [&](const Instruction& member) { return matching.add(member.signals); });
}

bool Bytecode::holds_true(std::uint32_t address, const Sense& sense) const {
    bool value = false;
    for (const Instruction* at = &instructions[address];; ++at) {
        switch (at->op) {
        case Op::press: value = (sense.pressed & at->signals) != 0; break;
        case Op::release: value = (sense.released & at->signals) != 0; break;
        case Op::hold: value = (sense.held & at->signals) != 0; break;
        case Op::charged: value = sense.holds[at->operand] >= at->ticks; break;
        case Op::chord: value = chord_is_pressed(*this, at, sense); break;
        case Op::member: break;
        case Op::negate: value = !value; break;
        case Op::skip_if_false: at += value ? 0 : at->operand; break;
        case Op::skip_if_true: at += value ? at->operand : 0; break;
        case Op::end: return value;
        }
    }
}

void Bytecode::start_timers(std::uint16_t* holds) const {
    const Signals at_rest = sense_tick({}, {}, nullptr).held;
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
    constexpr std::array<std::string_view, position_count> absolute_names{
        "down-left", "down", "down-right", "left", "(neutral)", "right", "up-left", "up", "up-right"};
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
