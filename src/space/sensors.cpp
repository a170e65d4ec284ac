#include <reprise/space/sensors.hpp>

#include <algorithm>
#include <tuple>

#include <reprise/space/overlap.hpp>

#include "space/stage_index.hpp"

namespace reprise::space {
namespace stages {
namespace {

bool is_earlier_visit(const SensorEntered& a, const SensorEntered& b) {
    return std::tie(a.sensor, a.visitor) < std::tie(b.sensor, b.visitor);
}

const SensorEntered* find_visit(std::span<const SensorEntered> visits, const SensorEntered& visit) {
    const auto place = std::lower_bound(visits.begin(), visits.end(), visit, is_earlier_visit);
    return place != visits.end() && !is_earlier_visit(visit, *place) ? &*place : nullptr;
}

Box trail_of(const Shape& shape, Vec2 moved) {
    return widened(merged(bounds(shape), bounds(shape).moved(-moved)), hair);
}

/// Whether `visitor` is in `area`, or came from outside and passed through it.
bool is_visiting(const Shape& visitor, Vec2 moved, const Shape& area) {
    if (overlaps(visitor, area))
        return true;
    const Shape start = visitor.moved(-moved);
    return moved != Vec2{} && !overlaps(start, area) && sweep(start, moved, area);
}

} // namespace
} // namespace stages

Shape placed_shape(const Sensor& sensor, const Mover* mover, const Platform* platform) {
    const Vec2 base = mover != nullptr ? mover->position : platform != nullptr ? platform->position : Vec2{};
    return sensor.shape.moved(base + sensor.position);
}

std::span<const SensorEntered> SensorVisits::of(Entity sensor) const {
    return {
        std::partition_point(visits.begin(), visits.end(), [&](const auto& visit) { return visit.sensor < sensor; }),
        std::partition_point(visits.begin(), visits.end(), [&](const auto& visit) { return visit.sensor <= sensor; })};
}

void SensorSystem::Workspace::clear() {
    visitors.clear();
    before.clear();
    after.clear();
}

void SensorSystem::run() {
    Workspace& work = *workspace;
    work.before.assign(current.read().visits.begin(), current.read().visits.end());
    work.grid.clear();
    const auto add_visitor = [&](Entity entity, const Shape& shape, Vec2 moved, Layers layers) {
        if (!detail::is_sound(shape))
            return;
        work.grid.insert(work.visitors.size(), stages::trail_of(shape, moved), layers);
        work.visitors.push_back({entity, shape, moved});
    };
    const auto motion_of = [](const Mover* mover, const Platform* platform) {
        return mover != nullptr ? mover->moved : platform != nullptr ? platform->moved : Vec2{};
    };
    for (const auto [entity, mover] : movers)
        add_visitor(entity, mover.shape(), mover.moved, mover.layers);
    for (const auto [entity, sensor, mover, platform] : sensors)
        if (sensor.layers.belongs_to != 0)
            add_visitor(entity, placed_shape(sensor, mover, platform), motion_of(mover, platform), sensor.layers);
    work.grid.build();

    for (const auto [entity, sensor, mover, platform] : sensors) {
        const Shape area = placed_shape(sensor, mover, platform);
        if (!detail::is_sound(area))
            continue;
        const Vec2 moved = motion_of(mover, platform);
        work.grid.query(stages::trail_of(area, moved), work.found, sensor.layers.collides_with);
        for (const Grid::Id at : work.found) {
            const Workspace::Visitor& visitor = work.visitors[static_cast<std::size_t>(at)];
            if (visitor.entity != entity && stages::is_visiting(visitor.shape, visitor.moved - moved, area))
                work.after.push_back({entity, visitor.entity, sensor.tags});
        }
    }
    std::sort(work.after.begin(), work.after.end(), stages::is_earlier_visit);
    work.after.erase(std::unique(work.after.begin(), work.after.end()), work.after.end());
    for (SensorEntered& visit : work.after)
        if (const SensorEntered* known = stages::find_visit(work.before, visit))
            visit = *known;
    if (work.after == work.before)
        return;

    current->visits.assign(work.after);
    for (const SensorEntered& visit : work.before)
        if (stages::find_visit(work.after, visit) == nullptr)
            exited.emit({visit.sensor, visit.visitor, visit.tags});
    for (const SensorEntered& visit : work.after)
        if (stages::find_visit(work.before, visit) == nullptr)
            entered.emit(visit);
}

} // namespace reprise::space
