#include "scene.hpp"

#include <reprise/fsm/machine.hpp>

namespace brawl {
namespace {

using support::Align;
using support::Canvas;
using support::Color;
using support::Point;

constexpr int flash_ticks = 20;
constexpr float panel_height = 84;
constexpr Color paper{0xf2f0e8};
constexpr Color ink{0x12151f};
constexpr Color gold{0xffcf4d};
constexpr std::array<Color, seats> liveries{{{0x4db6ff}, {0xff6b5e}, {0x7ddc6a}, {0xc792ff}}};

struct Look {
    support::Beep beep;
    float radius;
};

/// In the order of `Happening`.
constexpr std::array<Look, 5> looks{{{{260, 520, 0.08F, 0.2F, 0.06F}, 10},
                                     {{700, 600, 0.04F, 0.3F, 0.08F}, 12},
                                     {{1400, 1300, 0.05F, 0, 0.08F}, 22},
                                     {{260, 110, 0.12F, 0.5F}, 40},
                                     {{320, 40, 0.7F, 0.5F}, 260}}};

/// A save can hold any number in an enumeration, hence the remainder.
const Look& look_of(const Effect& effect) {
    return looks[static_cast<std::size_t>(effect.what) % looks.size()];
}

float real(Fixed number) {
    return static_cast<float>(number.to_double());
}

/// Draws a circle or a capsule, which are all that the fighters are made of.
void draw_round(Canvas& canvas, const Camera& camera, const space::Shape& shape, Color color, float shrink = 0) {
    const float radius = std::clamp(real(shape.radius()) - shrink, 0.0F, 200.0F) * camera.zoom;
    canvas.capsule(camera(shape.points().front()), radius, camera(shape.points().back()), radius, color);
}

void draw_box(Canvas& canvas, const Camera& camera, const space::Box& box, Color color) {
    const Point corner = camera({box.min.x, box.max.y});
    canvas.rectangle(corner, camera({box.max.x, box.min.y}) - corner, color);
}

void draw_stage(Canvas& canvas, const Camera& camera, const World& world) {
    canvas.gradient({}, screen, {0x171c38}, {0x5b3f63});
    canvas.circle({screen.x * 0.8F, 120}, 54, paper.faded(0.1F));
    const space::Stage& stage = world.content()[island];
    for (const space::StageObject& object : stage.objects()) {
        std::vector<Point> corners;
        for (const Vec2 point : object.points)
            corners.push_back(camera(point));
        if (object.layer == "rock")
            canvas.polygon(corners, {0x1b2038});
        else if (object.layer == "shelves")
            canvas.polygon(corners, {0x8a7a66});
        else if (object.kind == space::StageObject::Kind::path)
            canvas.line(corners.front(), corners.back(), 1, paper.faded(0.2F));
    }
    for (const space::Surface& ground : stage.surfaces(1))
        canvas.line(camera(ground.from) + Point{0, 2}, camera(ground.to) + Point{0, 2}, 4,
                    ground.material.is_one_way() ? Color{0xd9c7a3} : Color{0x6fcf97});
    for (const auto [entity, lift] : world.group<space::Platform>())
        draw_box(canvas, camera, bounds(lift.shape.moved(lift.position)), gold);
}

void draw_fighter(Canvas& canvas, const Camera& camera, const Fighter& fighter, const space::Mover& mover,
                  bool faces_left, std::string_view state, bool shines) {
    Color livery = liveries[fighter.player];
    if (state == "helpless" || state == "dizzy")
        livery = mix(livery, ink, 0.45F);
    else if (shines)
        livery = mix(livery, paper, 0.6F);
    const float zoom = camera.zoom;
    const Fixed lean = clamp(mover.velocity.x, -6, 6);
    const auto at = [&](Fixed ahead, Fixed up) {
        return camera(mover.position + Vec2{(faces_left ? -ahead : ahead) + lean * up / 40, up});
    };
    if (state == "stunned")
        canvas.capsule(camera(mover.position + Vec2{0, 24} - clamp_length(mover.moved, 30) * 6), 1, at(0, 24), 9 * zoom,
                       paper.faded(0.25F));
    const Fixed stride = mover.ground ? sin(mover.position.x / 9) * lean : 3;
    for (const Fixed side : {-1, 1})
        canvas.line(at(side * 4, 14), at(side * (5 + stride), 3), 7 * zoom, mix(livery, ink, 0.3F));
    canvas.capsule(at(0, 20), 10 * zoom, at(0, 33), 11 * zoom, livery);
    if (state == "hanging")
        canvas.line(at(4, 26), at(13, 39), 6 * zoom, livery);
    for (const Fixed ahead : {1, 7})
        canvas.ellipse(at(ahead, 34), Point{1.7F, state == "stunned" ? 1 : 3.2F} * zoom, ink);

    // The name stays on the screen, and so shows where a fighter has flown.
    const Point head = at(0, fighter_height) - Point{0, 20};
    canvas.text({std::clamp(head.x, 16.0F, screen.x - 16), std::clamp(head.y, 6.0F, screen.y - panel_height - 20)},
                "P" + std::to_string(fighter.player + 1), 2, liveries[fighter.player], Align::center);
}

void draw_fighters(Canvas& canvas, const Camera& camera, const World& world) {
    for (const auto [entity, fighter, mover, pose, machine] :
         world.group<Fighter, space::Mover, space::Pose, fsm::Machine>()) {
        const bool blinks = world.find<Charging>(entity) != nullptr || fighter.safe_ticks > 0;
        if (const std::string_view state = machine.state(world.content()); state != "out")
            draw_fighter(canvas, camera, fighter, mover, pose.mirrored, state, blinks && world.tick() % 8 < 4);
    }
}

/// An attack and a shield are drawn as exactly the shapes that collide.
void draw_attacks_and_shields(Canvas& canvas, const Camera& camera, const World& world) {
    const auto livery_of_parent = [&](Entity entity) {
        const auto* fighter = world.find<Fighter>(world.entities().parent(entity));
        return fighter != nullptr ? liveries[fighter->player] : Color{0, 0};
    };
    for (const auto [entity, hurt] : world.group<space::HurtShape>())
        if (const std::optional<space::Shape> shape = placed(world, entity, hurt))
            draw_round(canvas, camera, *shape, livery_of_parent(entity).faded(0.45F));
    for (const auto [entity, hit] : world.group<space::HitShape>()) {
        if (const std::optional<space::Shape> shape = placed(world, entity, hit)) {
            draw_round(canvas, camera, *shape, livery_of_parent(entity).faded(0.6F));
            draw_round(canvas, camera, *shape, paper, 4);
        }
    }
}

void draw_panel(Canvas& canvas, const World& world) {
    const float top = screen.y - panel_height;
    canvas.rectangle({0, top}, {screen.x, panel_height}, ink.faded(0.85F));
    for (const auto [entity, fighter] : world.group<Fighter>()) {
        const float x = screen.x * (static_cast<float>(fighter.player) + 0.5F) / static_cast<float>(world.players());
        const Color heat = mix(paper, {0xff4030}, std::min(static_cast<float>(fighter.percent) / 150, 1.0F));
        canvas.text({x - 84, top + 12}, "P" + std::to_string(fighter.player + 1), 3, liveries[fighter.player]);
        canvas.text({x - 24, top + 12}, fighter.stocks > 0 ? std::to_string(fighter.percent) + "%" : "out", 5,
                    fighter.stocks > 0 ? heat : paper.faded(0.3F));
        for (int stock = 0; stock < fighter.stocks; ++stock)
            canvas.circle({x - 80 + static_cast<float>(stock % 5) * 12, top + (stock < 5 ? 43.0F : 54.0F)}, 4.5F,
                          liveries[fighter.player]);
    }
    canvas.text({screen.x / 2, screen.y - 20}, "WASD move  Shift walk  Space jump  F attack  G recover  H shield", 2,
                paper.faded(0.45F), Align::center);
    if (const auto& outcome = world.resource<Outcome>(); outcome.over)
        canvas.text({screen.x / 2, 70},
                    outcome.draw ? "draw" : "player " + std::to_string(outcome.winner + 1) + " wins", 8,
                    outcome.draw ? paper : liveries[outcome.winner], Align::center);
}

/// The view that holds the stage and all fighters within its bounds.
Camera framing(const World& world) {
    const space::Stage& stage = world.content()[island];
    space::Box seen = stage.bounds();
    for (const auto [entity, fighter, mover] : world.group<Fighter, space::Mover>()) {
        const Vec2 at = nearest_point(stage["bounds"].bounds(), mover.position);
        if (fighter.stocks > 0)
            seen = {{min(seen.min.x, at.x), min(seen.min.y, at.y)},
                    {max(seen.max.x, at.x), max(seen.max.y, at.y + fighter_height)}};
    }
    return {{real(seen.center().x), real(seen.center().y) + 40},
            std::min(screen.x / (real(seen.size().x) + 140), (screen.y - panel_height) / (real(seen.size().y) + 150))};
}

} // namespace

Point Camera::operator()(Vec2 place) const {
    return Point{screen.x, screen.y - panel_height} * 0.5F +
           Point{real(place.x) - center.x, center.y - real(place.y)} * zoom;
}

void Scene::update(World& world) {
    const Camera goal = framing(world);
    const float share = camera_.zoom > 0 ? 0.06F : 1;
    camera_ = {mix(camera_.center, goal.center, share), camera_.zoom + (goal.zoom - camera_.zoom) * share};

    std::erase_if(flashes_, [](const Flash& flash) { return flash.age >= flash_ticks; });
    for (Flash& flash : flashes_)
        ++flash.age;
    for (const CueEvent& event : world.poll_cues()) {
        if (const auto* effect = event.as<Effect>(); effect != nullptr && event.state == CueState::predicted) {
            speaker_.play(look_of(*effect).beep);
            flashes_.push_back({event.key, *effect});
        } else if (event.state == CueState::cancelled) {
            std::erase_if(flashes_, [&](const Flash& flash) { return flash.key == event.key; });
        }
    }
}

void Scene::draw(Canvas& canvas, const World& world) const {
    draw_stage(canvas, camera_, world);
    draw_fighters(canvas, camera_, world);
    draw_attacks_and_shields(canvas, camera_, world);
    for (const Flash& flash : flashes_) {
        const float done = static_cast<float>(flash.age) / flash_ticks;
        const float reach = look_of(flash.effect).radius * (0.5F + done / 2) * camera_.zoom;
        const Color color = flash.effect.what == Happening::hit ? gold : liveries[flash.effect.player];
        const Point at = camera_(flash.effect.where);
        for (int ray = 0; ray < 8; ++ray) {
            const Point way = support::heading(static_cast<float>(ray) * 0.785F + 0.3F) * reach;
            canvas.capsule(at + way * (0.2F + 0.8F * done), reach / 12, at + way, 0.5F, color.faded(1 - done));
        }
    }
    draw_panel(canvas, world);
}

} // namespace brawl
