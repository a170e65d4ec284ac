#pragma once

#include <exception>

#include <reprise/ecs/detail/backlog.hpp>

// An exception within a step has one of two causes. If the game's logic threw it, every machine sees it, so it becomes
// a fault and play goes on. If the machine caused it, as by running out of memory, other machines went on without it,
// so this world must stop.
namespace reprise::detail {

/// Whether the machine is the cause of the exception that is being handled.
[[nodiscard]] bool machine_has_failed() noexcept;

/// Throws a `WorldStopped` that tells of `place` and `cause`.
[[noreturn]] void throw_stopped(const std::exception_ptr& cause, std::string_view place);

} // namespace reprise::detail
