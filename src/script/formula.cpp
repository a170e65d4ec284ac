#include "script/formula.hpp"

#include <algorithm>

namespace reprise::script::detail {
namespace {

constexpr std::uint64_t minus_one = ~std::uint64_t{0};

bool is_constant(const Formula& sum) {
    return sum.terms[0].factor == 0 && sum.terms[1].factor == 0;
}

bool is_within(std::uint64_t number, int bits) {
    return reprise::detail::magnitude(static_cast<std::int64_t>(number)) >> bits == 0;
}

bool is_small(const Formula& sum) {
    return is_within(sum.constant, Formula::value_bits) && is_within(sum.terms[0].factor, Formula::factor_bits) &&
           is_within(sum.terms[1].factor, Formula::factor_bits);
}

/// `sum + factor * other`, if its terms fit.
std::optional<Formula> plus_multiple(Formula sum, std::uint64_t factor, const Formula& other) {
    if (!is_within(factor, Formula::factor_bits) || !is_small(sum) || !is_small(other))
        return {};
    sum.constant += factor * other.constant;
    for (const Formula::Term& term : other.terms) {
        if (term.factor == 0)
            continue;
        const auto unused = std::find_if(sum.terms.begin(), sum.terms.end(),
                                         [](const Formula::Term& place) { return place.factor == 0; });
        if (unused == sum.terms.end())
            return {};
        *unused = {factor * term.factor, term.at};
    }
    return is_small(sum) ? std::optional(sum) : std::nullopt;
}

std::optional<Formula> combine_sums(Operation operation, const Formula& left, const Formula& right) {
    switch (operation) {
    case Operation::add: return plus_multiple(left, 1, right);
    case Operation::subtract: return plus_multiple(left, minus_one, right);
    case Operation::multiply_integers:
        if (is_constant(left))
            return plus_multiple({}, left.constant, right);
        return is_constant(right) ? plus_multiple({}, right.constant, left) : std::nullopt;
    case Operation::equal: {
        std::optional<Formula> difference = plus_multiple(left, minus_one, right);
        if (difference)
            difference->tests_zero = true;
        return difference;
    }
    default: return {};
    }
}

} // namespace

// This runs the expression's operations on a stack of formulas in place of values, and gives up at the first one whose
// result is not a formula. The arithmetic is unsigned, so it wraps, and each step checks that its numbers are small.
std::optional<Formula> Formula::of(const Code& code, Expression expression) {
    std::vector<Formula> stack;
    for (const Op* op = &code.ops[expression]; op->operation != Operation::end; ++op) {
        if (op->operation == Operation::constant) {
            stack.emplace_back().constant = static_cast<std::uint64_t>(op->value);
        } else if (op->operation == Operation::word) {
            stack.emplace_back().terms[0] = {1, op->index};
        } else {
            if (stack.size() < 2 || stack.back().tests_zero || stack[stack.size() - 2].tests_zero)
                return {};
            const std::optional<Formula> result = combine_sums(op->operation, stack[stack.size() - 2], stack.back());
            if (!result)
                return {};
            stack.pop_back();
            stack.back() = *result;
        }
    }
    return stack.size() == 1 ? std::optional(stack.back()) : std::nullopt;
}

} // namespace reprise::script::detail
