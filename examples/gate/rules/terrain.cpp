#include "gate/rules/terrain.hpp"

#include <reprise/space/overlap.hpp>

#include "gate/rules/parts.hpp"

namespace gate {
namespace {

/// The walls never move, so the grid sorts them only once.
struct Survey {
    Scratch<space::Grid> grid;
    Scratch<std::vector<space::Grid::Id>> found;
    Group<Entity, Read<Wall>> walls;

    void run() {
        found->reserve(8); // So that a corner does not make a later tick allocate.
        grid->set_cell_size(8);
        for (const auto [entity, wall] : walls)
            grid->insert(entity.bits(), wall.box);
        grid->build();
    }
};
REPRISE_SYSTEM(Survey, grid, found, walls);

} // namespace

Fixed Sightlines::clear_distance(Vec2 from, Vec2 line) const {
    const space::Ray ray{from, line, length(line)};
    const auto hit = grid->cast(ray);
    return hit ? hit->distance : ray.max_distance;
}

Vec2 Terrain::outside_walls(Vec2 position) const {
    grid->query(space::Circle{position, body_radius}, *found);
    for (const space::Grid::Id id : *found)
        if (const auto push = space::push_out(space::Circle{position, body_radius}, walls[Entity::from_bits(id)].box))
            position += push->offset;
    return position;
}

void schedule_survey(Schedule& schedule) {
    schedule.add<Survey>();
}

} // namespace gate
