#pragma once

#include "core/fault_scope.hpp"
#include "script/code.hpp"

namespace reprise::script::detail {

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
