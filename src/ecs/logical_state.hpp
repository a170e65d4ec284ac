#pragma once

#include "ecs/world_core.hpp"

namespace reprise::detail {

template <class Sink>
void write_entities(std::span<const Entity> entities, Sink& sink) {
    sink.number(entities.size());
    for (const Entity entity : entities) {
        sink.number(entity.index);
        sink.number(entity.generation);
    }
}

template <class Sink>
void write_roster(const Roster& roster, Sink& sink) {
    sink.number(roster.indices());
    for (std::uint32_t index = 0; index < roster.indices(); ++index) {
        const Clock& clock = roster.clock(index);
        for (const Tick tick : {clock.origin, clock.frozen_from, clock.frozen_until})
            sink.number(static_cast<std::uint64_t>(tick));
        roster.each_child(index, [&](std::uint32_t child) { sink.number(std::uint64_t{child} + 1); });
        sink.number(0);
    }
    write_entities(roster.free_list(), sink);
}

template <class Sink>
void write_table(const Table& table, Sink& sink) {
    write_entities({table.entities->rows<Entity>(), table.entities->size()}, sink);
    sink.number(table.slots.size());
    for (const Table::Slot& slot : table.slots) {
        sink.text(slot.component->type->name);
        sink.number(slot.enabled ? 1 : 0);
    }
    for (const Table::Slot& slot : table.slots) {
        const Type& type = *slot.component->type;
        sink.type(type);
        // A tag has no column; any address serves for a value with no fields.
        for (std::uint32_t row = 0; row < table.entities->size(); ++row)
            sink.value(type, slot.column != nullptr ? slot.column->read(row) : &table);
    }
}

/// Gives all of a world's logical state to an `Encoder` or a `Digester`, so that a save holds just what the digest
/// covers. docs/formats.md states the same order, and stored files depend on it.
template <class Sink>
void write_logical_state(const WorldCore& world, Sink& sink) {
    world.expect_not_stopped();
    const HeapScope ordinary_heap(nullptr);
    sink.number(static_cast<std::uint64_t>(world.now.tick));
    sink.number(world.cells.size());
    for (const Cell& cell : world.cells) {
        sink.text(cell.name);
        sink.type(*cell.type);
        sink.value(*cell.type, cell.column->read(0));
    }
    write_roster(world.roster, sink);
    for (const Table* table : world.tables.ordered())
        if (table->entities->size() != 0)
            write_table(*table, sink);
    sink.number(0);
}

} // namespace reprise::detail
