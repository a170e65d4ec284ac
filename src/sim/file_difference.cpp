#include <reprise/sim/replay.hpp>

#include "core/format.hpp"
#include "sim/internal/files.hpp"

namespace reprise {
namespace {

using Compared = Result<std::optional<Difference>>;

Result<Replay> open_named(const Game& game, NamedBytes file, const LoadOptions& options) {
    Result<Replay> replay = Replay::open(game, std::string(file.bytes), options);
    if (!replay)
        return fail(std::move(replay.error()), file.name);
    return replay;
}

Result<World> load_named(const Game& game, NamedBytes file, const LoadOptions& options) {
    Result<Loaded> loaded = load(game, file.bytes, options);
    if (!loaded)
        return fail(std::move(loaded.error()), file.name);
    return std::move(loaded->world);
}

Result<> seek_named(Replay& replay, Tick tick, NamedBytes file) {
    Result<> moved = replay.seek(tick);
    return moved ? moved : fail(std::move(moved.error()), file.name);
}

Difference file_fact(Tick tick, std::string field, std::string left, std::string right) {
    return {tick - 1, {}, {}, "(file)", std::move(field), std::move(left), std::move(right)};
}

// Two machines that desynced recorded equal input, so only the states that they wrote down show it.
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
    const auto is_replay = [](NamedBytes file) { return detail::kind_of_file(file.bytes) == detail::FileKind::replay; };
    if (!is_replay(left)) {
        const Result<World> saved = load_named(game, left, options);
        REPRISE_TRY(saved);
        if (at_left_end)
            at_left_end(*saved);
        const auto compare = [&](const World& world) { return first_difference(*saved, world); };
        if (!is_replay(right))
            return load_named(game, right, options).map(compare);
        Result<Replay> replay = open_named(game, right, options);
        REPRISE_TRY(replay);
        REPRISE_TRY(seek_named(*replay, saved->tick(), right));
        return compare(replay->world());
    }

    Result<Replay> replay = open_named(game, left, options);
    REPRISE_TRY(replay);
    Compared compared;
    if (is_replay(right)) {
        Result<Replay> other = open_named(game, right, options);
        REPRISE_TRY(other);
        compared = compare_replays(*replay, *other);
    } else {
        const Result<World> saved = load_named(game, right, options);
        REPRISE_TRY(saved);
        REPRISE_TRY(seek_named(*replay, saved->tick(), left));
        compared = first_difference(replay->world(), *saved);
    }
    if (compared && at_left_end) {
        REPRISE_TRY(seek_named(*replay, replay->last_tick(), left));
        at_left_end(replay->world());
    }
    return compared;
}

Compared first_difference(const Game& game, NamedBytes left, NamedBytes right, const LoadOptions& options) {
    return detail::compare_files(game, left, right, options, {});
}

} // namespace reprise
