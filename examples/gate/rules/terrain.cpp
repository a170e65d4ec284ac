#include "gate/rules/terrain.hpp"

#include <reprise/space/overlap.hpp>

#include "gate/rules/parts.hpp"

namespace gate {
namespace {

constexpr space::LayerMask wall_layer = 1;
constexpr space::LayerMask guard_layer = 2;

struct Survey {
    Scratch<space::Grid> grid;
    Scratch<std::vector<space::Grid::Id>> found;
    Group<Entity, Read<Wall>> walls;
    Group<Entity, Read<Body>, AllOf<Guard>> guards;

    void run() {
        found->reserve(64); // So that a crowd does not make a later tick allocate.
        grid->set_cell_size(8);
        for (const auto [entity, wall] : walls)
            grid->insert(entity.bits(), wall.box, {wall_layer});
        for (const auto [entity, body] : guards)
            grid->insert(entity.bits(), space::Circle{body.position, body_radius}, {guard_layer});
        grid->build();
    }
};
REPRISE_SYSTEM(Survey, grid, found, walls, guards);

} // namespace

std::span<const space::Grid::Id> Terrain::guards_in(const space::Circle& area) const {
    grid->query(area, *found, guard_layer);
    return *found;
}

Fixed Terrain::clear_distance(Vec2 from, Vec2 line) const {
    const space::Ray ray{from, line, length(line)};
    const auto hit = grid->cast(ray, wall_layer);
    return hit ? hit->distance : ray.max_distance;
}

Vec2 Terrain::outside_walls(Vec2 position) const {
    grid->query(space::Circle{position, body_radius}, *found, wall_layer);
    for (const space::Grid::Id id : *found)
        if (const auto push = space::push_out(space::Circle{position, body_radius}, walls[Entity::from_bits(id)].box))
            position += push->offset;
    return position;
}

void schedule_survey(Schedule& schedule) {
    schedule.add<Survey>();
}

} // namespace gate
