#pragma once

#include <reprise/ecs/world.hpp>

// What a schedule's fields declare. These functions bind the systems but run none, and fail as `World::create` would.
namespace reprise::detail {

struct Declarations {
    /// A resource, a local or a random stream.
    struct Cell {
        std::string name;
        std::string stored_name;
        const Type* type = nullptr;
    };

    std::vector<std::string> systems;
    std::vector<Cell> cells;             ///< In the order of their names.
    std::vector<const Type*> components; ///< In the order in which they were first named.
    const Type* setup = nullptr;         ///< Null if no system has a `Setup` field.
    InputFormat input;
};

[[nodiscard]] Result<Declarations> declarations_of(const Schedule& schedule, WorldOptions options);

/// What `World::plan` would give.
[[nodiscard]] Result<std::string> plan_of(const Schedule& schedule, WorldOptions options);

} // namespace reprise::detail
