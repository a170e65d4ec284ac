#include "core/internal/fault_scope.hpp"

#include <utility>

#include <reprise/core/detail/wide.hpp>
#include <reprise/core/diagnostics.hpp>

#include "core/internal/format.hpp"

namespace reprise::detail {
namespace {

thread_local FaultSink* current_sink = nullptr;

} // namespace

FaultSink* current_fault_sink() {
    return current_sink;
}

FaultScope::FaultScope(FaultSink* sink) : outer_(std::exchange(current_sink, sink)) {}

FaultScope::~FaultScope() {
    current_sink = outer_;
}

void report_overflow(const char* operation) {
    if (current_sink != nullptr)
        current_sink->fault(format("{} overflowed", operation));
}

void report_mistake(std::string message) {
    if (current_sink != nullptr)
        return current_sink->fault(std::move(message));
#ifdef REPRISE_DETAIL_EXCEPTIONS
    throw Mistake(message);
#else
    throw_error({{{std::move(message)}}});
#endif
}

void broken_by_state(const char* message, const char* file, int line) {
#ifdef REPRISE_DETAIL_EXCEPTIONS
    if (current_sink != nullptr)
        throw BrokenPrecondition(message);
#endif
    broken_precondition(message, file, line);
}

} // namespace reprise::detail
