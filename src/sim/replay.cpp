#include <reprise/sim/replay.hpp>

#include "core/internal/bytes.hpp"
#include "core/internal/format.hpp"
#include "ecs/internal/control.hpp"
#include "ecs/internal/snapshot.hpp"
#include "sim/container.hpp"
#include "sim/file_header.hpp"
#include "sim/input_codec.hpp"

namespace reprise {
namespace detail {

/// Where a replay's parts are, by tick. It points into the file's bytes.
struct ReplayIndex {
    struct Run {
        Tick from = 0;
        Tick to = 0;
        std::uint64_t digest = 0; ///< At `to`.
        std::string_view inputs;
    };
    struct Keyframe {
        Tick tick = 0;
        std::string_view snapshot;
    };

    [[nodiscard]] static Result<ReplayIndex> of(const ChunkFile& file) {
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

    [[nodiscard]] Tick first_tick() const { return keyframes.front().tick; }
    [[nodiscard]] Tick last_tick() const { return runs.empty() ? first_tick() : runs.back().to; }
    /// The first run that ends at `tick` or later, or null.
    [[nodiscard]] const Run* run_reaching(Tick tick) const {
        const auto found =
            std::partition_point(runs.begin(), runs.end(), [&](const Run& run) { return run.to < tick; });
        return found != runs.end() ? &*found : nullptr;
    }
    /// Precondition: `tick >= first_tick()`.
    [[nodiscard]] const Keyframe& keyframe_up_to(Tick tick) const {
        const auto is_reached = [&](const Keyframe& keyframe) { return keyframe.tick <= tick; };
        return *(std::partition_point(keyframes.begin(), keyframes.end(), is_reached) - 1);
    }

    std::vector<Run> runs;
    std::vector<Keyframe> keyframes;
};

} // namespace detail

namespace {

Result<> input_result(const detail::Decoder& decoder, Tick tick) {
    if (decoder.ok())
        return {};
    return fail(detail::format("the input of tick {} cannot be read: {}", tick, decoder.result().error().text()));
}

} // namespace

struct Replay::State {
    Game game;
    std::string bytes;
    LoadOptions options;
    detail::FileHeader header;
    detail::ReplayIndex index;
    std::vector<Diagnostic> warnings;
    std::optional<World> world;
    std::optional<TickInput> input;
    std::optional<detail::Decoder> decoder; ///< Within the run that `input` came from.
    Tick decoder_tick = 0;                  ///< The tick whose input it reads next.
    const detail::ReplayIndex::Run* decoder_run = nullptr;
    Tick agreed = -1;

    Result<> read_file() {
        const Result<detail::ChunkFile> file = read_chunks(detail::FileKind::replay, bytes);
        REPRISE_TRY(file);
        Result<detail::FileHeader> read = detail::read_header(game, file->chunks[0].payload, options, warnings);
        REPRISE_TRY(read);
        Result<detail::ReplayIndex> built = detail::ReplayIndex::of(*file);
        REPRISE_TRY(built);
        header = std::move(*read);
        index = std::move(*built);
        if (!file->finished)
            warnings.push_back(
                {detail::format("the recording was never finished; it reaches tick {}", index.last_tick()),
                 {},
                 Severity::warning});
        return {};
    }

    // A replay of a whole match starts from its set-up, so that verifying covers `initialize` too.
    Result<> start_world() {
        Result<World> loaded = load_state(game, header, index.keyframes.front().snapshot, options);
        REPRISE_TRY(loaded);
        world = std::move(*loaded);
        input = world->blank_input();
        if (world->tick() != 0)
            return {};
        return create_world(game, header, options).map([&](World created) { world = std::move(created); });
    }

    Result<World> load_keyframe(const detail::ReplayIndex::Keyframe& keyframe) const {
        return load_state(game, header, keyframe.snapshot, options);
    }

    Result<> read_input_of(Tick tick) {
        const detail::ReplayIndex::Run* run = index.run_reaching(tick + 1);
        if (run == nullptr || tick < run->from)
            return fail(detail::format("the replay has no input for tick {}", tick));
        if (run != decoder_run || decoder_tick > tick) {
            decoder.emplace(run->inputs, options.content);
            decoder_run = run;
            decoder_tick = run->from;
            input = world->blank_input();
        }
        for (; decoder_tick <= tick; ++decoder_tick)
            read_input(*decoder, *world, *input);
        return input_result(*decoder, tick);
    }
};

Result<std::map<Tick, std::uint64_t>> detail::read_replay_input(std::string_view bytes, const World& start,
                                                                const std::function<void(const TickInput&)>& take) {
    const Result<ReplayIndex> index = read_chunks(FileKind::replay, bytes).and_then(ReplayIndex::of);
    REPRISE_TRY(index);
    std::map<Tick, std::uint64_t> digests;
    for (const ReplayIndex::Run& run : index->runs) {
        Decoder decoder(run.inputs, start.content());
        TickInput input = start.blank_input();
        for (Tick tick = run.from; tick < run.to; ++tick) {
            read_input(decoder, start, input);
            REPRISE_TRY(input_result(decoder, tick));
            take(input);
        }
        digests[run.to] = run.digest;
    }
    return digests;
}

Result<Replay> Replay::open(const Game& game, std::string bytes, LoadOptions options) {
    auto state = std::make_unique<State>(State{game, std::move(bytes), std::move(options)});
    REPRISE_TRY(state->read_file());
    REPRISE_TRY(state->start_world());
    return Replay(std::move(state));
}

Replay::Replay(std::unique_ptr<State> state) : state_(std::move(state)) {}
Replay::Replay(Replay&& other) noexcept = default;
Replay& Replay::operator=(Replay&& other) noexcept = default;
Replay::~Replay() = default;

World& Replay::world() {
    return *state_->world;
}

Tick Replay::first_tick() const {
    return state_->index.first_tick();
}

Tick Replay::last_tick() const {
    return state_->index.last_tick();
}

std::span<const Diagnostic> Replay::warnings() const {
    return state_->warnings;
}

const TickInput& Replay::input() const {
    return *state_->input;
}

Result<> Replay::step() {
    return state_->read_input_of(world().tick()).map([&] { world().step(input()); });
}

// Takes the cheapest way to the tick: a rewind if it is in history, and otherwise simulation from the present or from
// the nearest keyframe, whichever is later.
Result<> Replay::seek(Tick tick) {
    if (tick < first_tick() || tick > last_tick())
        return fail(detail::format("cannot seek to tick {}: the replay reaches from tick {} to {}", tick, first_tick(),
                                   last_tick()));
    if (tick >= world().oldest_tick() && tick <= world().tick())
        return world().rewind(tick);
    const detail::ReplayIndex::Keyframe& keyframe = state_->index.keyframe_up_to(tick);
    if (tick < world().tick() || keyframe.tick > world().tick()) {
        const Result<World> loaded = state_->load_keyframe(keyframe);
        REPRISE_TRY(loaded);
        world().restore(*loaded);
    }
    // The earlier ticks would drop out of history before the end, so they need no journal.
    while (world().tick() < tick - state_->options.history)
        REPRISE_TRY(state_->read_input_of(world().tick()).map([&] { world().step_confirmed(input()); }));
    while (world().tick() < tick)
        REPRISE_TRY(step());
    return {};
}

std::optional<std::uint64_t> Replay::recorded_digest() const {
    const detail::ReplayIndex::Run* run = state_->index.run_reaching(state_->world->tick());
    return run != nullptr && run->to == state_->world->tick() ? std::optional(run->digest) : std::nullopt;
}

Result<std::optional<World>> Replay::recorded_world() const {
    const detail::ReplayIndex::Keyframe& keyframe = state_->index.keyframe_up_to(state_->world->tick());
    if (keyframe.tick != state_->world->tick())
        return std::nullopt;
    return state_->load_keyframe(keyframe).map([](World loaded) { return std::optional(std::move(loaded)); });
}

// Digests are recorded often but say only that the states differ. After a mismatch this goes on to the next keyframe,
// whose whole state can say where they differ.
Result<std::optional<Replay::Mismatch>> Replay::verify(std::optional<Tick> until) {
    std::optional<Mismatch> mismatch;
    for (;;) {
        const Tick tick = world().tick();
        if (const std::optional<std::uint64_t> recorded = mismatch ? std::nullopt : recorded_digest()) {
            if (*recorded == world().digest())
                state_->agreed = tick;
            else
                mismatch = Mismatch{state_->agreed, tick};
        }
        if (mismatch) {
            const Result<std::optional<World>> recorded = recorded_world();
            REPRISE_TRY(recorded);
            if (*recorded) {
                mismatch->at_keyframe = first_difference(**recorded, world());
                return mismatch;
            }
        }
        if (tick == last_tick() || (!mismatch && until && tick >= *until))
            return mismatch;
        REPRISE_TRY(step());
    }
}

} // namespace reprise
