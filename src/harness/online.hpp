#pragma once

#include "harness/commands.hpp"
#include "harness/seats.hpp"

namespace reprise::harness::detail {

/// One machine of `host`, `join`, `watch` or `nettest`: a session with the command line's players, files and limits.
class Online final : public Lobby, public Match {
public:
    using Clock = std::function<netplay::Time()>;

    /// The arguments are this machine's; it is a guest if it is given a host's address.
    Online(const Context& context, Arguments arguments, bool has_window, netplay::Transport& transport, Clock clock);

    /// Checks all that can be checked alone, and opens the session with `options` as the arguments complete them.
    [[nodiscard]] Result<> open(std::optional<netplay::Address> host, netplay::Options options = {});
    void leave() {
        waits = true;
        session_->leave();
    }
    /// Writes `--save`. Fails if there never was a match.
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
    void take_over(int player) override { seats_.take_over(player); }
    [[nodiscard]] Result<> restore(const World&) override { return fail("an online match cannot go back"); }
    [[nodiscard]] const netplay::Session* online() const override { return &*session_; }

    /// Whether the local players pick by themselves, as they do unless the game has a lobby of its own.
    bool picks_alone = true;
    /// Keeps a host from starting a match.
    bool waits = false;
    /// Where news of the session goes; it may be left out.
    std::function<void(const std::string& line)> tell;

private:
    /// Gives the `--pN` flags to the slots that `is_local` names.
    [[nodiscard]] Result<> take_seats(int players, const std::function<bool(int)>& is_local, const World* world);
    [[nodiscard]] Result<> rehearse();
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
    bool has_people_ = false; ///< Bots and traces need no menu.
    std::optional<netplay::Session> session_;
    Seats seats_;
    std::optional<TickInput> input_;
    std::array<std::optional<std::string>, max_players> picks_;
    std::function<bool(const World&)> finished_;
    FaultWatch faults_;
    int started_ = 0;
    int ended_ = 0;
    int recordings_ = 0;
    std::optional<netplay::Desync> desync_;
    std::string desync_report_;
    std::string closing_reason_;
    Result<> problem_;
};

} // namespace reprise::harness::detail
