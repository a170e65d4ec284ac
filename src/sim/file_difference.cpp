#include <reprise/sim/replay.hpp>

#include "core/internal/format.hpp"
#include "sim/internal/files.hpp"

namespace reprise {
namespace {

using Compared = Result<std::optional<Difference>>;

/// A save or a replay. Its errors name the file.
struct OpenedFile {
    Result<> open(const Game& game, const LoadOptions& options) {
        if (detail::kind_of_file(file.bytes) == detail::FileKind::save)
            return named(load(game, file.bytes, options).map([&](Loaded loaded) { saved = std::move(loaded.world); }));
        return named(
            Replay::open(game, std::string(file.bytes), options).map([&](Replay made) { replay = std::move(made); }));
    }
    /// A save stays at its one tick.
    Result<> seek(Tick tick) { return replay ? named(replay->seek(tick)) : Result<>(); }
    const World& world() { return replay ? replay->world() : *saved; }
    [[nodiscard]] Result<> named(const Result<>& result) const {
        return result ? result : fail(result.error(), file.name);
    }

    NamedBytes file;
    std::optional<World> saved;
    std::optional<Replay> replay;
};

Difference file_fact(Tick tick, std::string field, std::string left, std::string right) {
    return {tick - 1, {}, {}, "(file)", std::move(field), std::move(left), std::move(right)};
}

// Two machines that desynced recorded the same input, so simulating their replays here shows nothing. Only the digests
// and keyframes that they recorded differ.
Compared compare_recorded(Replay& left, Replay& right, std::optional<Difference>& digests) {
    const auto left_digest = left.recorded_digest();
    const auto right_digest = right.recorded_digest();
    if (!digests && left_digest && right_digest && left_digest != right_digest)
        digests = file_fact(left.world().tick(), "digest", to_hex(*left_digest), to_hex(*right_digest));
    if (!digests)
        return std::nullopt;
    const Result<std::optional<World>> left_world = left.recorded_world();
    const Result<std::optional<World>> right_world = right.recorded_world();
    if (!left_world || !right_world)
        return fail(!left_world ? left_world.error() : right_world.error());
    if (!*left_world && !*right_world)
        return std::nullopt;
    return first_difference(*left_world ? **left_world : left.world(), *right_world ? **right_world : right.world());
}

Compared compare_replays(Replay& left, Replay& right) {
    const Tick first = std::max(left.first_tick(), right.first_tick());
    const Tick last = std::min(left.last_tick(), right.last_tick());
    if (first > last)
        return fail("the replays have no tick in common");
    Result<> moved = left.seek(first).and_then([&] { return right.seek(first); });
    std::optional<Difference> digests;
    while (moved) {
        if (left.world().checksum() != right.world().checksum())
            return first_difference(left.world(), right.world());
        if (Compared recorded = compare_recorded(left, right, digests); !recorded || *recorded)
            return recorded;
        if (left.world().tick() == last)
            break;
        moved = left.step().and_then([&] { return right.step(); });
    }
    REPRISE_TRY(moved);
    if (!digests && left.last_tick() != right.last_tick())
        return file_fact(last, "last_tick", std::to_string(left.last_tick()), std::to_string(right.last_tick()));
    return digests;
}

} // namespace

Compared detail::compare_files(const Game& game, NamedBytes left, NamedBytes right, const LoadOptions& options,
                               const LookAtWorld& at_left_end) {
    for (const NamedBytes file : {left, right})
        if (!detail::kind_of_file(file.bytes))
            return fail(file.bytes.empty() ? "the file is empty" : "this is no Reprise save or replay",
                        {std::string(file.name)});
    OpenedFile first{left};
    OpenedFile second{right};
    REPRISE_TRY(first.open(game, options));
    REPRISE_TRY(second.open(game, options));
    Compared compared;
    if (first.replay && second.replay) {
        compared = compare_replays(*first.replay, *second.replay);
    } else {
        const Tick tick = (first.saved ? first : second).world().tick();
        REPRISE_TRY(first.seek(tick));
        REPRISE_TRY(second.seek(tick));
        compared = first_difference(first.world(), second.world());
    }
    if (compared && at_left_end) {
        REPRISE_TRY(first.seek(first.replay ? first.replay->last_tick() : 0));
        at_left_end(first.world());
    }
    return compared;
}

Compared first_difference(const Game& game, NamedBytes left, NamedBytes right, const LoadOptions& options) {
    return detail::compare_files(game, left, right, options, {});
}

} // namespace reprise
