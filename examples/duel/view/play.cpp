#include "view/play.hpp"

#include "online/lobby.hpp"
#include "view/devices.hpp"
#include "view/figure.hpp"
#include "view/flourishes.hpp"
#include "view/hud.hpp"
#include "view/input_display.hpp"
#include "view/stage.hpp"
#include "view/training_panel.hpp"

namespace duel {
namespace {

std::string name_of(const harness::Match& match, int player, bool trains) {
    constexpr std::array sources{" bot", " keys", " pad", " trace", " online", ""};
    return "P" + std::to_string(player + 1) + (trains ? "" : sources[static_cast<std::size_t>(match.source(player))]);
}

void draw_help(Canvas& canvas, const harness::Match& match, bool trains) {
    const bool shares_keys = match.source(0) == harness::Source::keys && match.source(1) == harness::Source::keys;
    std::vector<std::string_view> lines{shares_keys
                                            ? "P1: WASD, UIO, JKL    P2: arrows, keypad 456 123 (or 890 ,./)"
                                            : "WASD move   UIO punch   JKL kick   U+J throw   F1 moves   Esc quit"};
    if (trains)
        lines = {"P pause   N step   Backspace reset   F5-F7 save   1-3 load   B boxes",
                 "Tab dummy   R record   T play back   X switch sides   F1 moves"};
    Point at{screen_middle, screen_size.y - 20 * static_cast<float>(lines.size()) - 4};
    for (const std::string_view line : lines) {
        canvas.text(at, line, 2, colors::paper.faded(0.55F), Align::center);
        at.y += 20;
    }
}

/// Straight from the command list, so that it is right under `--moves` too.
void draw_commands(Canvas& canvas, const input::CommandList& commands) {
    std::vector<std::array<std::string_view, 2>> rows{
        {"move", "WASD; hold back to block"}, {"LP MP HP", "U I O"}, {"LK MK HK", "J K L"}};
    for (const input::CommandSpec& entry : commands.source().commands)
        if (entry.name != entry.command &&
            std::none_of(rows.begin(), rows.end(), [&](auto& row) { return row[0] == entry.name; }))
            rows.push_back({entry.name, entry.command});
    canvas.rectangle({230, 100}, {500, 24 * static_cast<float>(rows.size()) + 22}, colors::ink.faded(0.9F));
    Point at{250, 116};
    for (const auto& [name, keys] : rows) {
        canvas.text(at, name, 2, colors::gold);
        canvas.text(at + Point{130, 0}, keys, 2, colors::paper);
        at.y += 24;
    }
}

/// All that is on the screen. It follows the world, and never changes it.
class Scene {
public:
    Scene(harness::Match& match, bool trains)
        : world_(&match.world()), figures_{Figure(*world_, 0), Figure(*world_, 1)},
          hud_({name_of(match, 0, trains), name_of(match, 1, trains)}) {}

    void update() {
        flourishes_.update(*world_);
        hud_.update(*world_);
        for (const int player : {0, 1}) {
            figures_[player].update(*world_);
            inputs_[player].update(*world_);
        }
    }

    void draw(Canvas& canvas) const {
        canvas.set_origin(flourishes_.shake());
        draw_stage(canvas);
        const int in_front = fighter_of(*world_, 1).move && !fighter_of(*world_, 0).move ? 1 : 0;
        figures_[1 - in_front].draw(canvas, *world_);
        figures_[in_front].draw(canvas, *world_);
        flourishes_.draw(canvas, *world_);
        canvas.set_origin({});
        for (const InputDisplay& inputs : inputs_)
            inputs.draw(canvas);
        hud_.draw(canvas, *world_);
    }

private:
    World* world_;
    std::array<Figure, 2> figures_;
    std::array<InputDisplay, 2> inputs_{InputDisplay(0), InputDisplay(1)};
    Flourishes flourishes_;
    Hud hud_;
};

} // namespace

Result<> play_match(support::Window& window, harness::Match& match, Training* training) {
    const World& world = match.world();
    Scene scene(match, training != nullptr);
    std::optional<TrainingPanel> panel;
    if (training != nullptr)
        panel.emplace(*training);
    bool shows_commands = false;

    const auto step = [&] {
        const Tick before = world.tick();
        const std::array pads{read_pad(window, match, 0), read_pad(window, match, 1)};
        shows_commands = shows_commands != window.pressed(SDL_SCANCODE_F1);
        if (panel)
            panel->read_keys(window);
        for (const int player : {0, 1})
            match.input().held<Controls>(player) = {pads[player]};
        Result<> stepped = training != nullptr ? training->step(pads[0], pads[1]) : match.step();
        if (world.tick() != before)
            scene.update();
        if (match.over())
            window.close();
        return stepped;
    };
    return window.run(step, [&](Canvas& canvas) {
        scene.draw(canvas);
        draw_connection(canvas, match);
        draw_help(canvas, match, panel.has_value());
        if (panel)
            panel->draw(canvas, world);
        if (shows_commands)
            draw_commands(canvas, *world.content().only<input::CommandList>());
    });
}

Result<> play_in_window(harness::Match& match, Training* training) {
    return support::Window::open("Duel", screen_size).and_then([&](const std::unique_ptr<support::Window>& window) {
        return play_match(*window, match, training);
    });
}

} // namespace duel
