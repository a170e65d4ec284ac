#pragma once

#include <cstring>
#include <vector>

#ifdef REPRISE_HAS_XXHASH_DISPATCH
#include <xxh_x86dispatch.h> // XXH3_64bits then uses the widest vectors that the CPU has.
#else
#define XXH_INLINE_ALL
#include <xxhash.h>
#endif

#include "workload.hpp"

namespace rollback {

/// The baseline: all state in one struct of arrays, saved and loaded with one memcpy.
class FlatGame {
public:
    explicit FlatGame(Writes writes) : writes_(writes) {
        State& state = states_.back();
        for (std::uint32_t index = 0; index < entity_count; ++index) {
            state.positions[index] = {starting_value(index, 1)};
            state.velocities[index] = {starting_value(index, 2)};
            state.healths[index] = {100, 100};
            state.aims[index] = {starting_value(index, 3)};
        }
        std::memcpy(&states_[0], &state, sizeof state);
    }

    void step(Push push) {
        State& state = states_.back();
        if (writes_ == Writes::dense) {
            for (std::uint32_t index = 0; index < entity_count; ++index)
                move(state.positions[index], state.velocities[index], push);
            return;
        }
        Picker picker = state.picker;
        picker.stir(push);
        for (std::uint32_t count = 0; count < sparse_writes; ++count)
            shove(state.positions[picker.next()], push);
        state.picker = picker;
    }

    /// One load and seven saves: the oldest snapshot still holds, and the newest state needs none yet.
    std::uint64_t roll_back(std::uint32_t round, bool with_checksums) {
        std::uint64_t checksums = 0;
        std::memcpy(&states_.back(), &states_[0], sizeof(State));
        for (int tick = 0; tick < depth; ++tick) {
            if (tick != 0)
                std::memcpy(&states_[tick], &states_.back(), sizeof(State));
            step(push_of(round, tick));
            if (with_checksums)
                checksums += checksum();
        }
        return checksums;
    }

    [[nodiscard]] std::uint64_t checksum() const { return XXH3_64bits(&states_.back(), sizeof(State)); }
    [[nodiscard]] Vec2 position(std::uint32_t index) const { return states_.back().positions[index].value; }

private:
    struct State {
        alignas(64) std::array<Position, entity_count> positions;
        std::array<Velocity, entity_count> velocities;
        std::array<Health, entity_count> healths;
        std::array<Aim, entity_count> aims;
        Picker picker;
    };

    Writes writes_;
    std::vector<State> states_ = std::vector<State>(depth + 1); ///< The snapshots, and then the present.
};

} // namespace rollback
