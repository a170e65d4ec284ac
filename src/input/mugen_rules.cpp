#include "input/mugen.hpp"

#include <bit>
#include <utility>
#include <vector>

namespace reprise::input::detail {
namespace {

using Kind = Condition::Kind;

constexpr Positions only_neutral = 1U << neutral_position;

/// A set of keys, in which each position of the stick counts as a key of its own.
struct KeySet {
    Pad buttons;
    Positions relative = 0;
    Positions absolute = 0;

    void add(const Condition& term) {
        buttons |= term.buttons;
        (term.absolute ? absolute : relative) |= term.named;
    }
    [[nodiscard]] bool has_position() const { return (relative | absolute) != 0; }
    [[nodiscard]] bool meets(const KeySet& other) const {
        return buttons.any(other.buttons) || (relative & other.relative) != 0 || (absolute & other.absolute) != 0;
    }
};

/// The keys that a step names.
struct NamedKeys {
    KeySet all;
    /// Those that it wants pressed or held, and those that it wants released or not held.
    KeySet down;
    KeySet up;
    bool has_hold = false;

    void add(const Condition& condition, bool inverted = false) {
        has_hold = has_hold || condition.kind == Kind::hold;
        if (condition.operands.empty()) {
            all.add(condition);
            (inverted || condition.kind == Kind::release ? up : down).add(condition);
        }
        for (const Condition& operand : condition.operands)
            add(operand, inverted != (condition.kind == Kind::negation));
    }
};

Condition stick_term(Kind kind, unsigned positions, bool absolute = false) {
    return {.kind = kind, .positions = static_cast<Positions>(positions), .absolute = absolute};
}

Condition combined(Kind kind, std::vector<Condition> operands) {
    return {.kind = kind, .operands = std::move(operands)};
}

Condition negated(Condition operand) {
    return combined(Kind::negation, {std::move(operand)});
}

bool may_share_tick(const NamedKeys& first, const NamedKeys& second) {
    if (second.has_hold || first.all.buttons != keys::none || first.all.meets(second.all))
        return false;
    return second.down.buttons != keys::none ||
           (first.up.has_position() && (second.down.has_position() || second.up.buttons != keys::none));
}

/// Adds to `conditions` that no key outside `own` has this `edge`. Neutral does not count as a key.
void forbid_others(Kind edge, const KeySet& own, Pad buttons, std::vector<Condition>& conditions) {
    if (const Pad others = buttons & ~own.buttons; others != keys::none)
        conditions.push_back(negated({edge, 0, others}));
    const unsigned others = all_positions & ~(unsigned{only_neutral} | own.relative);
    if (others == 0)
        return;
    Condition allowed = negated(stick_term(edge, others));
    conditions.push_back(own.absolute == 0
                             ? std::move(allowed)
                             : combined(Kind::any, {std::move(allowed), stick_term(edge, own.absolute, true)}));
}

/// `~D` is also true when the stick leaves DF for a position that is neither D nor forward, and so for each diagonal.
Condition wide_release(const Condition& term) {
    const Pad direction = stick_at(std::countr_zero(term.named));
    Condition any = combined(Kind::any, {term});
    for (int position = 0; position < position_count; ++position) {
        const Pad other = stick_at(position) & ~direction;
        if (!stick_at(position).all(direction) || other == keys::none)
            continue;
        const unsigned kept = related_positions(static_cast<Positions>(1U << position_of(other)), &Pad::all);
        any.operands.push_back(
            combined(Kind::all, {stick_term(Kind::release, 1U << position, term.absolute),
                                 negated(stick_term(Kind::hold, kept | term.named, term.absolute))}));
    }
    return any;
}

void rewrite_terms(Condition& condition, Pad buttons) {
    for (Condition& operand : condition.operands)
        rewrite_terms(operand, buttons);
    if (condition.named == 0 || condition.charge != 0)
        return;
    if (condition.lenient && condition.named == only_neutral) {
        // MUGEN's `$N` stands for any change at all.
        condition = stick_term(condition.kind, all_positions);
        if (condition.kind != Kind::hold && buttons != keys::none)
            condition = combined(Kind::any, {condition, {Kind::press, 0, buttons}, {Kind::release, 0, buttons}});
    } else if (condition.kind == Kind::release && !condition.lenient &&
               std::has_single_bit(stick_at(std::countr_zero(condition.named)).bits)) {
        condition = wide_release(condition);
    }
}

} // namespace

void apply_mugen_rules(std::span<Step> steps, Pad buttons) {
    NamedKeys before;
    for (Step& step : steps) {
        NamedKeys named;
        named.add(step.condition);
        step.shares_tick = &step != steps.data() && may_share_tick(before, named);
        rewrite_terms(step.condition, buttons);
        if (step.strict) {
            step.condition = combined(Kind::all, {std::move(step.condition)});
            forbid_others(Kind::press, named.down, buttons, step.condition.operands);
            forbid_others(Kind::release, named.up, buttons, step.condition.operands);
        }
        before = named;
    }
}

} // namespace reprise::input::detail
