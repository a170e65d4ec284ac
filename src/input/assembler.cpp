#include "input/assembler.hpp"

#include <algorithm>
#include <bit>

namespace reprise::input::detail {
namespace {

/// The movements on which a term of this `kind` about `positions` is true.
Movements movements_of(Condition::Kind kind, Positions positions) {
    Movements movements;
    for (std::size_t movement = 0; movement < movement_count; ++movement) {
        const std::size_t from = movement / position_count;
        const std::size_t to = movement % position_count;
        const bool there = ((positions >> (kind == Condition::Kind::release ? from : to)) & 1U) != 0;
        movements[movement] = there && (kind == Condition::Kind::hold || from != to);
    }
    return movements;
}

} // namespace

Routine Assembler::assemble(const Condition& condition, const CommandSpec& spec, Facing facing) {
    spec_ = &spec;
    facing_ = facing;
    code_.clear();
    buttons_ = 0;
    const Outcomes outcomes = emit(condition);
    code_.push_back({Op::end});

    std::vector<Instruction>& all = bytecode_->instructions;
    const auto [known, is_new] = addresses_.try_emplace(code_, static_cast<std::uint32_t>(all.size()));
    if (is_new)
        all.insert(all.end(), code_.begin(), code_.end());
    return {known->second, outcomes.may_be_true, buttons_};
}

Assembler::Outcomes Assembler::emit(const Condition& condition) {
    switch (condition.kind) {
    case Condition::Kind::all:
    case Condition::Kind::any: return emit_list(condition);
    case Condition::Kind::chord: return emit_chord(condition);
    case Condition::Kind::negation: {
        const Outcomes inner = emit(condition.operands[0]);
        code_.push_back({Op::negate});
        return {inner.may_be_false, inner.may_be_true};
    }
    default: return emit_term(condition);
    }
}

Assembler::Outcomes Assembler::emit_list(const Condition& list) {
    const bool all = list.kind == Condition::Kind::all;
    Outcomes whole = emit(list.operands[0]);
    std::vector<std::size_t> jumps;
    for (const Condition& operand : std::span(list.operands).subspan(1)) {
        jumps.push_back(code_.size());
        code_.push_back({all ? Op::skip_if_false : Op::skip_if_true});
        const Outcomes part = emit(operand);
        whole = all ? Outcomes{whole.may_be_true & part.may_be_true, whole.may_be_false | part.may_be_false}
                    : Outcomes{whole.may_be_true | part.may_be_true, whole.may_be_false & part.may_be_false};
    }
    patch_jumps(jumps);
    return whole;
}

Assembler::Outcomes Assembler::emit_chord(const Condition& chord) {
    const std::size_t head = code_.size();
    code_.push_back(
        {Op::chord, static_cast<std::uint16_t>(spec_->chord), static_cast<std::uint32_t>(chord.operands.size())});
    for (const Condition& member : chord.operands) {
        code_[head].signals |= member.buttons.bits;
        code_.push_back({Op::member, 0, 0, member.buttons.bits});
    }
    for (Signals rest = code_[head].signals; rest != 0; rest &= rest - 1) {
        const int bit = std::countr_zero(rest);
        bytecode_->button_timers[bit] = static_cast<std::uint8_t>(timer_for(Signals{1} << bit));
    }
    buttons_ |= code_[head].signals;
    return {Movements(), Movements().set()};
}

Assembler::Outcomes Assembler::emit_term(const Condition& term) {
    const bool is_hold = term.kind == Condition::Kind::hold;
    const Op edge = term.kind == Condition::Kind::press ? Op::press : Op::release;
    const Op op = is_hold ? Op::hold : edge;
    if (term.positions == 0) {
        // Each button of a group has a charge of its own.
        std::vector<std::size_t> jumps;
        for (Signals rest = term.buttons.bits; rest != 0;) {
            const Signals part = term.charge == 0 ? rest : Signals{1} << std::countr_zero(rest);
            emit_test(op, part, term.charge);
            rest &= ~part;
            if (rest != 0) {
                jumps.push_back(code_.size());
                code_.push_back({Op::skip_if_true});
            }
        }
        patch_jumps(jumps);
        buttons_ |= is_hold ? 0 : term.buttons.bits;
        return {is_hold ? Movements().set() : Movements(), Movements().set()};
    }

    // With `at-input` the term watches the player's own forward and back, and may be true for either side of the
    // screen. Otherwise this copy of the code is for one facing, and watches the screen's sides.
    const bool relative = !term.absolute && spec_->facing == FacingRule::at_input;
    const bool mirrored = !term.absolute && !relative && facing_ == Facing::left;
    const Positions positions = mirrored ? mirror(term.positions) : term.positions;
    emit_test(op, Signals{positions} << (relative ? relative_shift : absolute_shift), term.charge);
    const Positions other = relative ? mirror(positions) : positions;
    return {movements_of(term.kind, positions | other),
            term.charge != 0 ? Movements().set() : ~movements_of(term.kind, positions & other)};
}

void Assembler::emit_test(Op op, Signals signals, std::uint16_t charge) {
    code_.push_back({op, 0, 0, signals});
    if (charge == 0)
        return;
    code_.push_back({Op::skip_if_false, 0, 1});
    // A hold's own tick is part of its charge; a release's is not.
    code_.push_back(
        {Op::charged, static_cast<std::uint16_t>(op == Op::hold ? charge - 1 : charge), timer_for(signals)});
}

void Assembler::patch_jumps(std::span<const std::size_t> jumps) {
    for (const std::size_t jump : jumps)
        code_[jump].operand = static_cast<std::uint32_t>(code_.size() - jump - 1);
}

std::uint32_t Assembler::timer_for(Signals signals) {
    std::vector<Signals>& timers = bytecode_->timers;
    const auto timer = static_cast<std::uint32_t>(std::find(timers.begin(), timers.end(), signals) - timers.begin());
    if (timer == timers.size())
        timers.push_back(signals);
    return timer;
}

} // namespace reprise::input::detail
