#include <numbers>

#include <reprise/ai/agent.hpp>
#include <reprise/core/math.hpp>
#include <reprise/space.hpp>

#include "gate/rules/gear.hpp"
#include "gate/rules/map.hpp"
#include "gate/rules/parts.hpp"
#include "gate/view/view.hpp"

namespace gate {
namespace {

constexpr float metre = Camera::pixels_per_metre;
constexpr Color shadow{0x000000, 0.3F};

Point on_screen(Vec2 direction) {
    return {to_float(direction.x), -to_float(direction.y)};
}

/// A fan of light from `source` to `rim`, which fades over `range`.
void draw_beam(SDL_Renderer* renderer, Point source, std::span<const Point> rim, Color light, float range) {
    const auto vertex = [&](Point at) {
        const auto channel = [&](unsigned shift) { return static_cast<Uint8>(light.rgb >> shift); };
        const auto opacity = static_cast<Uint8>(125 - 85 * (at - source).length() / range);
        return SDL_Vertex{{at.x, at.y}, {channel(16), channel(8), channel(0), opacity}, {}};
    };
    std::vector<SDL_Vertex> triangles;
    for (std::size_t index = 1; index < rim.size(); ++index)
        triangles.insert(triangles.end(), {vertex(source), vertex(rim[index - 1]), vertex(rim[index])});
    SDL_RenderGeometry(renderer, nullptr, triangles.data(), static_cast<int>(triangles.size()), nullptr, 0);
}

class Scene {
public:
    Scene(SDL_Renderer* renderer, const World& world, const Camera& camera)
        : renderer_(renderer), canvas_(renderer), world_(&world), camera_(camera), map_(world.setup<Settings>()),
          attempt_(world.resource<Attempt>()), near_(camera.area(wide_perception)) {
        world.each<Wall>([&](Entity, const Wall& wall) {
            if (space::overlaps(near_, wall.box))
                walls_.push_back(wall.box);
        });
        world.each<Body, Guard>([&](Entity guard, const Body& body, const Guard&) {
            if (space::contains(near_, body.position))
                guards_.push_back(guard);
        });
    }

    void draw(Vec2 aim) {
        draw_ground();
        for (const Entity guard : guards_)
            draw_cone(guard);
        draw_walls();
        world_->each<Pebble>(
            [&](Entity entity, const Pebble& pebble) { draw_pebble(pebble, world_->entities().clock(entity)); });
        if (attempt_.ghost)
            draw_person(body_of(attempt_.ghost), palette::text.faded(0.3F));
        for (const Entity guard : guards_)
            draw_guard(guard);
        draw_person(body_of(attempt_.intruder),
                    attempt_.possessed ? mix(palette::player, palette::night, 0.5F) : palette::player);
        if (attempt_.stage == Stage::sneaking)
            draw_aim(aim);
    }

private:
    [[nodiscard]] const Body& body_of(Entity entity) const { return *world_->find<Body>(entity); }
    [[nodiscard]] std::string_view state_of(Entity guard) const {
        return world_->find<fsm::Machine>(guard)->state(world_->content());
    }

    void fill(const space::Box& box, Color color) {
        const Point corner = camera_.project({box.min.x, box.max.y});
        canvas_.rectangle(corner, camera_.project({box.max.x, box.min.y}) - corner, color);
    }

    void ring(Point center, float radius, int dots, Color color) {
        for (int dot = 0; dot < dots; ++dot) {
            const float turn =
                static_cast<float>(dot) / static_cast<float>(dots) + static_cast<float>(world_->tick() % 600) / 600;
            canvas_.circle(center + support::heading(2 * std::numbers::pi_v<float> * turn) * radius, 2, color);
        }
    }

    void draw_ground() {
        canvas_.rectangle({}, screen, palette::night);
        const Vec2 size = map_.size();
        const space::Box shown = camera_.area(0);
        for (int y = std::max(shown.min.y.to_int() / 2, 0); 2 * y < min(shown.max.y, size.y); ++y) {
            for (int x = std::max(shown.min.x.to_int() / 2, 0); 2 * x < min(shown.max.x, size.x); ++x) {
                const space::Box tile{{2 * x, 2 * y}, {2 * x + 2, 2 * y + 2}};
                const Vec2 gate = Map::gate_of(tile.center());
                const bool is_road = abs(tile.center().x - gate.x) < Map::gate_width / 2;
                fill(tile, {(is_road ? 0x2a3040U : 0x1b2230U) + ((x + y) % 2 == 0 ? 0x030304U : 0)});
            }
        }
        fill(space::Box::around(map_.hatch(), {0.6_fx, 0.55_fx}), {0x55493c});
        fill(space::Box::around(map_.hatch(), {0.45_fx, 0.4_fx}), palette::night);
    }

    void draw_gate(Vec2 middle) {
        const Point west = camera_.project(middle - Vec2{Map::gate_width / 2, 0});
        const Point span{to_float(Map::gate_width) * metre, 0};
        const bool leads_out = middle.y == map_.size().y;
        const Color glow = leads_out ? palette::player : palette::lantern;
        canvas_.gradient(west, span + Point{0, 2.5F * metre}, glow.faded(0.4F), glow.faded(0));
        canvas_.gradient(west - Point{0, 2 * metre}, span + Point{0, 2 * metre}, glow.faded(0), glow.faded(0.4F));
        for (const int side : {-1, 1}) {
            const Vec2 post = middle + Vec2{side * (Map::gate_width / 2 + 0.6_fx), 0};
            fill(space::Box::around(post, {0.6_fx, 0.7_fx}), {0x8b93a8});
            canvas_.circle(camera_.project(post), 18, palette::lantern.faded(0.25F));
            canvas_.circle(camera_.project(post), 7, palette::lantern);
        }
        if (leads_out)
            canvas_.text(camera_.project(middle + Vec2{0, 1.6_fx}), "GATE", 3, palette::text, support::Align::center);
    }

    void draw_walls() {
        for (const space::Box& box : walls_)
            fill(box.moved({0.15_fx, -0.22_fx}), shadow);
        for (const space::Box& box : walls_) {
            const bool is_hedge = min(box.size().x, box.size().y) > Map::wall_thickness;
            fill(box, {is_hedge ? 0x2b5742U : 0x59627aU});
            if (is_hedge)
                fill({box.min + Vec2{0.12_fx, 0.3_fx}, box.max - Vec2{0.12_fx, 0.1_fx}}, {0x376d51});
        }
        const Vec2 first = Map::gate_of({max(near_.min.x, 0), max(near_.min.y, 0)});
        for (Fixed y = first.y; y <= min(near_.max.y, map_.size().y); y += Map::court_size.y)
            for (Fixed x = first.x; x <= min(near_.max.x, map_.size().x); x += Map::court_size.x)
                draw_gate({x, y});
    }

    /// What he can see, cut short by walls.
    void draw_cone(Entity guard) {
        constexpr int rays = 48;
        const Body& body = body_of(guard);
        const Fixed range = world_->find<Guard>(guard)->perception;
        std::vector<space::Box> blockers;
        std::copy_if(walls_.begin(), walls_.end(), std::back_inserter(blockers), [&](const space::Box& box) {
            return space::overlaps(space::Circle{body.position, range}, box);
        });
        std::array<Point, rays + 1> rim;
        const Fixed half_angle = acos(view_cosine);
        for (int index = 0; index <= rays; ++index) {
            space::Ray ray{body.position, rotate(body.facing, half_angle * (2 * index - rays) / rays), range};
            for (const space::Box& box : blockers)
                if (const auto hit = space::cast(ray, box))
                    ray.max_distance = hit->distance;
            rim[index] = camera_.project(ray.origin + ray.direction * ray.max_distance);
        }
        const std::string_view state = state_of(guard);
        const Color light = guard == attempt_.possessed ? palette::player
                            : state == "chase"          ? palette::alarm
                            : state == "patrol"         ? palette::lantern
                                                        : palette::faint;
        draw_beam(renderer_, camera_.project(body.position), rim, light, to_float(range) * metre);
    }

    void draw_person(const Body& body, Color color) {
        const Point at = camera_.project(body.position);
        const Point ahead = on_screen(body.facing);
        const Point side = Point{-ahead.y, ahead.x} * 7;
        canvas_.circle(at + Point{3, 4}, 14, shadow.faded(color.opacity));
        canvas_.capsule(at - side, 8, at + side, 8, mix(color, palette::night.faded(color.opacity), 0.3F));
        canvas_.polygon({at + ahead * 15, at + side, at - side}, color);
        canvas_.circle(at + ahead * 1.5F, 8, color);
    }

    void draw_guard(Entity entity) {
        const Body& body = body_of(entity);
        const Weapon weapon = world_->find<Guard>(entity)->weapon;
        const Point at = camera_.project(body.position);
        const Point ahead = on_screen(body.facing);
        const Point hand = at + Point{-ahead.y, ahead.x} * (weapon == Weapon::down ? 22 : 13);
        const float reach = weapon == Weapon::ready ? 30 : weapon == Weapon::carried ? 16 : 10;
        const Color steel = palette::text.faded(weapon == Weapon::down ? 0.3F : 0.9F);
        canvas_.line(hand + ahead * (reach - 32), hand + ahead * reach, 2.5F, steel);
        canvas_.capsule(hand + ahead * reach, 3, hand + ahead * (reach + 8), 0.5F, steel);
        draw_person(body, world_->find<ai::Agent>(entity)->tree() == hound_mind ? palette::hound : palette::sentry);

        if (entity == attempt_.possessed || entity == attempt_.aimed_at)
            ring(at, 24, entity == attempt_.possessed ? 36 : 12, palette::player);
        else if (state_of(entity) == "chase")
            canvas_.text(at - Point{0, 42}, "!", 3, palette::alarm, support::Align::center);
        else if (state_of(entity) == "idle")
            canvas_.text(at + Point{10, -30 - static_cast<float>(world_->tick() / 20 % 3) * 2}, "Z", 2, palette::faint);
    }

    void draw_pebble(const Pebble& pebble, Tick age) {
        const Color color = palette::text.faded(pebble.is_ghost ? 0.3F : 1);
        const float flown = std::min(static_cast<float>(age) / Pebble::flight, 1.0F);
        const Point at = mix(camera_.project(pebble.from), camera_.project(pebble.to), flown);
        canvas_.circle(at - Point{0, 70 * flown * (1 - flown)}, 3.5F, color);
        const float spread = static_cast<float>(age - Pebble::flight) / (Pebble::lifetime - Pebble::flight);
        if (spread > 0 && !pebble.is_ghost)
            ring(at, spread * to_float(wide_perception) * metre, 48, color.faded(1 - spread));
    }

    void draw_aim(Vec2 aim) {
        const Vec2 from = body_of(attempt_.intruder).position;
        const Fixed range = sling_of(*world_, attempt_.intruder).range;
        const Vec2 to = attempt_.possessed ? body_of(attempt_.possessed).position : from + clamp_length(aim, 1) * range;
        const int dots = (distance(from, to) * 2).to_int();
        for (int dot = 2; dot <= dots; ++dot)
            canvas_.circle(camera_.project(lerp(from, to, Fixed::ratio(dot, dots))), dot == dots ? 3.5F : 1.5F,
                           palette::player.faded(0.55F));
    }

    SDL_Renderer* renderer_;
    Canvas canvas_;
    const World* world_;
    Camera camera_;
    Map map_;
    Attempt attempt_;
    space::Box near_; ///< Nothing outside this box is visible.
    std::vector<space::Box> walls_;
    std::vector<Entity> guards_;
};

} // namespace

void draw_scene(SDL_Renderer* renderer, const World& world, const Camera& camera, Vec2 aim) {
    Scene(renderer, world, camera).draw(aim);
}

} // namespace gate
