#include "gate/rules/map.hpp"
#include "gate/view/view.hpp"
#include "support/speaker.hpp"

#include <reprise/core/math.hpp>

namespace gate {
namespace {

/// In the order of `Sound`.
constexpr std::array<support::Beep, 5> beeps{
    {{900, 500, 0.06F, 0.6F}, {520, 880, 0.25F}, {300, 1200, 0.2F}, {330, 70, 0.7F, 0.2F}, {520, 1560, 0.6F}}};

/// The player and a little of what lies ahead, but not much of what lies beyond the walls.
Vec2 place_to_watch(const World& world) {
    const Vec2 size = Map(world.setup<Settings>()).size();
    const Vec2 half = Camera{}.area(-2).max;
    const Vec2 wanted = player_body(world).position + Vec2{0, 2};
    return {clamp(wanted.x, half.x, size.x - half.x), clamp(wanted.y, half.y, size.y - half.y + 2)};
}

} // namespace

Result<> play(harness::Match& match) {
    const auto opened = support::Window::open("Gate", screen);
    if (!opened)
        return fail(opened.error());
    support::Window& window = **opened;
    support::Speaker speaker;
    World& world = match.world();
    Camera camera{place_to_watch(world)};
    Held& held = match.input().held<Held>(0);
    const bool has_gamepad = match.source(0) == harness::Source::pad;

    const auto step = [&]() -> Result<> {
        if (match.over())
            window.close();
        held = has_gamepad ? read_gamepad(window) : read_keys(window, camera.project(player_body(world).position));
        Result<> stepped = match.step();
        for (const CueEvent& cue : world.poll_cues())
            if (const Play* sound = cue.as<Play>(); sound != nullptr && cue.state == CueState::predicted)
                speaker.play(beeps[static_cast<std::size_t>(sound->sound)]);
        camera.center = lerp(camera.center, place_to_watch(world), 0.1_fx);
        return stepped;
    };
    return window.run(step, [&](Canvas& canvas) {
        draw_scene(window.renderer(), world, camera, held.aim);
        draw_hud(canvas, world, camera, has_gamepad);
    });
}

} // namespace gate
