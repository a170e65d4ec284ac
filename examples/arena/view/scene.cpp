#include "scene.hpp"

#include <reprise/fsm/machine.hpp>

#include "../rules/map.hpp"

namespace arena {
namespace {

using support::Align;
using support::Canvas;
using support::Color;
using support::Point;

constexpr float pixels_per_metre = 30;
constexpr int flash_ticks = 18;
constexpr Color paper{0xf2f0e8};
constexpr Color ink{0x12151f};
constexpr std::array<Color, seats> liveries{{{0x4db6ff}, {0xff6b5e}, {0x7ddc6a}, {0xc792ff}}};
constexpr Color gold{0xffcf4d};
constexpr Color ice{0x8ff0f0};

struct Look {
    support::Beep beep;
    Color color;
    float radius;
};

/// In the order of `Happening`.
constexpr std::array<Look, 6> looks{{{{880, 420, 0.05F, 0.2F, 0.07F}, paper, 7},
                                     {{200, 520, 0.12F, 0.7F, 0.1F}, paper, 24},
                                     {{1400, 1300, 0.05F, 0, 0.08F}, ice, 28},
                                     {{260, 120, 0.1F, 0.5F}, gold, 30},
                                     {{320, 50, 0.5F, 0.4F}, {0xff8a4d}, 64},
                                     {{520, 1560, 0.2F}, gold, 40}}};

const Look& look_of(const Effect& effect) {
    return looks[static_cast<std::size_t>(effect.what)];
}

float pixels(Fixed metres) {
    return static_cast<float>(metres.to_double()) * pixels_per_metre;
}

void draw_floor(Canvas& canvas) {
    const auto fill = [&](const space::Box& box, Color color) {
        canvas.rectangle(project({box.min.x, box.max.y}), {pixels(box.size().x), pixels(box.size().y)}, color);
    };
    fill(space::Box::around({}, half_floor), {0x1d2333});
    for (const space::Box& wall : walls)
        fill(wall, {0x3b4563});
    for (const Vec2 pad : pads)
        canvas.circle(project(pad), pixels(0.8_fx), {0x272f45});
    for (int player = 0; player < seats; ++player)
        canvas.circle(project(corners[player]), pixels(1), liveries[player].faded(0.1F));
}

void draw_pickup(Canvas& canvas, const Pickup& pickup, int age) {
    const float size = std::min(static_cast<float>(age) / 12, 1.0F);
    const Point at = project(pickup.position);
    const bool is_rapid = pickup.gift == Gift::rapid_fire;
    const bool is_shield = pickup.gift == Gift::shield;
    canvas.circle(at, pixels(pickup_radius) * size, is_rapid ? gold : is_shield ? ice : paper);
    canvas.text(at + Point{1, -7} * size, is_rapid ? "R" : is_shield ? "S" : "+", 2 * size, ink, Align::center);
}

void draw_fighters(Canvas& canvas, const World& world) {
    const float radius = pixels(fighter_radius);
    for (const auto [entity, fighter, body, machine] : world.group<Fighter, Body, fsm::Machine>()) {
        if (fighter.health == 0)
            continue;
        const Point at = project(body.position);
        const Color livery = liveries[fighter.player];
        if (machine.in("dashing", world.content()))
            canvas.capsule(project(body.position - body.velocity * 4), 3, at, radius, livery.faded(0.35F));
        if (world.find<Shielded>(entity) != nullptr)
            canvas.circle(at, radius + 8, ice.faded(0.3F));
        canvas.line(at, project(body.position + fighter.aim), 8, world.find<Rapid>(entity) != nullptr ? gold : paper);
        canvas.circle(at, radius, livery);
        canvas.text(at + Point{1, -7}, std::to_string(fighter.player + 1), 2, ink, Align::center);
        for (int pip = 0; pip < full_health; ++pip)
            canvas.rectangle(at + Point{static_cast<float>(pip) * 12 - 17, -radius - 15}, {10, 4},
                             paper.faded(pip < fighter.health ? 1 : 0.2F));
    }
}

void draw_scores(Canvas& canvas, const World& world) {
    canvas.rectangle({}, {screen.x, 44}, ink);
    const std::string goal = "/" + std::to_string(world.setup<Rules>().knockouts);
    for (const auto [entity, fighter] : world.group<Fighter>())
        canvas.text({screen.x * (static_cast<float>(fighter.player) + 0.5F) / seats, 12},
                    "P" + std::to_string(fighter.player + 1) + "  " + std::to_string(fighter.score) + goal, 3,
                    liveries[fighter.player], Align::center);
    canvas.rectangle({0, screen.y - 30}, {screen.x, 30}, ink);
    canvas.text({screen.x / 2, screen.y - 22}, "WASD move   mouse aim   click or Space fire   Shift dash   Esc quit", 2,
                paper.faded(0.55F), Align::center);
    if (const auto& outcome = world.resource<Outcome>(); outcome.won) {
        canvas.rectangle({0, 280}, {screen.x, 100}, ink.faded(0.85F));
        canvas.text({screen.x / 2, 306}, "player " + std::to_string(outcome.winner + 1) + " wins", 7,
                    liveries[outcome.winner], Align::center);
    }
}

} // namespace

Point project(Vec2 place) {
    return {screen.x / 2 + pixels(place.x), screen.y / 2 + 7 - pixels(place.y)};
}

void Scene::update(World& world) {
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

    for (Token& token : tokens_)
        ++token.age;
    for (const ViewEvent& event : world.poll_views()) {
        const auto is_named = [&](const Token& token) { return token.key == event.key; };
        if (event.change == ViewEvent::Change::appeared)
            tokens_.push_back({event.key, event.entity});
        else if (event.change == ViewEvent::Change::vanished)
            std::erase_if(tokens_, is_named);
        else if (const auto token = std::find_if(tokens_.begin(), tokens_.end(), is_named); token != tokens_.end())
            token->entity = event.entity;
    }
}

void Scene::draw(Canvas& canvas, const World& world) const {
    draw_floor(canvas);
    for (const Token& token : tokens_)
        if (const auto* pickup = world.find<Pickup>(token.entity))
            draw_pickup(canvas, *pickup, token.age);
    for (const auto [entity, bolt, body] : world.group<Bolt, Body>())
        canvas.capsule(project(body.position - body.velocity), 1, project(body.position), pixels(bolt_radius),
                       liveries[bolt.player]);
    draw_fighters(canvas, world);
    for (const Flash& flash : flashes_) {
        const float done = static_cast<float>(flash.age) / flash_ticks;
        const Look& look = look_of(flash.effect);
        canvas.circle(project(flash.effect.where), look.radius * (0.4F + 0.6F * done),
                      look.color.faded((1 - done) / 2));
    }
    draw_scores(canvas, world);
}

} // namespace arena
