#include "gate/rules/gear.hpp"

#include <reprise/core/math.hpp>
#include <reprise/script/library.hpp>

#include "gate/rules/commands.hpp"
#include "gate/rules/terrain.hpp"

namespace gate {
namespace {

struct Motion {
    Group<Entity, Write<Body>, AllOf<Intruder>> intruders;
    script::ReadScripts scripts;
    Terrain terrain;

    void run() {
        for (const auto [intruder, body] : intruders) {
            const Vec2 velocity = scripts.get(scripts.find(intruder, movement_graph), movement_velocity);
            body.position = terrain.outside_walls(body.position + velocity);
        }
    }
};
REPRISE_SYSTEM(Motion, intruders, scripts, terrain);

struct Shots {
    Read<Body> bodies;
    Read<Intruder> intruders;
    Entities entities;
    Sightlines sightlines;
    Terrain terrain;

    void react(const Shot& shot) {
        const Vec2 from = bodies[shot.by].position;
        // It drops short of a wall by enough for a guard to stand there.
        const Fixed reach = max(sightlines.clear_distance(from, shot.line) - 0.1_fx, 0);
        const Vec2 to = terrain.outside_walls(from + normalize(shot.line) * reach);
        entities.create(Pebble{from, to, intruders[shot.by].is_ghost});
    }
};
REPRISE_SYSTEM(Shots, bodies, intruders, entities, sightlines, terrain);

} // namespace

Sling sling_of(const World& world, Entity intruder) {
    const script::ReadScripts scripts(world);
    const script::Instance sling = scripts.find(intruder, sling_graph);
    return {.ammo = scripts.get(sling, sling_ammo),
            .capacity = scripts.get(sling, script::Variable<int>("Capacity")),
            .charge = scripts.get(sling, script::Variable<Fixed>("Charge")),
            .range = scripts.get(sling, script::Variable<Fixed>("Range"))};
}

void equip(const script::Scripts& scripts, Entity intruder) {
    scripts.stop_all(intruder);
    scripts.start(intruder, movement_graph);
    scripts.start(intruder, sling_graph);
}

Result<> add_gear(Content& content, const std::string& folder) {
    const script::Files files = script::Files::in_folder(folder);
    return script::Library()
        .messages<Shot>()
        .add_to(content)
        .and_then([&] { return script::Graph::add_to(content, files, movement_file); })
        .and_then([&](auto) { return script::Graph::add_to(content, files, sling_file); })
        .map([](auto) {});
}

void schedule_gear(Schedule& schedule) {
    schedule.add<script::System, Motion, Shots>();
}

} // namespace gate
