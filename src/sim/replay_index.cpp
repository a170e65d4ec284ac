#include "sim/replay_index.hpp"

#include "core/bytes.hpp"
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
            if (!reader.ok() || count > static_cast<std::size_t>(max_tick - tick))
                return malformed("a run of ticks has an impossible length");
            index.runs.push_back({tick, tick + static_cast<Tick>(count), digest, reader.rest()});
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

} // namespace reprise::detail
