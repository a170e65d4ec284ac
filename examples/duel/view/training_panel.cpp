#include "view/training_panel.hpp"

#include "view/stage.hpp"

namespace duel {

void TrainingPanel::read_keys(const support::Window& window) {
    Training& training = *training_;
    const auto toggle = [&](Dummy dummy) { training.set_dummy(training.dummy() == dummy ? Dummy::stands : dummy); };
    notice_ticks_ = std::max(notice_ticks_ - 1, 0);
    if (window.pressed(SDL_SCANCODE_P))
        training.toggle_pause();
    if (window.pressed(SDL_SCANCODE_N))
        training.step_once();
    if (window.pressed(SDL_SCANCODE_B))
        shows_boxes_ = !shows_boxes_;
    if (window.pressed(SDL_SCANCODE_X))
        training.switch_sides();
    if (window.pressed(SDL_SCANCODE_R))
        toggle(Dummy::recording);
    if (window.pressed(SDL_SCANCODE_T))
        toggle(Dummy::playing);
    if (window.pressed(SDL_SCANCODE_TAB))
        training.set_dummy(training.dummy() < Dummy::free ? static_cast<Dummy>(static_cast<int>(training.dummy()) + 1)
                                                          : Dummy::stands);
    if (window.pressed(SDL_SCANCODE_BACKSPACE))
        tell(training.reset(), "reset");

    for (std::size_t slot = 0; slot < Training::slots; ++slot) {
        const std::string name = "slot " + std::to_string(slot + 1);
        if (window.pressed(static_cast<SDL_Scancode>(SDL_SCANCODE_F5 + slot))) {
            training.save(slot);
            tell({}, "saved " + name);
        }
        if (window.pressed(static_cast<SDL_Scancode>(SDL_SCANCODE_1 + slot)))
            tell(training.load(slot), "loaded " + name);
    }
}

void TrainingPanel::tell(const Result<>& outcome, const std::string& success) {
    notice_ = outcome ? success : outcome.error().text();
    notice_ticks_ = 120;
}

void TrainingPanel::draw(Canvas& canvas, const World& world) const {
    constexpr std::array doings{"stands", "crouches", "blocks", "fights", "records", "plays back"};
    if (shows_boxes_)
        draw_boxes(canvas, world);
    Point at{screen_middle, 66};
    const auto line = [&](const std::string& text, Color color) {
        label(canvas, at, text, 2, color, Align::center);
        at.y += 20;
    };

    const Dummy dummy = training_->dummy();
    line("dummy (P" + std::to_string(2 - training_->trainee()) + ") " + doings[static_cast<std::size_t>(dummy)] +
             (dummy >= Dummy::recording ? " " + std::to_string(training_->recorded_ticks()) + " ticks" : ""),
         dummy == Dummy::recording ? colors::red : colors::paper);
    const std::optional<Tick> advantage = training_->advantage();
    line(!advantage ? "" : (*advantage > 0 ? "advantage +" : "advantage ") + std::to_string(*advantage),
         advantage < 0 ? colors::red : colors::green);
    const Fighter& trainee = fighter_of(world, training_->trainee());
    const Move* move = world.content().find(trainee.move);
    line(move == nullptr ? "" : move->name + ": frame " + std::to_string(trainee.frame), colors::paper);
    if (training_->paused())
        line("paused at tick " + std::to_string(world.tick()), colors::gold);
    if (notice_ticks_ > 0)
        line(notice_, colors::gold);
}

} // namespace duel
