#pragma once

#include <reprise/ecs/faults.hpp>

namespace reprise::detail {

/// The faults, or the notices, of a world's present timeline.
///
/// A broken game can have thousands on every tick, so the ledger counts all of them but keeps few texts: the first of
/// each tick, and of those only the earliest and the latest. It keeps more of the latest than it shows, so that the
/// ticks of a wrong guess do not push out those that stay. Counts are running totals, one for each tick that had any;
/// old ones that no rewind can reach are folded into one.
class FaultLedger {
public:
    static constexpr std::size_t most_in_a_tick = FaultLog::most_kept;

    /// `oldest` is the earliest tick that the world can rewind to.
    void add(Tick tick, std::string_view system, std::string message, Tick oldest);
    /// Counts some that have no text. Precondition: `add` was last called for their tick.
    void add_unlisted(std::uint64_t count) { totals_.back().count += count; }
    /// Forgets this tick and the later ones.
    void rewind(Tick tick);
    /// A copy for a world that has no history.
    [[nodiscard]] FaultLedger summary() const;

    [[nodiscard]] std::uint64_t count() const { return totals_.empty() ? folded_.count : totals_.back().count; }
    /// The earliest tick for which `count_before` is known.
    [[nodiscard]] Tick horizon() const { return folded_.tick + 1; }
    /// Precondition: `tick` is not before `horizon()`.
    [[nodiscard]] std::uint64_t count_before(Tick tick) const;
    /// Those that `World::faults` shows.
    [[nodiscard]] std::span<const Fault> latest() const;
    /// The texts that it still has of this tick and the later ones.
    [[nodiscard]] std::span<const Fault> since(Tick tick) const;

private:
    /// How many there were up to the end of a tick.
    struct Total {
        Tick tick;
        std::uint64_t count;
    };

    void fold(std::size_t count);

    std::vector<Fault> listed_;
    Total folded_{-2, 0}; ///< Set-up is tick -1.
    std::vector<Total> totals_;
};

} // namespace reprise::detail
