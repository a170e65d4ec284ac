#pragma once

#include <cstring>

#include "script/code.hpp"

namespace reprise::script::detail {

/// The commonest shape of expression, which needs no stack machine: a constant plus multiples of at most two
/// variables of one word, or whether such a sum is zero. Its numbers are so small that no step of the expression
/// can overflow, which would be a fault.
struct Formula {
    struct Term {
        std::uint64_t factor = 0;
        std::uint32_t at = 0; ///< In an instance's bytes.
    };

    static constexpr int factor_bits = 16;
    static constexpr int value_bits = 44;

    std::uint64_t constant = 0;
    std::array<Term, 2> terms{};
    bool tests_zero = false;

    /// Nothing for an expression of another shape.
    [[nodiscard]] static std::optional<Formula> of(const Code& code, Expression expression);

    /// Nothing if a variable is too large. A value within range has no high bits once 2^`value_bits` is added to it, so
    /// one test covers both variables.
    [[nodiscard]] std::optional<std::int64_t> value(const std::uint8_t* instance) const {
        std::uint64_t sum = constant;
        std::uint64_t sizes = 0;
        for (const Term& term : terms) {
            std::uint64_t word = 0;
            std::memcpy(&word, instance + term.at, sizeof word);
            sum += term.factor * word;
            sizes |= word + (std::uint64_t{1} << value_bits);
        }
        if (sizes >> (value_bits + 1) != 0)
            return {};
        return tests_zero ? (sum == 0 ? 1 : 0) : static_cast<std::int64_t>(sum);
    }
};

} // namespace reprise::script::detail
