#include "ecs/internal/world_writer.hpp"
#include "ecs/world_core.hpp"

namespace reprise::detail {

namespace {

NamedValue value_in(const Cell& cell) {
    return {cell.name, cell.type, cell.column->read(0)};
}

} // namespace

WorldReader::WorldReader(const World& world) : WorldReader(WorldCore::of(world)) {}

WorldReader::WorldReader(const WorldCore& core) : basics_(&core), roster_(&core.roster) {}

const WorldCore& WorldReader::core() const {
    return static_cast<const WorldCore&>(*basics_);
}

const TickInput& WorldReader::blank_input() const {
    return core().blank_input();
}

const Component* WorldReader::component(const Type& type) const {
    return core().tables.component(type);
}

const Component* WorldReader::component_named(std::string_view name) const {
    return core().tables.component(name_id(name));
}

std::vector<const Type*> WorldReader::component_types() const {
    std::vector<const Type*> types;
    for (const Component& known : core().tables.components())
        types.push_back(known.type);
    return types;
}

std::span<const Table* const> WorldReader::tables() const {
    return core().tables.ordered();
}

const void* WorldReader::find(Entity entity, const Type& type) const {
    const Component* known = component(type);
    const auto [column, row] = known != nullptr ? known->find(entity) : Component::Found{};
    return column != nullptr ? column->read(row) : nullptr;
}

bool WorldReader::is_disabled(Entity entity, const Type& type) const {
    const Component* known = component(type);
    if (known == nullptr || !exists(entity))
        return false;
    const Table::Slot* slot = core().tables[place(entity).table].slot_of(*known);
    return slot != nullptr && !slot->enabled;
}

std::vector<NamedValue> WorldReader::values_of(Entity owner) const {
    std::vector<NamedValue> values;
    if (!owner) {
        for (const Cell& cell : core().cells)
            values.push_back(value_in(cell));
    } else if (exists(owner)) {
        const Table& table = core().tables[place(owner).table];
        values.reserve(table.slots.size());
        // A tag has no column; any address serves for a value with no fields.
        for (const Table::Slot& slot : table.slots)
            values.push_back({slot.component->type->name, slot.component->type,
                              slot.column != nullptr ? slot.column->read(place(owner).row) : &table, slot.enabled});
    }
    return values;
}

std::optional<NamedValue> WorldReader::find_value(std::string_view name) const {
    const Cell* cell = core().find_cell(name);
    return cell != nullptr ? std::optional(value_in(*cell)) : std::nullopt;
}

void* WorldReader::scratch(const ScratchType& type) const {
    return core().find_scratch(type);
}

void* WorldWriter::write(Entity entity, const Type& type) const {
    const Component* known = component(type);
    const auto [column, row] = known != nullptr ? known->find(entity) : Component::Found{};
    return column != nullptr ? column->write(row) : nullptr;
}

Entity WorldWriter::create(std::span<const Part> parts) const {
    return world_->structure.create(parts);
}

void WorldWriter::add(Entity entity, const Part& part) const {
    world_->structure.add(entity, part);
}

void WorldWriter::change(Change kind, Entity entity, const Type& type) const {
    world_->structure.change(kind, entity, type);
}

View WorldWriter::next_view(const Type& kind, std::uint64_t key) const {
    return {world_->cues.next_key(world_->key_tick(), kind, key, true)};
}

void WorldWriter::fault(std::string message) const {
    world_->fault(std::move(message));
}

void WorldWriter::notice(std::string message) const {
    world_->notice(std::move(message));
}

void WorldWriter::call_as(std::size_t system, void (*function)(const void*), const void* context) const {
    world_->call(system, [&](void*) { function(context); });
}

} // namespace reprise::detail
