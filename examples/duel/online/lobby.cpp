#include "online/lobby.hpp"

#include "online/picks.hpp"
#include "view/play.hpp"
#include "view/stage.hpp"

namespace duel {
namespace {

/// The screen before each match.
class CharacterSelect {
public:
    explicit CharacterSelect(harness::Lobby& lobby) : lobby_(&lobby), names_(character_names(lobby.content())) {
        const auto preferred = std::find(names_.begin(), names_.end(), lobby.preferred_pick());
        cursor_ = preferred != names_.end() ? static_cast<std::size_t>(preferred - names_.begin()) : 0;
    }

    void read_keys(const support::Window& window) {
        const bool left = pressed(window, {SDL_SCANCODE_A, SDL_SCANCODE_LEFT}, SDL_CONTROLLER_BUTTON_DPAD_LEFT);
        const bool right = pressed(window, {SDL_SCANCODE_D, SDL_SCANCODE_RIGHT}, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
        // No attack button confirms, since one may still be being pressed when a match ends.
        const bool confirms = pressed(window, {SDL_SCANCODE_RETURN, SDL_SCANCODE_SPACE}, SDL_CONTROLLER_BUTTON_START);
        const std::optional<int> player = chooser();
        if (!player)
            return;
        cursor_ = (cursor_ + (right ? 1 : 0) + (left ? names_.size() - 1 : 0)) % names_.size();
        if (confirms)
            static_cast<void>(lobby_->pick(*player, names_[cursor_])); // If it fails, the lobby is closing.
    }

    void draw(Canvas& canvas) const {
        draw_stage(canvas);
        canvas.rectangle({}, screen_size, colors::ink.faded(0.6F));
        label(canvas, {screen_middle, 70}, headline(), 6, colors::paper, Align::center);
        for (const int player : {0, 1})
            draw_card(canvas, player);
        const std::string_view help = !chooser()                   ? "Esc quit"
                                      : lobby_->match() != nullptr ? "A D choose   Enter rematch   Esc quit"
                                                                   : "A D choose   Enter ready   Esc quit";
        label(canvas, {screen_middle, 430}, help, 3, colors::paper, Align::center);
    }

private:
    bool pressed(const support::Window& window, std::array<SDL_Scancode, 2> keys, SDL_GameControllerButton button) {
        const bool is_down = SDL_GameControllerGetButton(window.gamepad(0), button) != 0;
        const bool was_down = std::exchange(buttons_[button], is_down);
        return window.pressed(keys[0]) || window.pressed(keys[1]) || (is_down && !was_down);
    }

    /// The local player whose turn it is to pick.
    [[nodiscard]] std::optional<int> chooser() const {
        for (const int player : {0, 1})
            if (lobby_->session().is_local(player) && !lobby_->pick_of(player))
                return player;
        return {};
    }

    [[nodiscard]] std::string headline() const {
        if (lobby_->session().phase() == netplay::Phase::connecting)
            return "Connecting";
        if (lobby_->match() == nullptr)
            return "Choose a fighter";
        const Score& score = lobby_->match()->world().resource<Score>();
        return score.phase != Phase::match_over ? "The match was stopped"
               : score.winner == nobody         ? "Draw"
                                                : "P" + std::to_string(score.winner + 1) + " wins the match";
    }

    void draw_card(Canvas& canvas, int player) const {
        constexpr Point size{360, 200};
        const Point corner{screen_middle + (player == 0 ? -size.x - 30 : 30), 170};
        const auto line = [&](float down, std::string_view text, float dot, Color color) {
            label(canvas, corner + Point{size.x / 2, down}, text, dot, color, Align::center);
        };
        const netplay::Session& session = lobby_->session();
        const std::optional<std::string> pick = lobby_->pick_of(player);
        const bool is_known = pick && std::find(names_.begin(), names_.end(), *pick) != names_.end();
        canvas.rectangle(corner, size, colors::ink.faded(0.8F));
        canvas.outline(corner, size, colors::players[player], 3);
        line(22, "P" + std::to_string(player + 1) + (session.is_local(player) ? " (you)" : ""), 3,
             colors::players[player]);
        line(80, chooser() == player ? "< " + names_[cursor_] + " >" : is_known ? *pick : "?", 4, colors::gold);
        line(150,
             pick                         ? "ready"
             : session.is_present(player) ? "choosing"
                                          : "not here yet",
             3, pick ? colors::green : colors::paper);
    }

    harness::Lobby* lobby_;
    std::vector<std::string> names_;
    std::size_t cursor_ = 0;
    std::array<bool, SDL_CONTROLLER_BUTTON_MAX> buttons_{};
};

Result<> run_lobby(support::Window& window, harness::Lobby& lobby) {
    CharacterSelect select(lobby);
    const auto is_playing = [&] { return lobby.match() != nullptr && !lobby.match()->over(); };
    const auto step = [&] {
        select.read_keys(window);
        Result<> updated = lobby.update();
        if (is_playing() || lobby.closed())
            window.close();
        return updated;
    };
    for (;; window.reopen()) {
        Result<> outcome = window.run(step, [&](Canvas& canvas) { select.draw(canvas); });
        if (!outcome || !is_playing())
            return outcome;
        window.reopen();
        outcome = play_match(window, *lobby.match(), nullptr);
        if (!outcome || is_playing() || lobby.closed())
            return outcome;
    }
}

} // namespace

Result<> play_online(harness::Lobby& lobby) {
    return support::Window::open("Duel", screen_size).and_then([&](const std::unique_ptr<support::Window>& window) {
        return run_lobby(*window, lobby);
    });
}

void draw_connection(Canvas& canvas, const harness::Match& match) {
    const netplay::Session* session = match.online();
    if (session == nullptr)
        return;
    const netplay::Statistics& statistics = session->statistics();
    label(canvas, {screen_middle, 88},
          "ping " + std::to_string(statistics.ping / std::chrono::milliseconds(1)) + " ms   rollbacks " +
              std::to_string(statistics.rollbacks) + " (last " + std::to_string(statistics.rollback_depth) + ")",
          2, colors::paper.faded(0.8F), Align::center);
    for (const int player : {0, 1})
        if (!session->is_present(player))
            label(canvas, {screen_middle, 112}, "P" + std::to_string(player + 1) + " is away", 3, colors::red,
                  Align::center);
}

} // namespace duel
