#include "view/hud.hpp"

namespace duel {
namespace {

float health_share(const World& world, int player) {
    const Fighter& fighter = fighter_of(world, player);
    return static_cast<float>(fighter.health) / static_cast<float>(world.content()[fighter.character].health);
}

std::string banner_of(const World& world) {
    const Score& score = world.resource<Score>();
    std::string round = "Round " + std::to_string(score.round);
    if (score.phase == Phase::ready)
        return round;
    if (world.setup<Settings>().training)
        return "";
    if (world.tick() < 40) // The first round has no time to get ready.
        return round;
    if (score.phase == Phase::fighting)
        return score.elapsed < 30 || world.tick() < 70 ? "Fight!" : "";
    if (score.elapsed < 70)
        return fighter_of(world, 0).health == 0 || fighter_of(world, 1).health == 0 ? "K.O." : "Time";
    if (score.winner == nobody)
        return "Draw";
    return "P" + std::to_string(score.winner + 1) + (score.phase == Phase::match_over ? " wins the match" : " wins");
}

} // namespace

void Hud::update(const World& world) {
    for (const int player : {0, 1}) {
        const float drain = fighter_of(world, player).status == Status::reeling ? 0 : 0.004F;
        trails_[player] = std::max(trails_[player] - drain, health_share(world, player));
    }
}

void Hud::draw_player(Canvas& canvas, const World& world, int player) const {
    constexpr float inner = 52;
    constexpr float width = 400;
    const float side = player == 0 ? -1 : 1;
    const auto bar = [&](float share, float top, float height, Color color) {
        const float left = screen_middle + (player == 0 ? -inner - width * share : inner);
        canvas.rectangle({left, top}, {width * share, height}, color);
    };
    const float health = health_share(world, player);
    bar(1, 24, 26, colors::ink);
    bar(trails_[player], 24, 26, colors::red);
    bar(health, 24, 26, health > 0.25F ? colors::gold : Color{0xff9838});
    bar(health, 24, 9, colors::paper.faded(0.35F));
    canvas.outline({screen_middle + (player == 0 ? -inner - width : inner) - 2, 22}, {width + 4, 30}, colors::paper, 2);
    label(canvas, {screen_middle + side * (inner + width), 61}, names_[player], 2,
          mix(colors::players[player], colors::paper, 0.25F), player == 0 ? Align::left : Align::right);

    const Settings& settings = world.setup<Settings>();
    for (int round = 0; round < std::min(settings.rounds_to_win, 9) && !settings.training; ++round) {
        const Point center{screen_middle + side * (inner + 10 + 24 * static_cast<float>(round)), 68};
        canvas.circle(center, 9, colors::paper);
        canvas.circle(center, 7,
                      round < world.resource<Score>().rounds_won[player] ? colors::players[player] : colors::ink);
    }
}

void Hud::draw(Canvas& canvas, const World& world) const {
    draw_player(canvas, world, 0);
    draw_player(canvas, world, 1);
    const Settings& settings = world.setup<Settings>();
    const int seconds = world.resource<Score>().seconds_left;
    const bool is_timed = !settings.training && settings.round_seconds > 0;
    label(canvas, {screen_middle, 20}, is_timed ? std::to_string(seconds) : "--", 5,
          is_timed && seconds <= 10 ? colors::red : colors::paper, Align::center);
    label(canvas, {screen_middle, 170}, banner_of(world), 7, colors::paper, Align::center);
}

} // namespace duel
