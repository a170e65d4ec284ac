#pragma once

#include <list>

#include "netplay/node.hpp"

namespace reprise::netplay::detail {

/// The centre of a session. It gives out the slots, relays all input, and alone decides when a player joins or drops.
class Host final : public Node {
public:
    Host(Options chosen, const Key& secret, message::Join identity);

    Result<> start(const MatchOptions& match) override;
    Result<> stop() override;
    Result<> chat(std::string_view bytes, int player) override;
    void leave() override;

private:
    /// A guest, as its host knows it.
    struct Member : Peer {
        using Peer::Peer;

        [[nodiscard]] bool is_active() const { return admitted && !closing_since; }

        Greeting answer;
        Time greeted_at{};
        bool admitted = false;
        Time quiet_until = Time::min(); ///< Its messages wait until then, so that it cannot flood the others.
        bool owes_end = false;
        bool has_paused = false; ///< Whether it has been silent for a while since it got its world.
        Tick last_known = 0;
        Time awaited_since{};
        std::optional<message::Dump> dump; ///< The host's half of a diagnosis.
        int diagnoses = 0;
    };

    // host_lobby.cpp
    bool greet(const Packet& packet, const Greeting& greeting) override;
    bool receive_sealed(const Packet& packet) override;
    void work(const ReadInput& read_input) override;
    [[nodiscard]] Member* member_at(Address address);
    void read_messages(Member& member);
    [[nodiscard]] std::string reason_to_drop(Member& member);
    [[nodiscard]] Result<PlayerSet> find_seats(const message::Join& join);
    void drop(Member& member, const std::string& reason, bool keeps_seats);
    void announce(PlayerSet now_present, const std::string& reason = {});
    void release_absent_seats();
    void broadcast(const std::string& bytes, const Member* except = nullptr);
    bool handle(Member& member, const message::Join& join);
    bool handle(Member& member, const message::Goodbye& goodbye);
    bool handle(Member& member, const message::Chat& chat);

    // host_match.cpp
    void supply(Tick end, const ReadInput& read_input) override;
    [[nodiscard]] bool is_running() const { return phase == Phase::playing && !conclusion_; }
    void play(const ReadInput& read_input);
    void fill_absent(PlayerSet slots, Tick end);
    void enter(Member& member, message::Start start);
    void transfer_state(Member& member, bool recovery);
    [[nodiscard]] bool is_far_behind(const Member& member) const;
    void skip_ahead_after_pause(Member& member);
    void conclude(Ending why);
    void end_if_all_have();
    [[nodiscard]] bool holds_up_match(Member& member);
    void close_diagnosis(Member& member, std::string_view guest_state);
    bool handle(Member& member, const message::Ready& ready);
    bool handle(Member& member, const message::Ended& ended);
    bool handle(Member& member, const message::Checksums& checksums);
    bool handle(Member& member, const message::Dump& dump);

    message::Join identity_;
    std::list<Member> members_;
    std::array<std::string, max_players> tickets_; ///< A slot with a ticket is taken, or kept for a dropped player.
    std::optional<Ending> conclusion_;             ///< Set while the players confirm the end.
};

} // namespace reprise::netplay::detail
