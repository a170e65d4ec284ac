#include "ecs/internal/declarations.hpp"

#include "ecs/world_core.hpp"

namespace reprise::detail {

Result<Declarations> declarations_of(const Schedule& schedule, WorldOptions options) {
    const auto made = WorldCore::make(std::make_shared<const Schedule>(schedule), std::move(options));
    REPRISE_TRY(made);
    const WorldCore& world = **made;
    Declarations declared{.components = WorldReader(world).component_types(), .input = *world.input_format};
    for (const BoundSystem& system : world.systems)
        declared.systems.push_back(system.type->name);
    for (const Cell& cell : world.cells)
        declared.values.push_back(cell.type);
    if (const Cell* setup = world.find_cell(setup_name))
        declared.setup = setup->type;
    return declared;
}

Result<std::string> plan_of(const Schedule& schedule, WorldOptions options) {
    const auto made = WorldCore::make(std::make_shared<const Schedule>(schedule), std::move(options));
    REPRISE_TRY(made);
    return Plan(**made).text();
}

} // namespace reprise::detail
