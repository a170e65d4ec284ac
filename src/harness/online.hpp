#pragma once

#include "harness/commands.hpp"
#include "harness/players.hpp"

namespace reprise::harness::detail {

/// One machine of `host`, `join`, `watch` or `nettest`: a session with the command line's players, files and limits.
class Online final : public Lobby, public Match {
public:
    using Clock = std::function<netplay::Time()>;

    /// `arguments` are this machine's own.
    Online(const Context& context, Arguments arguments, bool has_window, netplay::Transport& transport, Clock clock);

    /// Opens the session: as a guest of `host`, or without one as the host. The arguments fill in the rest of
    /// `options`.
    [[nodiscard]] Result<> open(std::optional<netplay::Address> host, netplay::Options options = {});
    void leave() {
        delays_start = true;
        session_->leave();
    }
    /// Fills in the report, and writes `--save`. Fails if there never was a match. Faults are left to the caller.
    [[nodiscard]] Result<> report(Report& report);

    [[nodiscard]] Result<> update() override;
    [[nodiscard]] const netplay::Session& session() const override { return *session_; }
    [[nodiscard]] const Content& content() const override { return context_->files.content; }
    [[nodiscard]] bool closed() const override;
    Result<> pick(int player, std::string_view text) override;
    [[nodiscard]] std::optional<std::string> pick_of(int player) const override;
    [[nodiscard]] const std::string& preferred_pick() const override { return arguments_.pick; }
    [[nodiscard]] Match* match() override { return input_ ? this : nullptr; }

    [[nodiscard]] World& world() override { return *session_->world(); }
    [[nodiscard]] Source source(int player) const override;
    [[nodiscard]] TickInput& input() override { return *input_; }
    [[nodiscard]] Result<> step() override { return over() ? Result<>() : update(); }
    [[nodiscard]] bool over() const override { return session_->phase() != netplay::Phase::playing; }
    void take_over(int player) override { players_.take_over(player); }
    [[nodiscard]] Result<> restore(const World&) override { return fail("an online match cannot go back"); }
    [[nodiscard]] const netplay::Session* online() const override { return &*session_; }

    /// Whether the local players pick by themselves, as they do unless the game has a lobby of its own.
    bool picks_alone = true;
    /// Whether it prints the faults of confirmed ticks as they come.
    bool prints_faults = true;
    /// Keeps a host from starting a match.
    bool delays_start = false;
    /// Gets a line for each event of the session, such as a player who joins. It may be empty.
    std::function<void(const std::string& line)> notify;

private:
    /// Gives the `--pN` flags to the slots that `is_local` names.
    [[nodiscard]] Result<> assign_sources(int players, const std::function<bool(int)>& is_local, const World* world);
    [[nodiscard]] Result<> check_before_connecting();
    [[nodiscard]] bool is_finished(const World& world) const;
    [[nodiscard]] Result<> handle(const netplay::Event& event);
    [[nodiscard]] Result<> record();
    [[nodiscard]] Result<> start_if_ready();
    void read_input(TickInput& input);

    const Context* context_;
    Arguments arguments_;
    bool has_window_;
    netplay::Transport* transport_;
    Clock clock_;
    bool is_host_ = false;
    bool has_people_ = false; ///< Whether a local player has keys or a pad. Bots and traces pick by themselves.
    std::optional<netplay::Session> session_;
    Players players_;
    std::optional<TickInput> input_;
    std::array<std::optional<std::string>, max_players> picks_;
    std::function<bool(const World&)> finished_;
    int started_ = 0;
    int ended_ = 0;
    int recordings_ = 0;
    std::optional<netplay::Desync> desync_;
    std::string desync_report_;
    std::string closing_reason_;
    Result<> problem_;
};

} // namespace reprise::harness::detail
