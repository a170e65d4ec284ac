#include <algorithm>

#include "gate/rules/gear.hpp"
#include "gate/rules/map.hpp"
#include "gate/view/view.hpp"

namespace gate {
namespace {

using support::Align;

constexpr float bar_height = 36;

void draw_banner(Canvas& canvas, float top, std::string_view title, std::string_view line, Color color) {
    canvas.rectangle({0, top}, {screen.x, 136}, palette::night.faded(0.8F));
    canvas.text({screen.x / 2, top + 22}, title, 8, color, Align::center);
    canvas.text({screen.x / 2, top + 100}, line, 2, palette::text, Align::center);
}

/// An arrow at the top, while the next gate is out of sight.
void point_to_gate(Canvas& canvas, const World& world, const Camera& camera) {
    const Vec2 place = player_body(world).position;
    const Point gate = camera.project(Map::gate_of(place));
    if (gate.y > 0 || world.resource<Attempt>().stage != Stage::sneaking)
        return;
    const Point tip{std::clamp(gate.x, 80.0F, screen.x - 80), bar_height + 8};
    canvas.rectangle(tip - Point{66, 8}, {132, 48}, palette::night.faded(0.9F));
    canvas.polygon({tip, tip + Point{10, 12}, tip + Point{-10, 12}}, palette::player);
    canvas.text(tip + Point{0, 18}, "GATE " + std::to_string(distance(place, Map::gate_of(place)).to_int()) + " M", 2,
                palette::player, Align::center);
}

void draw_legend(Canvas& canvas) {
    float x = screen.x / 2 - 190;
    for (const auto& [name, color] :
         {std::pair{"TREE", palette::sentry}, {"UTILITY", palette::hound}, {"GHOST", palette::text.faded(0.4F)}}) {
        canvas.circle({x, bar_height / 2}, 6, color);
        canvas.text({x + 14, 11}, name, 2, palette::faint);
        x += 12 * static_cast<float>(std::string_view(name).size()) + 60;
    }
}

/// The pebbles that are left, over a bar for the charge.
void draw_sling(Canvas& canvas, const Sling& sling) {
    const Point corner{16, screen.y - bar_height - 68};
    const float width = 128 + 20 * static_cast<float>(sling.capacity);
    canvas.rectangle(corner, {width + 24, 56}, palette::night.faded(0.9F));
    canvas.text(corner + Point{12, 12}, sling.ammo > 0 ? "SLING" : "RELOADING", 2,
                sling.ammo > 0 ? palette::text : palette::alarm);
    for (int pebble = 0; pebble < sling.capacity; ++pebble)
        canvas.circle(corner + Point{154 + 20 * static_cast<float>(pebble), 19}, 6,
                      palette::text.faded(pebble < sling.ammo ? 1 : 0.2F));
    canvas.rectangle(corner + Point{12, 36}, {width, 8}, palette::text.faded(0.2F));
    canvas.rectangle(corner + Point{12, 36}, {width * to_float(sling.charge), 8}, palette::lantern);
}

} // namespace

void draw_hud(Canvas& canvas, const World& world, const Camera& camera, bool has_gamepad) {
    const auto& attempt = world.resource<Attempt>();
    const auto& score = world.resource<Score>();
    for (const float top : {0.0F, screen.y - bar_height})
        canvas.rectangle({0, top}, {screen.x, bar_height}, palette::night.faded(0.9F));
    if (attempt.stage == Stage::opening)
        return draw_banner(canvas, 130, "GATE", "SNEAK NORTH PAST THE GUARDS. HEDGES HIDE YOU.", palette::player);

    canvas.text({16, 11}, "THROUGH " + std::to_string(score.through) + "   CAUGHT " + std::to_string(score.caught), 2,
                palette::text);
    const char* status = attempt.possessed ? "POSSESSING" : attempt.chasers > 0 ? "ALARM" : "UNSEEN";
    canvas.text({screen.x - 16, 11}, status, 2,
                attempt.chasers > 0 && !attempt.possessed ? palette::alarm : palette::player, Align::right);
    draw_legend(canvas);
    draw_sling(canvas, sling_of(world, attempt.intruder));
    point_to_gate(canvas, world, camera);
    canvas.text({screen.x / 2, screen.y - 25},
                has_gamepad ? "STICKS: MOVE AND AIM    A: LEAP    RB: SLING, HOLD TO CHARGE    LB: POSSESS OR RETURN"
                            : "WASD: MOVE   Q: LEAP   MOUSE: AIM   CLICK: SLING, HOLD TO CHARGE   E: POSSESS OR RETURN",
                2, palette::faint, Align::center);

    if (attempt.stage == Stage::caught)
        draw_banner(canvas, 130, "CAUGHT", "YOUR GHOST WILL SHOW WHERE IT WENT WRONG.", palette::alarm);
    if (attempt.stage == Stage::through)
        draw_banner(canvas, 300, "THROUGH THE GATE", "NOW BEAT YOUR GHOST.", palette::player);
}

} // namespace gate
