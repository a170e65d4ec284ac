#include "gate/rules/routes.hpp"

#include <array>

#include "gate/rules/map.hpp"
#include "gate/rules/parts.hpp"

namespace gate {
namespace {

constexpr Fixed tile_size = 2 * body_radius;
/// A court's map reaches this far into its neighbours to the east and west, where no hedge stands.
constexpr Fixed overlap = 2 * tile_size;
/// A hedge and a guard's radius. Nothing nearer can be behind a hedge, so a player who leads a guard keeps control.
constexpr Fixed nearest_hidden = 1.2_fx + body_radius;

constexpr std::array<std::string_view, Map::plans> map_names{
    "court a", "court b", "court c", "court d", "court e", "court f", "court g", "court h",
    "court i", "court j", "court k", "court l", "court m", "court n", "court o", "court p"};

} // namespace

void add_court_maps(Content& content) {
    const int columns = ceil((Map::court_size.x + 2 * overlap) / tile_size).to_int();
    const int rows = ((Map::court_size.y - Map::wall_thickness) / tile_size).to_int();
    for (int plan = 0; plan < Map::plans; ++plan) {
        nav::Tiles tiles = must(nav::Tiles::make(columns, rows, tile_size, {-overlap, Map::wall_thickness / 2}));
        for (const space::Box& hedge : Map::hedges(plan))
            tiles.fill(hedge, nav::Tiles::wall);
        must(nav::Map::add_to(content, map_names[plan], tiles, {.radius = body_radius}));
    }
}

void Routes::plan(nav::Seeker& seeker, Vec2 from, Vec2 to) const {
    if (distance(from, to) < nearest_hidden || sightlines.is_clear(from, to))
        return seeker.stop();
    const Vec2 corner = Map::corner_of(from);
    if (!seeker.map() || seeker.offset() != corner)
        seeker = nav::Seeker(Ref<nav::Map>(map_names[Map::plan_at(corner, *planting)]), corner);
    const space::Box court{{-tile_size, 0}, Map::court_size + Vec2{tile_size, 0}};
    seeker.go_to(space::nearest_point(court.moved(corner), to));
}

} // namespace gate
