#include "ecs/internal/world_writer.hpp"

#include "ecs/world_core.hpp"

namespace reprise::detail {

// A writer is only ever made from a core that is not const.
WorldCore& WorldWriter::world() const {
    return const_cast<WorldCore&>(core());
}

void* WorldWriter::write(Entity entity, const Type& type) const {
    const Component* known = component(type);
    const auto [column, row] = known != nullptr ? known->find(entity) : Component::Found{};
    return column != nullptr ? column->write(row) : nullptr;
}

Entity WorldWriter::create(std::span<const Part> parts) const {
    return world().structure.create(parts);
}

void WorldWriter::add(Entity entity, const Part& part) const {
    world().structure.add(entity, part);
}

void WorldWriter::change(Change kind, Entity entity, const Type& type) const {
    world().structure.change(kind, entity, type);
}

View WorldWriter::next_view(const Type& kind, std::uint64_t key) const {
    return {world().cues.next_key(world().key_tick(), kind, key, true)};
}

void WorldWriter::emit_cue(const Type& type, const void* cue, std::uint64_t key) const {
    detail::emit_cue(world(), type, cue, key);
}

const TickInput& WorldWriter::input() const {
    return world().input();
}

void WorldWriter::fault(std::string message) const {
    world().fault(std::move(message));
}

void WorldWriter::call_as(std::size_t system, void (*function)(const void*), const void* context) const {
    world().call(system, [&](void*) { function(context); });
}

} // namespace reprise::detail
