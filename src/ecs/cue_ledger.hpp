#pragma once

#include <span>

#include <reprise/ecs/cues.hpp>

#include "ecs/id_map.hpp"

namespace reprise::detail {

/// Gives `event` a copy of a cue of its type.
void copy_cue(CueEvent& event, const void* cue);

/// Compares each tick's cues with those of its earlier simulations, and keeps what the host has yet to hear.
/// It is the host's memory, so it does not rewind.
class CueLedger {
public:
    CueLedger();

    /// The next key on this tick for `type` and `key`. Views and cues are counted apart.
    [[nodiscard]] CueKey next_key(Tick tick, const Type& type, std::uint64_t key, bool for_view);
    void emit(Tick tick, const Type& type, const void* cue, std::uint64_t key);
    /// Those of the running tick.
    [[nodiscard]] std::span<const CueEvent> emitted() const { return emitted_; }
    void end_tick(Tick tick);
    /// Before a tick that is simulated for the first time.
    void count_step();

    void rewind(Tick tick);
    void confirm_before(Tick tick);
    void cancel_unconfirmed();
    /// Reports still to come from a ledger that this one replaces.
    void inherit(CueLedger& earlier);

    [[nodiscard]] std::span<const CueEvent> poll();
    [[nodiscard]] std::uint64_t lost() const { return lost_; }

private:
    enum class Standing : std::uint8_t {
        emitted,
        rewound, ///< Its tick has yet to be simulated again.
        gone,
    };
    struct Entry {
        CueEvent event;
        Standing standing = Standing::emitted;
        bool reported = false;
    };

    [[nodiscard]] std::vector<Entry>::iterator first_from(Tick tick);
    void report(const Entry& entry, CueState state);

    std::vector<CueEvent> emitted_;
    IdMap<std::uint32_t> occurrences_;
    IdMap<std::size_t> positions_;
    std::vector<Entry> merged_;
    std::vector<Entry> unconfirmed_; ///< By tick.
    std::vector<CueEvent> outbox_;
    std::vector<CueEvent> polled_;
    int unpolled_steps_ = 0;
    Tick confirmed_before_ = 0;
    std::uint64_t lost_ = 0;
};

} // namespace reprise::detail
