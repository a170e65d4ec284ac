#pragma once

#include <bit>

#include <reprise/netplay/session.hpp>

#include "netplay/exchange.hpp"
#include "netplay/link.hpp"
#include "netplay/messages.hpp"
#include "netplay/pacer.hpp"

// The protocol. Peers form a star: each guest talks only to the host, which relays everybody's input. A session has no
// socket or clock of its own. It is given packets and the time, and gives packets back.
//
// A connection starts with a hello and an answer, which exchange public keys (crypto.hpp). Every later packet is
// encrypted and numbered by a `Link`, and has two parts. The first carries reliable messages in fragments, which are
// sent until they are acknowledged (reliable.hpp, messages.hpp): joining, starting, a transferred state, ending. The
// second is the `Exchange`, which is never sent again: it has the sender's progress, a checksum, and all input that the
// other side has not acknowledged yet. The input goes into the `Timeline`, which predicts and rolls back, and the
// `Pacer` keeps the machines on the same tick.
namespace reprise::netplay::detail {

/// The lowest slot in the set, or -1 if it is empty.
[[nodiscard]] inline int first_of(PlayerSet set) {
    return set == 0 ? -1 : std::countr_zero(set);
}

/// The other end of a connection.
struct Peer {
    Peer(Address at, const Cipher& cipher, Time now) : address(at), link(cipher, now) {}

    template <class Message>
    void send(const Message& message) {
        link.messages.send(message::write(message));
    }

    Address address;
    Link link;
    Exchange exchange;
    bool in_match = false; ///< Whether the exchange runs.
    Time sent_at = Time::min();
    std::optional<Time> closing_since; ///< From then on it only finishes sending and acknowledging.
};

/// What a host and a guest have in common.
class Node {
public:
    Node(Options chosen, const Key& secret) : options(std::move(chosen)), secret_(secret) {}
    Node(const Node&) = delete;
    Node& operator=(const Node&) = delete;
    virtual ~Node() = default;

    void receive(const Packet& packet, Time now);
    std::span<const Event> update(Time now, const ReadInput& read_input);
    [[nodiscard]] std::span<const Packet> outgoing() const { return outgoing_; }

    virtual Result<> start(const MatchOptions& match) = 0;
    virtual Result<> stop() = 0;
    /// Precondition: the session is open, and the message is short enough.
    virtual Result<> chat(std::string_view bytes, int player) = 0;
    virtual void leave() = 0;
    [[nodiscard]] bool is_open() const {
        return !closing_reason_ && (phase == Phase::lobby || phase == Phase::playing);
    }

    Options options; ///< A guest takes the number of players and the tick rate from its host.
    Phase phase = Phase::connecting;
    int players = 0;
    PlayerSet local = 0;
    PlayerSet present = 0;
    std::string ticket;
    std::optional<Timeline> timeline;
    Pacer pacer;
    std::optional<Ending> ending;
    std::optional<Desync> desync;
    FaultLog faults;
    Statistics statistics;

protected:
    /// The largest message that holds no state.
    static constexpr std::size_t most_message_bytes = 1U << 20U;

    /// A machine that is more ticks than this behind its peer catches up at once, without waiting for the pacer.
    static constexpr Tick tolerated_lag = 2;

    /// These two are false if the packet is to be counted as rejected.
    virtual bool greet(const Packet& packet, const Greeting& greeting) = 0;
    virtual bool receive_sealed(const Packet& packet) = 0;
    virtual void work(const ReadInput& read_input) = 0;
    /// Adds the input that this machine is responsible for to the timeline, up to `end`.
    virtual void supply(Tick end, const ReadInput& read_input) = 0;

    [[nodiscard]] bool open_packet(Peer& peer, std::string_view bytes);
    void post(Address to, std::string_view bytes);
    /// Sends a packet if one is due, and more if messages wait.
    void transmit(Peer& peer);
    /// Whether a peer that is closing can be forgotten.
    [[nodiscard]] bool has_lingered(Peer& peer) const;

    [[nodiscard]] LoadOptions world_options() const;
    void begin_match(World world, Tick last_tick);
    void end_match(Ending why);
    /// Goes on from the host's state.
    void recover(const World& state);
    /// Simulates the ticks that are due, and more while the world is before `hurry_until`.
    void run_ticks(Tick window, Tick hurry_until, const ReadInput& read_input);
    void supply_local(Tick end, const ReadInput& read_input);
    /// An estimate that allows for the ticks which the peer has simulated since its last packet left.
    [[nodiscard]] double ticks_ahead_of(const Peer& peer) const;

    void emit(Event::Kind kind, int player = -1, std::string text = {});
    void set_present(PlayerSet now_present, const std::string& reason);
    /// A state is empty if it is no longer in history, or never arrived.
    void report_desync(Desync found, std::string_view host_state, std::string_view guest_state);
    /// Text from a peer, shortened and without control characters, so that it is safe to print.
    [[nodiscard]] static std::string printable(std::string_view text);

    Key secret_;
    Time now_{};
    std::optional<std::string> closing_reason_; ///< Why the session is closing.

private:
    void set_clock(Time now);
    ByteWriter& next_packet(Address to);
    void report_failure();
    void report_faults();

    bool has_clock_ = false;
    bool ticked_ = false;
    std::optional<TickInput> input_;
    ByteWriter scratch_;
    std::string plain_;
    std::vector<Event> pending_;
    std::vector<Event> reported_;
    std::vector<std::pair<Address, ByteWriter>> packets_; ///< Kept, so that their memory is used again.
    std::vector<std::pair<Address, ByteWriter>> sent_packets_;
    std::size_t packet_count_ = 0;
    std::vector<Packet> outgoing_;
};

[[nodiscard]] std::unique_ptr<Node> make_host(Options options, const Key& secret, message::Join identity);
[[nodiscard]] std::unique_ptr<Node> make_guest(Options options, const Key& secret, message::Join identity,
                                               Address host);

} // namespace reprise::netplay::detail
