#pragma once

#include "netplay/timeline.hpp"

namespace reprise::netplay::detail {

/// What a host and one guest tell each other of a match in every packet: how far each has got, a checksum, and all
/// input that the other has not acknowledged. Losing a packet therefore costs nothing but time.
struct Exchange {
    /// Starts afresh from the timeline's confirmed tick.
    void begin(std::uint32_t number, const Timeline& timeline, Time now);
    /// Stops adding input at about `budget` bytes.
    void write(ByteWriter& out, const Timeline& timeline, std::size_t budget);
    /// False if the bytes are malformed, or hold input that the sender has no right to or that lies too far ahead.
    [[nodiscard]] bool read(std::string_view bytes, Timeline& timeline, Time now, Statistics& statistics);
    /// Compares the peer's checksum of a confirmed tick with this machine's.
    void compare(Tick at, std::uint32_t checksum, const Timeline& timeline, Statistics& statistics);

    /// The first tick for which the peer lacks anybody's input.
    [[nodiscard]] Tick all_known(int players) const {
        return *std::min_element(known.begin(), known.begin() + players);
    }
    [[nodiscard]] bool is_seated() const { return seated_at != never; }

    bool is_host = false;    ///< Whether this machine is.
    PlayerSet seats = 0;     ///< The guest's slots.
    Tick seated_at = never;  ///< From this tick on the guest supplies their input. The host supplies all the rest.
    std::uint32_t epoch = 0; ///< Counts matches and recoveries, to tell their packets apart.

    // As the peer last reported them.
    Tick tick = 0;
    Tick confirmed = 0;
    std::array<Tick, max_players> known{};
    Time heard_at{};

    Tick agreed = 0;      ///< The checksums are equal up to this tick.
    Tick compared = 0;    ///< The latest tick that was compared.
    bool differs = false; ///< Whether a comparison has failed.

private:
    /// The ticks for which one side supplies a player's input.
    [[nodiscard]] std::pair<Tick, Tick> share(int player, bool of_host) const;
    void read_frames(ByteReader& in, int player, Tick base, Timeline& timeline);

    std::string frame_;
    int first_served_ = 0;
};

} // namespace reprise::netplay::detail
