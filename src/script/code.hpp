#pragma once

#include <deque>

#include "core/internal/fault_scope.hpp"
#include "script/fields.hpp"

// Expressions, compiled for a stack machine, and the machine that runs them.
namespace reprise::script::detail {

/// Where an expression starts in `Code::ops`.
using Expression = std::uint32_t;
inline constexpr Expression no_expression = 0;

/// The most values that an expression has under way, and how deep its brackets may nest.
inline constexpr std::size_t max_stack = 32;

/// Integers, fixed-point numbers and vectors share an operation wherever their raw bits behave alike.
enum class Operation : std::uint8_t {
    end,
    nothing,  ///< Keeps a place that the parser may fill later.
    constant, ///< Pushes `value`.
    text,     ///< Pushes the `index` bytes at the address `value`.
    word,     ///< A variable of one word that nothing overrides.
    /// Makes ints `fixed`: bit N of `value` marks the one N places below the top. If `index` is not 0, the next
    /// operation takes that many values.
    promote,
    lane,
    negate,
    invert,
    add,
    subtract,
    multiply_integers,
    divide_integers,
    remainder,
    scale,
    scale_reversed,
    divide,
    less,
    less_equal,
    greater,
    greater_equal,
    equal,
    equal_text,
    jump, ///< This and the next three skip `index` operations.
    jump_unless,
    and_then,
    or_else,
    min, ///< The standard functions take `index` arguments. `value` is 1 if the first is a `vec2`.
    max,
    abs,
    clamp,
    lerp,
    floor,
    round,
    sqrt,
    sin,
    cos,
    atan2,
    length,
    normalize,
    dot,
    vector,
    // An `Environment` carries out the rest.
    variable,
    self,
    field,
    has,
    random_unit,
    random_between,
    alive,
    in_state,
    call,     ///< Calls the game's function number `value` with `index` arguments.
    input,    ///< Of a `Predicate`.
    end_test, ///< Makes the top false if one of the `index` operations before it read an absent input.
};

[[nodiscard]] constexpr bool needs_environment(Operation operation) {
    return operation >= Operation::variable;
}

struct Op {
    Operation operation = Operation::end;
    std::uint32_t index = 0;
    std::int64_t value = 0;
};

struct Code {
    std::vector<Op> ops{Op{}};
    std::deque<std::string> texts;
    std::vector<FieldPath> fields;
};

/// Where an expression runs: in an instance of a graph, or in a `Predicate`. It takes the faults, and carries out the
/// operations that need more than the stack.
class Environment : public reprise::detail::FaultSink {
public:
    /// Carries out `op` on the stack whose last value is at `top`, and gives the new top.
    [[nodiscard]] virtual Datum* apply(const Op& op, Datum* top) = 0;

    void check_overflow(bool overflowed, const char* operation) {
        if (overflowed) [[unlikely]]
            report_overflow(operation);
    }

protected:
    ~Environment() = default;

private:
    void report_overflow(const char* operation);
};

/// Runs the stack machine from `op` to the next `Operation::end`. `Operation::word` reads from `instance`.
[[nodiscard]] Datum execute(const Op* op, const std::uint8_t* instance, Environment& environment);

} // namespace reprise::script::detail
