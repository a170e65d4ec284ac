#pragma once

#include <reprise/ecs/world.hpp>

// What a schedule's fields declare. These functions bind the systems but run none, and fail as `World::create` would.
namespace reprise::detail {

struct Declarations {
    std::vector<std::string> systems;
    std::vector<const Type*> values;     ///< Of the resources and locals, in the order of their names.
    std::vector<const Type*> components; ///< In the order in which they were first named.
    const Type* setup = nullptr;         ///< Null if no system has a `Setup` field.
    InputFormat input;
};

[[nodiscard]] Result<Declarations> declarations_of(const Schedule& schedule, WorldOptions options);

/// What `World::plan` would give.
[[nodiscard]] Result<std::string> plan_of(const Schedule& schedule, WorldOptions options);

} // namespace reprise::detail
