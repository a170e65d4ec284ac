#pragma once

#include <exception>

#include <reprise/ecs/detail/backlog.hpp>

// What an exception within a step means. One that the game's logic throws is thrown on every machine, and is a fault.
// One that the machine causes must stop the world.
namespace reprise::detail {

/// Whether the machine is the cause of the exception that is being handled.
[[nodiscard]] bool machine_has_failed() noexcept;

/// Throws a `WorldStopped` that tells of `place` and `cause`.
[[noreturn]] void throw_stopped(const std::exception_ptr& cause, std::string_view place);

} // namespace reprise::detail
