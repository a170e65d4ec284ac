#pragma once

#include <cstring>

#include "script/code.hpp"

namespace reprise::script::detail {

/// The commonest shape of expression, which needs no stack machine: a constant plus multiples of at most two
/// variables of one word, or whether such a sum is zero. It wraps as the operations do.
struct Formula {
    struct Term {
        std::uint64_t factor = 0;
        std::uint32_t at = 0; ///< In an instance's bytes.
    };

    std::uint64_t constant = 0;
    std::array<Term, 2> terms{};
    bool tests_zero = false;

    /// Nothing for an expression of another shape.
    [[nodiscard]] static std::optional<Formula> of(const Code& code, Expression expression);

    [[nodiscard]] std::int64_t value(const std::uint8_t* instance) const {
        std::uint64_t sum = constant;
        for (const Term& term : terms) {
            std::uint64_t word = 0;
            std::memcpy(&word, instance + term.at, sizeof word);
            sum += term.factor * word;
        }
        return tests_zero ? (sum == 0 ? 1 : 0) : static_cast<std::int64_t>(sum);
    }
};

} // namespace reprise::script::detail
