#include "ecs/internal/exceptions.hpp"

#include <new>
#include <system_error>

#include <reprise/ecs/faults.hpp>

#include "core/fault_scope.hpp"
#include "core/format.hpp"

#ifdef REPRISE_DETAIL_EXCEPTIONS
namespace reprise::detail {

bool machine_has_failed() noexcept {
    try {
        throw;
    } catch (const std::bad_alloc&) {
        return true;
    } catch (const std::system_error&) {
        return true;
    } catch (const WorldStopped&) {
        return true;
    } catch (...) {
        return false;
    }
}

std::string fault_for_exception(std::string_view subject) {
    if (machine_has_failed())
        throw;
    try {
        throw;
    } catch (const BrokenPrecondition& broken) {
        return format("{} was cut short: {}", subject, broken.what());
    } catch (const std::exception& exception) {
        return format("{} threw an exception: {}", subject, exception.what());
    } catch (...) {
        return format("{} threw an exception", subject);
    }
}

void throw_stopped(const std::exception_ptr& cause, std::string_view place) {
    const auto stopped = [&](std::string_view reason, bool out_of_memory) {
        return WorldStopped(format("the world stopped at {}: {}", place, reason), out_of_memory);
    };
    try {
        std::rethrow_exception(cause);
    } catch (const std::bad_alloc&) {
        throw stopped("out of memory", true);
    } catch (const std::exception& exception) {
        throw stopped(exception.what(), false);
    } catch (...) {
        throw stopped("an exception of unknown type was thrown", false);
    }
}

} // namespace reprise::detail
#endif
