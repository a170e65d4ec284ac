#pragma once

#include <functional>
#include <variant>

#include "debug/condition.hpp"
#include "debug/playback.hpp"

namespace reprise::debug {

/// Asked between pieces of long work, so that a request stays short. The client asks for the rest with another.
using HasTime = std::function<bool()>;

/// Hit on a tick on which a pulse enters or leaves the node.
struct NodeBreakpoint {
    std::string graph;
    std::string node;
};
using Breakpoint = std::variant<NodeBreakpoint, Condition>;

struct Hit {
    Tick tick = 0;
    std::size_t breakpoint = 0;
    Entity entity;
};

struct Searched {
    std::optional<Hit> hit;
    Tick reached = 0; ///< The last tick that was looked at.
};

/// The hit nearest to `from` on the way to `to`, in either direction, without `from` itself.
/// Precondition: the playback has reached both.
[[nodiscard]] Searched search(Playback& playback, std::span<const Breakpoint> breakpoints, Tick from, Tick to,
                              const Lens& lens, const HasTime& has_time);

} // namespace reprise::debug
