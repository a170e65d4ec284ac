#pragma once

#include <reprise/harness/match.hpp>
#include <reprise/netplay/session.hpp>

namespace reprise::harness {

/// The time between online matches, as a game's window drives it. The host starts a match once every player has made
/// a pick, such as a character; picking again after a match asks for a rematch.
class Lobby {
public:
    Lobby(const Lobby&) = delete;
    Lobby& operator=(const Lobby&) = delete;

    /// Advances the session by one frame. While a match runs, `Match::step` does the same.
    [[nodiscard]] virtual Result<> update() = 0;
    /// The session, which tells who is connected and how the last match ended.
    [[nodiscard]] virtual const netplay::Session& session() const = 0;
    /// The content that every machine plays with.
    [[nodiscard]] virtual const Content& content() const = 0;
    /// Whether the session is over, or the command line asks for no more matches, so that the window should close.
    [[nodiscard]] virtual bool closed() const = 0;

    /// Tells every machine that a local player is ready, with a pick for `Request::picks`. Fails as `Session::send`
    /// does.
    virtual Result<> pick(int player, std::string_view text) = 0;
    /// The player's pick for the next match, if it has been made. A remote player's pick may be any bytes.
    [[nodiscard]] virtual std::optional<std::string> pick_of(int player) const = 0;
    /// The value of `--pick`, which a menu can take as its first choice.
    [[nodiscard]] virtual const std::string& preferred_pick() const = 0;

    /// The latest match, which may be over; null before the first.
    [[nodiscard]] virtual Match* match() = 0;

protected:
    Lobby() = default;
    ~Lobby() = default;
};

} // namespace reprise::harness
