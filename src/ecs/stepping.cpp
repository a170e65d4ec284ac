#include "ecs/internal/stepping.hpp"

#include "ecs/world_core.hpp"

namespace reprise::detail {

Tick StepPause::tick() const {
    return world_->key_tick();
}

std::uint64_t StepPause::checksum() const {
    return world_->store.checksum(world_->options.content);
}

std::uint64_t StepPause::mark() const {
    return world_->store.mark();
}

std::span<const CueEvent> StepPause::cues() const {
    return world_->cues.emitted();
}

// Reactions run within the turn of the system that emits, so several systems may have run. Those whose fields can write
// the value are the suspects; if none can, all of them are.
std::vector<std::string_view> StepPause::suspects(std::string_view name) const {
    std::vector<std::string_view> ran{world_->systems[system_].type->name};
    std::vector<std::string_view> writers;
    for (const BoundSystem& other : world_->systems) {
        if (!world_->ran_in_this_turn(other))
            continue;
        if (other.type->name != ran.front())
            ran.emplace_back(other.type->name);
        if (std::find(other.writes.begin(), other.writes.end(), name) != other.writes.end())
            writers.emplace_back(other.type->name);
    }
    return writers.empty() ? ran : writers;
}

Result<World> create_observed(const Schedule& schedule, WorldOptions options, StepObserver& observer) {
    auto core = WorldCore::make(std::make_shared<const Schedule>(schedule), std::move(options));
    REPRISE_TRY(core);
    (*core)->store.set_recording(true); // So that the pauses can be rewound to.
    (*core)->initialize(&observer);
    return WorldCore::release(std::move(*core));
}

void step_observed(World& world, const TickInput& input, StepObserver& observer) {
    WorldCore::of(world).step(input, &observer);
}

void rewind_to_pause(World& world, std::uint64_t mark) {
    WorldCore::of(world).store.rewind(mark);
    abandon(world);
}

bool overlaps_systems(const World& world) {
    return WorldCore::of(world).overlaps_systems();
}

void always_use_threads(World& world) {
    WorldCore::of(world).dispatcher.fork_always();
}

} // namespace reprise::detail
