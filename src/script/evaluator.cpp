#include <reprise/core/math.hpp>

#include "core/internal/heading.hpp"
#include "script/arithmetic.hpp"

namespace reprise::script::detail {
namespace {

constexpr auto fixed_in = from_datum<Fixed>;
constexpr auto vector_in = from_datum<Vec3>;

Datum negated(const Datum& value) {
    Datum result{};
    reprise::detail::check_overflow(subtract_overflows(result, value), "a change of sign");
    return result;
}

/// Only the fraction goes through `round`, since an int has room for 2^31 and a `Fixed` has not.
std::int64_t rounded_to_int(Fixed number) {
    constexpr std::int64_t one = Fixed(1).raw();
    return number.raw() / one + round(Fixed::from_raw(number.raw() % one)).raw() / one;
}

Fixed checked_length(Vec3 vector) {
    const std::uint64_t size = reprise::detail::raw_length(vector);
    reprise::detail::check_overflow(!reprise::detail::fits_with_sign(size, false), "length");
    return reprise::detail::saturated(size);
}

/// The standard functions that need nothing but their arguments.
Datum calculate(const Op& op, const Datum* given) {
    const Datum& first = given[0];
    const bool is_flat = op.value != 0;
    switch (op.operation) {
    case Operation::min: return to_datum(std::min(first.x, given[1].x));
    case Operation::max: return to_datum(std::max(first.x, given[1].x));
    case Operation::abs: return first.x < 0 ? negated(first) : first;
    case Operation::clamp: return to_datum(std::min(std::max(first.x, given[1].x), given[2].x));
    case Operation::lerp: return to_datum(lerp(vector_in(first), vector_in(given[1]), fixed_in(given[2])));
    case Operation::floor: return to_datum(first.x >> Fixed::fraction_bits);
    case Operation::round: return to_datum(rounded_to_int(fixed_in(first)));
    case Operation::sqrt: return to_datum(sqrt(fixed_in(first)));
    case Operation::sin: return to_datum(sin(fixed_in(first)));
    case Operation::cos: return to_datum(cos(fixed_in(first)));
    case Operation::atan2: return to_datum(atan2(fixed_in(first), fixed_in(given[1])));
    case Operation::length: return to_datum(checked_length(vector_in(first)));
    case Operation::normalize:
        return is_flat ? to_datum(normalize(from_datum<Vec2>(first))) : to_datum(normalize(vector_in(first)));
    case Operation::dot: return to_datum(dot(vector_in(first), vector_in(given[1])));
    default: return {first.x, given[1].x, op.index == 3 ? given[2].x : 0};
    }
}

Datum quotient(Operation operation, const Datum& left, const Datum& right) {
    if (operation == Operation::divide)
        return to_datum(vector_in(left) / fixed_in(right));
    if (operation == Operation::remainder)
        return to_datum(fixed_in(left) % fixed_in(right));
    return right.x == -1 ? negated(left) : to_datum(right.x != 0 ? left.x / right.x : 0);
}

/// The rarer operations that need nothing but the stack. Gives the new top.
Datum* apply_arithmetic(const Op& op, Datum* top, Environment& environment) {
    const reprise::detail::FaultScope faults(&environment);
    switch (op.operation) {
    case Operation::negate: *top = negated(*top); break;
    case Operation::scale: --top, *top = to_datum(vector_in(top[0]) * fixed_in(top[1])); break;
    case Operation::scale_reversed: --top, *top = to_datum(vector_in(top[1]) * fixed_in(top[0])); break;
    case Operation::divide_integers:
    case Operation::divide:
    case Operation::remainder:
        if (top->x == 0)
            environment.fault("division by zero gave 0");
        --top, *top = quotient(op.operation, top[0], top[1]);
        break;
    default: top = top + 1 - op.index, *top = calculate(op, top);
    }
    return top;
}

/// Converts the ints that `op` marks to `fixed`. If one is too large for that, the next operation may still have a
/// result that fits, so this tries it in wider arithmetic. It returns true if it has done that operation.
bool promote_ints(const Op& op, Datum*& top, Environment& environment) {
    const auto ints = static_cast<std::uint64_t>(op.value);
    const auto each_int = [&](const auto& visit) {
        for (std::uint64_t rest = ints; rest != 0; rest &= rest - 1)
            visit((top - std::countr_zero(rest))->x);
    };
    bool fit = true;
    each_int([&](std::int64_t whole) { fit = fit && whole >= INT32_MIN && whole <= INT32_MAX; });
    if (!fit && op.index != 0) [[unlikely]] {
        Datum* const first = top + 1 - op.index;
        if (const std::optional<Datum> exact = with_large_ints((&op)[1].operation, {first, op.index}, ints)) {
            top = first;
            *top = *exact;
            return true;
        }
    }
    environment.check_overflow(!fit, "a conversion from int to fixed");
    each_int([](std::int64_t& whole) { whole <<= Fixed::fraction_bits; });
    return false;
}

} // namespace

void Environment::report_overflow(const char* operation) {
    fault(format("{} overflowed", operation));
}

// The commonest operations are in the loop itself, and the others are calls, which keeps the loop small.
Datum execute(const Op* op, const std::uint8_t* instance, Environment& environment) {
    std::array<Datum, max_stack + 2> stack;
    Datum* top = stack.data();
    for (;; ++op) {
        switch (op->operation) {
        case Operation::end: return {top->x, top->y, top->z};
        case Operation::nothing: break;
        case Operation::constant: *++top = {op->value, 0, 0}; break;
        case Operation::text: *++top = {op->value, op->index, 0}; break;
        case Operation::word:
            *++top = {};
            std::memcpy(&top->x, instance + op->index, sizeof top->x);
            break;
        case Operation::add: --top, environment.check_overflow(add_overflows(top[0], top[1]), "a sum"); break;
        case Operation::subtract:
            --top, environment.check_overflow(subtract_overflows(top[0], top[1]), "a difference");
            break;
        case Operation::multiply_integers:
            --top, environment.check_overflow(multiply_overflows(top[0], top[1]), "a product");
            break;
        case Operation::promote: op += promote_ints(*op, top, environment) ? 1 : 0; break;
        case Operation::less: --top, top->x = top[0].x < top[1].x ? 1 : 0; break;
        case Operation::less_equal: --top, top->x = top[0].x <= top[1].x ? 1 : 0; break;
        case Operation::greater: --top, top->x = top[0].x > top[1].x ? 1 : 0; break;
        case Operation::greater_equal: --top, top->x = top[0].x >= top[1].x ? 1 : 0; break;
        case Operation::equal: --top, *top = to_datum(top[0] == top[1]); break;
        case Operation::invert: top->x ^= 1; break;
        case Operation::jump: op += op->index; break;
        case Operation::jump_unless: op += (top--)->x == 0 ? op->index : 0; break;
        case Operation::and_then:
        case Operation::or_else:
            if ((top->x != 0) == (op->operation == Operation::or_else))
                op += op->index;
            else
                --top;
            break;
        case Operation::lane: *top = to_datum(op->index == 0 ? top->x : op->index == 1 ? top->y : top->z); break;
        case Operation::equal_text: --top, *top = to_datum(text_of(top[0]) == text_of(top[1])); break;
        default:
            top = needs_environment(op->operation) ? environment.apply(*op, top)
                                                   : apply_arithmetic(*op, top, environment);
        }
    }
}

} // namespace reprise::script::detail
