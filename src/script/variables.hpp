#pragma once

#include "script/run.hpp"

// Reads and writes the variables of one instance, and evaluates its expressions.
namespace reprise::script::detail {

/// The variable's value, with its overrides applied.
[[nodiscard]] Datum read_variable(Run& run, Index index);
/// The variable's value without its overrides.
[[nodiscard]] Datum read_base(Run& run, const VariableSpec& variable);
/// Writes the base value. It reports a fault and returns false if the variable cannot take the value.
bool write_base(Run& run, const VariableSpec& variable, const Datum& value);
/// The same, with a fast path for the instance's own variables of one word.
inline bool write_variable(Run& run, Index index, const Datum& value) {
    const VariableSpec& variable = run.program().variables[index];
    if (variable.source != Source::own || size_of(variable.type) != word_size)
        return write_base(run, variable, value);
    std::memcpy(run.write_bytes() + variable.at, &value.x, word_size);
    return true;
}
/// Writes a value at an offset in the instance's bytes. Returns false for text that is too long.
bool store_own(Run& run, ValueType type, std::uint32_t at, const Datum& value);

/// Assigns the fields of the temporary of their type, and returns that temporary.
void* build_value(Run& run, Temporaries& values, const FieldSet& set);
/// Copies fields of `value` to variables.
void capture_fields(Run& run, std::span<const Capture> captures, const void* value);

[[nodiscard]] Datum evaluate(Run& run, Expression expression);
/// Evaluates one of a node's `expressions`, so that a fault names that node.
[[nodiscard]] inline Datum evaluate(Run& run, const CompiledNode& node, std::size_t which = 0) {
    run.current = &node;
    if (which == 0 && node.formula)
        if (const std::optional<std::int64_t> value = node.formula->value(run.bytes())) [[likely]]
            return {*value, 0, 0};
    return evaluate(run, node.expressions[which]);
}

} // namespace reprise::script::detail
