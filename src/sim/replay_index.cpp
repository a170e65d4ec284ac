#include "sim/replay_index.hpp"

#include "core/internal/bytes.hpp"
#include "ecs/internal/control.hpp"
#include "ecs/internal/snapshot.hpp"

namespace reprise::detail {

Result<ReplayIndex> ReplayIndex::of(const ChunkFile& file) {
    ReplayIndex index;
    Tick tick = snapshot_tick(file.chunks[1].payload);
    for (const Chunk& chunk : std::span(file.chunks).subspan(1)) {
        if (chunk.kind == ChunkKind::state) {
            if (snapshot_tick(chunk.payload) != tick)
                return malformed("a keyframe is out of place");
            index.keyframes.push_back({tick, chunk.payload});
        } else if (chunk.kind == ChunkKind::ticks) {
            ByteReader reader(chunk.payload);
            const std::size_t count = reader.count();
            const std::uint64_t digest = reader.word();
            const std::string_view field_hashes = file.version >= 2 ? reader.text() : std::string_view();
            if (!reader.ok() || count > static_cast<std::size_t>(max_tick - tick))
                return malformed("a run of ticks has an impossible length");
            index.runs.push_back({tick, tick + static_cast<Tick>(count), digest, field_hashes, reader.rest()});
            tick = index.runs.back().to;
        } else {
            return malformed("it has a part of an unknown kind");
        }
    }
    return index;
}

const ReplayIndex::Run* ReplayIndex::run_reaching(Tick tick) const {
    const auto found = std::partition_point(runs.begin(), runs.end(), [&](const Run& run) { return run.to < tick; });
    return found != runs.end() ? &*found : nullptr;
}

const ReplayIndex::Keyframe& ReplayIndex::keyframe_up_to(Tick tick) const {
    const auto is_reached = [&](const Keyframe& keyframe) { return keyframe.tick <= tick; };
    return *(std::partition_point(keyframes.begin(), keyframes.end(), is_reached) - 1);
}

const ReplayIndex::Keyframe* ReplayIndex::keyframe_at(Tick tick) const {
    return tick >= first_tick() && keyframe_up_to(tick).tick == tick ? &keyframe_up_to(tick) : nullptr;
}

std::optional<std::uint64_t> ReplayIndex::digest_at(Tick tick) const {
    const Run* run = run_reaching(tick);
    return run != nullptr && run->to == tick ? std::optional(run->digest) : std::nullopt;
}

} // namespace reprise::detail
