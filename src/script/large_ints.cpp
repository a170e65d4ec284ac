#include "script/arithmetic.hpp"

#include <algorithm>

// An int beyond 32 bits has no `fixed` value, yet `Large > 0.5` or `Large * 0.001` has a result. Every int and every
// `fixed` is exact as a signed number of 128 bits, of which 32 follow the point, so such an operation is done in that
// width and narrowed afterwards.
namespace reprise::script::detail {
namespace {

using reprise::detail::magnitude;
using reprise::detail::Wide;
using reprise::detail::wide_multiply;

constexpr std::uint64_t wide_sign = std::uint64_t{1} << 63;

Wide widened(std::int64_t bits, bool is_int) {
    const auto low = static_cast<std::uint64_t>(bits);
    return is_int ? Wide{static_cast<std::uint64_t>(bits >> 32), low << 32}
                  : Wide{static_cast<std::uint64_t>(bits >> 63), low};
}

bool is_negative(Wide number) {
    return number.high >= wide_sign;
}

bool is_less(Wide a, Wide b) {
    return is_negative(a - b);
}

Wide negated_if(bool negates, Wide number) {
    return negates ? Wide{} - number : number;
}

std::optional<Datum> narrowed(Wide number) {
    const auto bits = static_cast<std::int64_t>(number.low);
    return widened(bits, false) == number ? std::optional(to_datum(bits)) : std::nullopt;
}

/// Truncates toward zero, as `Fixed` does. Precondition: `a` has at most 97 bits.
std::optional<Wide> wide_product(Wide a, std::int64_t fixed) {
    const Wide size = negated_if(is_negative(a), a);
    const Wide upper = wide_multiply(size.high, magnitude(fixed));
    const Wide lower = wide_multiply(size.low, magnitude(fixed));
    if (upper.high >> 16 != 0)
        return {};
    return negated_if(is_negative(a) != (fixed < 0), Wide{upper.high << 32 | upper.low >> 32, upper.low << 32} +
                                                         Wide{lower.high >> 32, lower.high << 32 | lower.low >> 32});
}

/// Each lane of `vector` times an int.
std::optional<Datum> scaled_by_int(Datum vector, std::int64_t factor) {
    for (std::int64_t* lane : {&vector.x, &vector.y, &vector.z}) {
        const std::optional<Datum> product =
            narrowed(negated_if((factor < 0) != (*lane < 0), wide_multiply(magnitude(factor), magnitude(*lane))));
        if (!product)
            return {};
        *lane = product->x;
    }
    return vector;
}

std::optional<Datum> int_over_fixed(std::int64_t dividend, std::int64_t divisor) {
    if (magnitude(dividend) >= magnitude(divisor))
        return {};
    const std::uint64_t size = reprise::detail::wide_divide({magnitude(dividend), 0}, magnitude(divisor));
    return narrowed(negated_if((dividend < 0) != (divisor < 0), {0, size}));
}

Datum int_modulo_fixed(std::int64_t dividend, std::int64_t divisor) {
    const Wide size = wide_multiply(magnitude(dividend) % magnitude(divisor), std::uint64_t{1} << 32);
    const std::uint64_t rest = size.low - reprise::detail::wide_divide(size, magnitude(divisor)) * magnitude(divisor);
    return to_datum(reprise::detail::with_sign(rest, dividend < 0));
}

} // namespace

std::optional<Datum> with_large_ints(Operation operation, std::span<const Datum> operands, std::uint64_t ints) {
    const auto is_int = [&](std::size_t index) { return (ints >> (operands.size() - 1 - index) & 1) != 0; };
    const auto number = [&](std::size_t index) { return widened(operands[index].x, is_int(index)); };
    const Datum& first = operands.front();
    const Datum& last = operands.back();
    switch (operation) {
    case Operation::less: return to_datum(is_less(number(0), number(1)));
    case Operation::less_equal: return to_datum(!is_less(number(1), number(0)));
    case Operation::greater: return to_datum(is_less(number(1), number(0)));
    case Operation::greater_equal: return to_datum(!is_less(number(0), number(1)));
    case Operation::equal: return to_datum(number(0) == number(1));
    case Operation::add: return narrowed(number(0) + number(1));
    case Operation::subtract: return narrowed(number(0) - number(1));
    case Operation::min: return narrowed(std::min(number(0), number(1), is_less));
    case Operation::max: return narrowed(std::max(number(0), number(1), is_less));
    case Operation::clamp: return narrowed(std::min(std::max(number(0), number(1), is_less), number(2), is_less));
    case Operation::scale:
    case Operation::scale_reversed: return is_int(0) ? scaled_by_int(last, first.x) : scaled_by_int(first, last.x);
    case Operation::divide:
        return is_int(0) ? int_over_fixed(first.x, last.x)
                         : Datum{first.x / last.x, first.y / last.x, first.z / last.x};
    case Operation::remainder:
        if (last.x == 0)
            return {};
        return is_int(0) ? int_modulo_fixed(first.x, last.x) : first;
    case Operation::sqrt:
        return narrowed({0, reprise::detail::wide_sqrt({magnitude(std::max<std::int64_t>(first.x, 0)), 0})});
    case Operation::lerp: {
        const std::optional<Datum> share = narrowed(number(2));
        const std::optional<Wide> part = share ? wide_product(number(1) - number(0), share->x) : std::nullopt;
        return part ? narrowed(number(0) + *part) : std::nullopt;
    }
    default: return {};
    }
}

} // namespace reprise::script::detail
