#pragma once

#include "netplay/node.hpp"

namespace reprise::netplay::detail {

/// A machine that has joined a host, to play or to watch. One that comes late watches until it has caught up.
class Guest final : public Node {
public:
    Guest(Options chosen, const Key& secret, message::Join identity, Address host);

    Result<> start(const MatchOptions&) override { return fail("only the host starts a match"); }
    Result<> stop() override { return fail("only the host stops a match"); }
    Result<> chat(std::string_view bytes, int player) override;
    void leave() override;

private:
    enum class Sync : std::uint8_t { in_step, awaits_dump, diagnosed };

    // guest_lobby.cpp
    bool greet(const Packet& packet, const Greeting& greeting) override;
    bool receive_sealed(const Packet& packet) override;
    void work(const ReadInput& read_input) override;
    void send_hello();
    void read_messages();
    /// `tells_host` is false if the host is known to have gone.
    void close(std::string reason, bool tells_host);
    bool handle(const message::Welcome& welcome);
    bool handle(const message::Goodbye& goodbye);
    bool handle(const message::Roster& roster);
    bool handle(const message::Chat& chat);

    // guest_match.cpp
    void supply(Tick end, const ReadInput& read_input) override;
    void play(const ReadInput& read_input);
    void settle();
    [[nodiscard]] Result<World> world_of(const message::Start& start) const;
    void begin_diagnosis();
    /// Ends the match at its confirmed tick.
    void finish(Ending why);
    bool handle(const message::Start& start);
    bool handle(const message::Seat& seat);
    bool handle(const message::End& end);
    bool handle(const message::Dump& dump);

    message::Join identity_;
    Address address_;
    KeyPair keys_ = KeyPair::random();
    std::optional<Time> first_hello_;
    Time next_hello_ = Time::min();
    std::optional<Peer> host_;
    Sync sync_ = Sync::in_step;
    bool asked_for_seat_ = false;
    bool pauses_ = false; ///< Whether the game must see the world as it is before anything more happens to it.
};

} // namespace reprise::netplay::detail
