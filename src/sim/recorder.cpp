#include <reprise/sim/recorder.hpp>

#include "core/internal/format.hpp"
#include "core/internal/output_file.hpp"
#include "ecs/internal/snapshot.hpp"
#include "sim/container.hpp"
#include "sim/hash_track.hpp"
#include "sim/input_codec.hpp"
#include "sim/internal/match_start.hpp"

namespace reprise {
namespace {

std::string ticks_payload(Tick count, const World& world, detail::HashTrackWriter& hashes, detail::Encoder& inputs) {
    detail::ByteWriter payload;
    payload.number(static_cast<std::uint64_t>(count));
    payload.word(world.digest());
    payload.text(hashes.take_block());
    return payload.bytes + inputs.finish();
}

Failure out_of_step(Tick expected, const World& world) {
    return fail(detail::format("the recording expects a world at tick {}, not {}", expected, world.tick()));
}

} // namespace

// It never moves, since its encoder points to its content.
struct Recorder::State {
    State(RecordOptions chosen, const World& world, detail::ChunkWriter writer, detail::HashTrackWriter track,
          detail::OutputFile opened)
        : options(chosen), content(world.content()), chunks(writer), hashes(std::move(track)), file(std::move(opened)),
          tick(world.tick()) {}

    RecordOptions options;
    Content content;
    detail::ChunkWriter chunks;
    detail::HashTrackWriter hashes;
    detail::OutputFile file;
    Tick tick;
    Tick written_tick = tick;
    Tick keyframe_tick = tick;
    std::int64_t next_hashed_tick = 0;
    detail::Encoder inputs{content};
    std::optional<TickInput> previous;

    void add(const TickInput& input) {
        write_input(inputs, input, tick == written_tick ? nullptr : &*previous);
        previous = input;
        ++tick;
    }

    // Hashing costs more than saving, so it waits a tick for each so many bytes that the state has. A digest
    // always has its hashes, since by itself it cannot tell other play from a field that was dropped.
    Result<> hash_fields_if_due(const World& world, bool has_digest) {
        constexpr std::size_t bytes_per_tick = 16'384;
        if (tick < next_hashed_tick && !has_digest)
            return {};
        return hashes.add_sample(world).map([&](std::size_t size) {
            const auto for_its_size = static_cast<std::int64_t>(1 + size / bytes_per_tick);
            next_hashed_tick = tick + std::max<std::int64_t>(options.fields_every, for_its_size);
        });
    }

    Result<> write_ticks(const World& world) {
        const std::string payload = ticks_payload(tick - written_tick, world, hashes, inputs);
        written_tick = tick;
        inputs = detail::Encoder(content);
        return file.append(chunks.chunk(detail::ChunkKind::ticks, payload));
    }

    Result<> write_keyframe(const World& world) {
        keyframe_tick = tick;
        return file.append(chunks.chunk(detail::ChunkKind::state, detail::write_snapshot(world)));
    }
};

Result<Recorder> Recorder::start(const Game& game, const World& world, std::string_view path, RecordOptions options) {
    using namespace detail;
    if (options.digest_every < 1 || options.keyframe_every < 1 || options.fields_every < 1)
        return fail("digests, keyframes and field hashes are at least 1 tick apart");
    ChunkWriter chunks;
    std::string beginning = chunks.preamble(FileKind::replay);
    beginning += chunks.chunk(ChunkKind::header, write_header(game, world));
    beginning += chunks.chunk(ChunkKind::state, write_snapshot(world));
    // A run of no ticks carries the digest of the start.
    Encoder no_inputs(world.content());
    HashTrackWriter hashes(world);
    beginning += chunks.chunk(ChunkKind::ticks, ticks_payload(0, world, hashes, no_inputs));
    return OutputFile::create(path, beginning).map([&](OutputFile file) {
        return Recorder(std::make_unique<State>(options, world, chunks, std::move(hashes), std::move(file)));
    });
}

Recorder::Recorder(std::unique_ptr<State> state) : state_(std::move(state)) {}
Recorder::Recorder(Recorder&& other) noexcept = default;
Recorder& Recorder::operator=(Recorder&& other) noexcept = default;
Recorder::~Recorder() = default;

Result<> Recorder::record(const TickInput& input, const World& world) {
    if (state_ == nullptr)
        return fail("the recording is finished");
    State& state = *state_;
    if (world.tick() != state.tick + 1)
        return out_of_step(state.tick + 1, world);
    const bool ends_run = needs_world();
    state.add(input);
    REPRISE_TRY(state.hash_fields_if_due(world, ends_run));
    if (!ends_run)
        return {};
    REPRISE_TRY(state.write_ticks(world));
    return state.tick - state.keyframe_tick >= state.options.keyframe_every ? state.write_keyframe(world) : Result<>();
}

bool Recorder::needs_world() const {
    return state_ != nullptr && state_->tick + 1 - state_->written_tick >= state_->options.digest_every;
}

Result<> Recorder::record(const TickInput& input) {
    if (state_ == nullptr || needs_world())
        return fail(state_ == nullptr ? "the recording is finished" : "the recording needs the world on this tick");
    state_->add(input);
    return {};
}

Result<> Recorder::finish(const World& world) {
    if (state_ == nullptr)
        return fail("the recording is finished");
    if (world.tick() != state_->tick)
        return out_of_step(state_->tick, world);
    const std::unique_ptr<State> state = std::move(state_);
    if (state->tick != state->written_tick)
        REPRISE_TRY(state->write_ticks(world));
    if (state->tick != state->keyframe_tick)
        REPRISE_TRY(state->write_keyframe(world));
    return state->file.close(detail::ChunkWriter::length_offset, state->chunks.length());
}

} // namespace reprise
