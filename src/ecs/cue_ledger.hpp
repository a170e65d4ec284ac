#pragma once

#include <span>

#include <reprise/ecs/cues.hpp>

#include "ecs/id_map.hpp"

namespace reprise::detail {

/// Tells the application of each cue once, although rollback may simulate its tick many times. The ledger records what
/// the application has been told, so it is no part of the world and does not rewind.
///
/// A cue is identified by its tick, its type, the game's key and a count of the equal cues before it. When a tick ends,
/// its cues are compared with those of the tick's previous simulation. One that is in both is the same cue, and is not
/// reported again. One that is new is reported as predicted at the next poll. One that was reported but is now missing
/// is reported as cancelled. When the tick is confirmed, the remaining cues are reported as confirmed and forgotten.
class CueLedger {
public:
    CueLedger();

    /// The next key on this tick for `type` and `key`. Views and cues are counted apart.
    [[nodiscard]] CueKey next_key(Tick tick, const Type& type, std::uint64_t key, bool for_view);
    void emit(Tick tick, const Type& type, const void* cue, std::uint64_t key);
    /// The cues of the running tick so far.
    [[nodiscard]] std::span<const CueEvent> emitted() const { return emitted_; }
    void end_tick(Tick tick);
    /// Call it before a tick is simulated for the first time.
    void count_step();

    void rewind(Tick tick);
    void confirm_before(Tick tick);
    void cancel_unconfirmed();
    /// Takes over the reports that a ledger which this one replaces has not delivered yet.
    void inherit(CueLedger& earlier);

    [[nodiscard]] std::span<const CueEvent> poll();
    [[nodiscard]] std::uint64_t lost() const { return lost_; }

private:
    enum class Status : std::uint8_t {
        emitted,
        rewound, ///< Its tick has yet to be simulated again.
        gone,    ///< It was reported, but the latest simulation of its tick did not emit it.
    };
    struct Entry {
        CueEvent event;
        Status status = Status::emitted;
        bool reported = false;
    };

    [[nodiscard]] std::vector<Entry>::iterator first_from(Tick tick);
    void report(const Entry& entry, CueState state);

    std::vector<CueEvent> emitted_;
    IdMap<std::uint32_t> occurrences_;
    IdMap<std::size_t> positions_; ///< Working memory of `end_tick`: where a cue is in `merged_`, counted from 1.
    std::vector<Entry> merged_;
    std::vector<Entry> unconfirmed_; ///< By tick.
    std::vector<CueEvent> outbox_;   ///< Reports that wait for the next poll.
    std::vector<CueEvent> polled_;
    int unpolled_steps_ = 0;
    Tick confirmed_before_ = 0;
    std::uint64_t lost_ = 0;
};

} // namespace reprise::detail
