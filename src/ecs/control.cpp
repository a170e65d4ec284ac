#include "ecs/internal/control.hpp"

#include "ecs/world_core.hpp"

namespace reprise::detail {

void expect_not_stopped(const World& world) {
    static_cast<void>(WorldCore::of(world));
}

const Schedule& schedule_of(const World& world) {
    return *WorldCore::of(world).schedule;
}

void abandon(World& world) {
    WorldCore::of(world).abandon();
}

bool is_disposed(const World& world) {
    return WorldCore::of(world).is_disposed();
}

void confirm_cues_before(World& world, Tick tick) {
    WorldCore::of(world).cues.confirm_before(tick);
}

void cancel_unconfirmed_cues(World& world) {
    WorldCore::of(world).cues.cancel_unconfirmed();
}

void clear_scratches(const World& world) {
    WorldCore::of(world).clear_scratches();
}

} // namespace reprise::detail
