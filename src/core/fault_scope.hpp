#pragma once

#include <stdexcept>
#include <string>

// Numbers and containers know of no world, yet their mistakes within a step are faults. This is the way there.
namespace reprise::detail {

class FaultSink {
public:
    virtual void fault(std::string message) = 0;

protected:
    ~FaultSink() = default;
};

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

/// What `REPRISE_EXPECTS_OR_FAULT` throws.
struct BrokenPrecondition : std::logic_error {
    using std::logic_error::logic_error;
};

} // namespace reprise::detail
