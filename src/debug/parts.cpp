#include "debug/parts.hpp"

namespace reprise::debug {

std::vector<Part> parts_of(const World& world, Entity owner) {
    const WorldCore& core = WorldCore::of(world);
    std::vector<Part> parts;
    if (!owner) {
        for (const reprise::detail::Cell& cell : core.cells)
            parts.push_back({cell.name, cell.type, cell.column->read(0)});
    } else if (core.roster.exists(owner)) {
        const reprise::detail::Place& place = core.roster.place(owner.index);
        const reprise::detail::Table& table = core.tables[place.table];
        parts.reserve(table.slots.size());
        // A tag has no column; any address serves for a value with no fields.
        for (const reprise::detail::Table::Slot& slot : table.slots)
            parts.push_back({slot.component->type->name, slot.component->type,
                             slot.column != nullptr ? slot.column->read(place.row) : &table, slot.enabled});
    }
    return parts;
}

bool exists(const World& world, Entity owner) {
    return !owner || WorldCore::of(world).roster.exists(owner);
}

std::vector<Entity> entities_of(const World& world) {
    const reprise::detail::Roster& roster = WorldCore::of(world).roster;
    std::vector<Entity> entities;
    for (std::uint32_t index = 0; index < roster.indices(); ++index)
        if (const Entity entity = roster.at(index))
            entities.push_back(entity);
    return entities;
}

std::optional<Entity> parse_entity(std::string_view text) {
    const std::size_t mark = text.find('v');
    Entity entity;
    if (mark != std::string_view::npos && parse_number(text.substr(0, mark), entity.index) &&
        parse_number(text.substr(mark + 1), entity.generation) && entity)
        return entity;
    return std::nullopt;
}

} // namespace reprise::debug
