#pragma once

#include <reprise/netplay/events.hpp>
#include <reprise/netplay/options.hpp>

namespace reprise::netplay {
namespace detail {
class Node;
}

/// Writes the local players' input for one tick. Held state carries over from the last call, and events do not. What
/// it writes for other players is ignored.
using ReadInput = std::function<void(TickInput& input)>;

/// One machine's part in online play: a host, or a guest that plays or watches. It owns the world and steps it, and
/// touches no socket and no clock. One thread at a time may use it, and not from within its own callbacks.
class Session {
public:
    /// The longest message, in bytes.
    static constexpr std::size_t max_message_bytes = 1024;

    /// Opens a lobby. The local players take the first slots. Fails if an option is out of range.
    [[nodiscard]] static Result<Session> host(Options options);
    /// Starts to connect to the host at `address`. Fails if an option is out of range.
    [[nodiscard]] static Result<Session> join(Options options, Address address);

    Session(Session&& other) noexcept;
    Session& operator=(Session&& other) noexcept;
    ~Session();

    /// Does a frame's work: `receive` for what has arrived, `update`, and then sends what is `outgoing`.
    std::span<const Event> update(Transport& transport, Time now, const ReadInput& read_input);

    /// Takes a packet. Any bytes are safe to pass.
    void receive(const Packet& packet, Time now);
    /// Rolls back after a misprediction, and simulates the ticks that are due. Call it on every frame, in every phase.
    /// Returns the events since the last call; they stay valid until the next call.
    std::span<const Event> update(Time now, const ReadInput& read_input);
    /// The packets to send after `update`. They stay valid until the next `update`.
    [[nodiscard]] std::span<const Packet> outgoing() const;

    /// Starts a match for all who are here. Fails unless this is a host in the lobby, or if the set-up is wrong.
    Result<> start(const MatchOptions& match);
    /// Ends the match early, at the last tick whose input is complete. Fails unless this is a host that is playing.
    Result<> stop();
    /// Sends `bytes` to every other machine, reliably and in order, from a local `player`; by default the first.
    /// Fails if the message is longer than the limit, before admission, after closing, and for a spectator.
    Result<> send(std::string_view bytes, std::optional<int> player = {});
    /// Records a replay from the confirmed tick to the end of this match, or to a recovery. Fails if none is running.
    Result<> record(std::string_view path);
    /// Ends the match here and says goodbye. Go on updating until the phase is `closed`, which takes at most 2 s.
    void leave();

    /// The session's present phase.
    [[nodiscard]] Phase phase() const;
    /// The number of slots; 0 before admission.
    [[nodiscard]] int players() const;
    /// Whether the slot is played on this machine, and whether it is played on any. False if there is no such slot.
    [[nodiscard]] bool is_local(int player) const;
    [[nodiscard]] bool is_present(int player) const;
    /// The proof that a guest's slots are its own. Keep it secret. It is empty before admission and for spectators.
    [[nodiscard]] const std::string& ticket() const;

    /// The world of the latest match, to read and to poll; null before the first. Its address never changes.
    [[nodiscard]] World* world();
    /// The `MatchOptions::ticks` of that match.
    [[nodiscard]] std::optional<Tick> match_ticks() const;
    /// The first tick that is not confirmed. The ticks before it can no longer change.
    [[nodiscard]] Tick confirmed_tick() const;
    /// How much of the next tick's time has passed, from 0 to 1, to draw between ticks.
    [[nodiscard]] double tick_fraction() const;
    /// Why the latest match ended; nothing while it runs.
    [[nodiscard]] std::optional<Ending> ending() const;
    /// The latest desync of the latest match, if it had one.
    [[nodiscard]] const std::optional<Desync>& desync() const;
    /// The faults of the latest match's confirmed ticks, as of the latest update. Unlike `World::faults` it has none
    /// from a wrong prediction. A machine that took the host's state has none from the ticks that it skipped.
    [[nodiscard]] const FaultLog& faults() const;
    /// Ping, loss, rollbacks and so on.
    [[nodiscard]] const Statistics& statistics() const;

private:
    explicit Session(std::unique_ptr<detail::Node> node);

    std::unique_ptr<detail::Node> node_;
};

} // namespace reprise::netplay
