#include "core/format.hpp"
#include "ecs/internal/world_writer.hpp"
#include "ecs/world_core.hpp"

// What systems tell the application: cues, views and faults.
namespace reprise {

void detail::emit_cue(WorldCore& world, const Type& type, const void* cue, std::uint64_t key) {
    Backlog* backlog = world.dispatcher.lane().backlog;
    if (backlog == nullptr)
        return world.cues.emit(world.key_tick(), type, cue, key);
    CueEvent event;
    event.type = &type;
    copy_cue(event, cue);
    backlog->push([&world, &type, event, key] { emit_cue(world, type, event.data(), key); });
}

void Views::show(Entity entity, const Type& kind, std::uint64_t key) const {
    View view = detail::WorldWriter(*world_).next_view(kind, key);
    world_->structure.add(entity, detail::part_of(view));
}

void Faults::report(std::string_view message) const {
    world_->fault(std::string(message));
}

std::string Fault::text() const {
    return detail::format("{}, {}: {}", tick < 0 ? "set-up" : detail::format("tick {}", tick), system, message);
}

} // namespace reprise
