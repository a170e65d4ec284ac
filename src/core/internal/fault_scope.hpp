#pragma once

#include <stdexcept>
#include <string>

// An overflow or a bad index within a step is a fault, but numbers and containers have no pointer to their world. So a
// step puts its sink in a thread-local variable, through which they report.
namespace reprise::detail {

class FaultSink {
public:
    virtual void fault(std::string message) = 0;

protected:
    ~FaultSink() = default;
};

/// Where this thread's faults go; null outside a step.
[[nodiscard]] FaultSink* current_fault_sink();

/// While it lives, this thread is within a step whose faults go to `sink`; or outside any, if that is null.
class FaultScope {
public:
    explicit FaultScope(FaultSink* sink);
    FaultScope(const FaultScope&) = delete;
    FaultScope& operator=(const FaultScope&) = delete;
    ~FaultScope();

private:
    FaultSink* outer_;
};

/// For a question that holds a mistake, such as a misspelt name. Within a step it is a fault, and the caller goes on.
/// Elsewhere it throws a `Mistake`.
void report_mistake(std::string message);

struct Mistake : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// What `REPRISE_EXPECTS_OR_FAULT` throws.
struct BrokenPrecondition : std::logic_error {
    using std::logic_error::logic_error;
};

} // namespace reprise::detail
