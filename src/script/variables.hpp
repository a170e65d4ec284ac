#pragma once

#include "script/run.hpp"

namespace reprise::script::detail {

/// Reads and writes the variables of one instance, and evaluates its expressions.
class Variables {
public:
    explicit Variables(Run& run) : run_(&run) {}

    /// With its overrides.
    [[nodiscard]] Datum read(Index index) const;
    /// Beneath its overrides.
    [[nodiscard]] Datum read_base(const VariableSpec& variable) const;
    /// Writes beneath the overrides. False, with a fault, if the variable cannot take the value.
    bool write(Index index, const Datum& value) const {
        const VariableSpec& variable = run_->program().variables[index];
        if (variable.source != Source::own || size_of(variable.type) != word_size)
            return write_any(variable, value);
        std::memcpy(run_->write_bytes() + variable.at, &value.x, word_size);
        return true;
    }
    /// Writes a value at an offset in the instance's bytes. False for text that is too long.
    bool store_own(ValueType type, std::uint32_t at, const Datum& value) const;

    [[nodiscard]] Datum evaluate(Expression expression) const;
    /// Assigns the fields of the temporary of their type, and gives that temporary.
    void* build(Temporaries& values, const FieldSet& set) const;
    /// Copies fields of `value` to variables.
    void capture(std::span<const Capture> captures, const void* value) const;

private:
    [[nodiscard]] std::size_t place_in_entity() const;
    [[nodiscard]] Datum load_own(ValueType type, std::uint32_t at) const;
    void gather_overrides(const VariableSpec& variable) const;
    bool write_any(const VariableSpec& variable, const Datum& value) const;
    bool store_checked(const FieldPath& path, void* root, const Datum& value) const;

    Run* run_;
};

/// Evaluates one of a node's `expressions`, so that a fault names that node.
[[nodiscard]] inline Datum evaluate(Run& run, const CompiledNode& node, std::size_t which = 0) {
    run.current = &node;
    if (which == 0 && node.formula)
        if (const std::optional<std::int64_t> value = node.formula->value(run.bytes())) [[likely]]
            return {*value, 0, 0};
    return Variables(run).evaluate(node.expressions[which]);
}

} // namespace reprise::script::detail
