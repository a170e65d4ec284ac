#include <reprise/core/math.hpp>
#include <reprise/nav/seeker.hpp>

#include "gate/view/view.hpp"

namespace gate {

std::vector<harness::DebugShape> debug_shapes(const World& world) {
    using harness::DebugShape;
    std::vector<DebugShape> shapes;
    const auto add_person = [&](Entity entity, const Body& body, const char* name, Color color) {
        shapes.push_back({space::Circle{body.position, body_radius}, "people", color.rgb, entity});
        shapes.push_back({DebugShape::Label{body.position + Vec2{0, body_radius}, name}, "names", color.rgb, entity});
    };
    // The debugger's view opens on the first shape.
    world.each<Body, Intruder>([&](Entity entity, const Body& body, const Intruder& intruder) {
        add_person(entity, body, intruder.is_ghost ? "Ghost" : "Intruder",
                   intruder.is_ghost ? palette::faint : palette::player);
    });
    const Fixed view_sine = sqrt(1 - view_cosine * view_cosine);
    world.each<Body, Guard>([&](Entity entity, const Body& body, const Guard& guard) {
        const bool is_alarmed = guard.weapon == Weapon::ready;
        add_person(entity, body, "Guard", is_alarmed ? palette::alarm : palette::sentry);
        const Vec2 ahead = body.position + body.facing * (guard.perception * view_cosine);
        const Vec2 aside = Vec2{-body.facing.y, body.facing.x} * (guard.perception * view_sine);
        for (const Vec2 edge : {ahead + aside, ahead - aside})
            shapes.push_back({DebugShape::Line{body.position, edge}, "sight", palette::lantern.rgb, entity});
    });
    world.each<Body, nav::Seeker>([&](Entity entity, const Body& body, const nav::Seeker& seeker) {
        Vec2 from = body.position;
        for (const nav::Waypoint& waypoint : seeker.path()) {
            shapes.push_back({DebugShape::Line{from, waypoint.position}, "paths", palette::alarm.rgb, entity});
            from = waypoint.position;
        }
    });
    world.each<Wall>([&](Entity entity, const Wall& wall) {
        shapes.push_back({wall.box, "walls", palette::faint.rgb, entity});
    });
    world.each<Pebble>([&](Entity entity, const Pebble& pebble) {
        shapes.push_back({DebugShape::Line{pebble.from, pebble.to}, "pebbles", palette::text.rgb, entity});
    });
    return shapes;
}

} // namespace gate
