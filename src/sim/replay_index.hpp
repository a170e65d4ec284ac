#pragma once

#include "sim/container.hpp"

namespace reprise::detail {

/// Where a replay's parts are, by tick. It points into the file's bytes.
struct ReplayIndex {
    struct Run {
        Tick from = 0;
        Tick to = 0;
        std::uint64_t digest = 0;      ///< At `to`.
        std::string_view field_hashes; ///< Empty in version 1 of the format.
        std::string_view inputs;
    };
    struct Keyframe {
        Tick tick = 0;
        std::string_view snapshot;
    };

    [[nodiscard]] static Result<ReplayIndex> of(const ChunkFile& file);

    [[nodiscard]] Tick first_tick() const { return keyframes.front().tick; }
    [[nodiscard]] Tick last_tick() const { return runs.empty() ? first_tick() : runs.back().to; }
    /// The first run that ends at `tick` or later, or null.
    [[nodiscard]] const Run* run_reaching(Tick tick) const;
    /// Precondition: `tick >= first_tick()`.
    [[nodiscard]] const Keyframe& keyframe_up_to(Tick tick) const;
    /// What was recorded at exactly this tick, if anything.
    [[nodiscard]] const Keyframe* keyframe_at(Tick tick) const;
    [[nodiscard]] std::optional<std::uint64_t> digest_at(Tick tick) const;

    std::vector<Run> runs;
    std::vector<Keyframe> keyframes;
};

} // namespace reprise::detail
