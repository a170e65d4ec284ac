#include <reprise/sim/replay.hpp>

#include "core/internal/format.hpp"
#include "sim/file_header.hpp"
#include "sim/input_codec.hpp"
#include "sim/recorded_states.hpp"

namespace reprise {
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
    std::string content_changes;
    std::optional<detail::RecordedStates> recorded;
    Tick agreed = -1;
    FaultLog faults;

    Result<> read_file() {
        const Result<detail::ChunkFile> file = read_chunks(detail::FileKind::replay, bytes);
        REPRISE_TRY(file);
        Result<detail::FileHeader> read = detail::read_header(game, file->chunks[0].payload, options, warnings);
        REPRISE_TRY(read);
        Result<detail::ReplayIndex> built = detail::ReplayIndex::of(*file);
        REPRISE_TRY(built);
        header = std::move(*read);
        content_changes = detail::content_changes(header.content, options.content);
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

    std::optional<std::string> difference(const World& simulated) {
        const Result<detail::RecordedStates::Verdict> verdict = recorded->compare(simulated);
        if (!verdict || verdict->is != detail::RecordedStates::Verdict::Is::different)
            return {};
        return verdict->fields.empty() ? "" : recorded->name(verdict->fields.front(), simulated);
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

Result<> detail::ReplayAccess::read_input(const Replay& replay, const std::function<void(const TickInput&)>& take) {
    const Replay::State& state = *replay.state_;
    for (const ReplayIndex::Run& run : state.index.runs) {
        Decoder decoder(run.inputs, state.options.content);
        TickInput input = state.world->blank_input();
        for (Tick tick = run.from; tick < run.to; ++tick) {
            detail::read_input(decoder, *state.world, input);
            REPRISE_TRY(input_result(decoder, tick));
            take(input);
        }
    }
    return {};
}

std::optional<std::string> detail::ReplayAccess::difference(Replay& replay, const World& world) {
    return replay.state_->index.digest_at(world.tick()) ? replay.state_->difference(world) : std::nullopt;
}

Result<Replay> Replay::open(const Game& game, std::string bytes, LoadOptions options) {
    auto state = std::make_unique<State>(State{game, std::move(bytes), std::move(options)});
    REPRISE_TRY(state->read_file());
    REPRISE_TRY(state->start_world());
    Result<detail::RecordedStates> recorded =
        detail::RecordedStates::of(state->index, *state->world, !state->content_changes.empty());
    REPRISE_TRY(recorded);
    state->recorded = std::move(*recorded);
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

const std::string& Replay::content_changes() const {
    return state_->content_changes;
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
    return state_->index.digest_at(state_->world->tick());
}

Result<std::optional<World>> Replay::recorded_world() const {
    const detail::ReplayIndex::Keyframe* keyframe = state_->index.keyframe_at(state_->world->tick());
    if (keyframe == nullptr)
        return std::nullopt;
    return state_->load_keyframe(*keyframe).map([](World loaded) { return std::optional(std::move(loaded)); });
}

std::optional<std::string> Replay::difference() {
    return state_->difference(world());
}

std::vector<std::string> Replay::not_compared() const {
    return state_->recorded->not_compared(*state_->world);
}

// Hashes say only which field differs, and a digest not even that. So after a difference this goes on to the next
// keyframe, whose whole state has the entity and the values. A difference of digests alone is withdrawn if the fields
// that are recorded next agree while the digests still differ, since the game then holds other things than it did.
Result<std::optional<Replay::Mismatch>> Replay::verify(std::optional<Tick> until) {
    using Is = detail::RecordedStates::Verdict::Is;
    detail::RecordedStates& recorded = *state_->recorded;
    Mismatch found{.differs = -1};
    std::vector<detail::FieldTree::Index> fields;
    for (;;) {
        const Tick tick = world().tick();
        const detail::ReplayIndex::Keyframe* keyframe = state_->index.keyframe_at(tick);
        if (fields.empty()) {
            Result<detail::RecordedStates::Verdict> verdict = recorded.compare(world());
            REPRISE_TRY(verdict);
            if (verdict->is == Is::alike && recorded_digest())
                found.differs = -1;
            if (verdict->is == Is::alike && keyframe != nullptr)
                REPRISE_TRY(state_->load_keyframe(*keyframe)); // It refuses what was dropped without a word.
            if (verdict->is == Is::different && !found.plays_differently()) {
                found.differs = tick;
                for (const detail::FieldTree::Index field : verdict->fields)
                    found.other_fields.push_back(recorded.name(field, world()));
            }
            if (verdict->is != Is::unknown && !found.plays_differently())
                state_->agreed = tick;
            fields = std::move(verdict->fields);
        }
        if (found.plays_differently() && keyframe != nullptr) {
            found.at_keyframe = recorded.explain(*keyframe, world(), fields);
            break;
        }
        if (tick == last_tick() || (!found.plays_differently() && until && tick >= *until))
            break;
        REPRISE_TRY(step());
    }

    state_->faults.collect(world());
    if (!found.plays_differently() && state_->faults.empty())
        return std::nullopt;
    found.agreed = state_->agreed;
    found.faults = state_->faults;
    if (!found.other_fields.empty()) {
        found.field = std::move(found.other_fields.front());
        found.other_fields.erase(found.other_fields.begin());
    }
    return found;
}

// Ticks count from 0, so states that differ after N ticks were made to by tick N - 1.
std::string Replay::Mismatch::text() const {
    using detail::format;
    constexpr std::size_t most_named = 5;
    if (!plays_differently())
        return faults.text();
    const bool is_exact = differs == agreed + 1;
    std::string text = agreed < 0 ? "the match differs from the start"
                       : is_exact ? format("the match first differs on tick {}", agreed)
                                  : format("the match first differs between ticks {} and {}", agreed, differs - 1);
    if (!field.empty())
        text += ", in " + field;
    for (std::size_t index = 0; index < std::min(other_fields.size(), most_named); ++index)
        text += ", " + other_fields[index];
    if (other_fields.size() > most_named)
        text += format(" and {} more", other_fields.size() - most_named);
    if (at_keyframe)
        text += "\nat the next keyframe, recorded against simulated: " + at_keyframe->text();
    return faults.empty() ? text : text + "\n" + faults.text();
}

} // namespace reprise
