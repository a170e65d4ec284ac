#pragma once

#include <exception>
#include <string>
#include <string_view>

// What an exception within a step means. One that the game's logic throws is thrown on every machine, and is a fault.
// One that the machine causes must stop the world.
namespace reprise::detail {

/// Whether the machine is the cause of the exception that is being handled.
[[nodiscard]] bool machine_has_failed() noexcept;

/// The fault for the exception that is being handled, which `subject` threw. It rethrows one that the machine caused.
[[nodiscard]] std::string fault_for_exception(std::string_view subject);

/// Throws a `WorldStopped` that tells of `place` and `cause`.
[[noreturn]] void throw_stopped(const std::exception_ptr& cause, std::string_view place);

} // namespace reprise::detail
