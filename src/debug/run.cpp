#include <reprise/debug.hpp>

#include "debug/condition.hpp"
#include "debug/internal/playback.hpp"
#include "sim/internal/files.hpp"

namespace reprise::debug {
namespace {

using detail::format;
using detail::Playback;
using detail::Recording;

/// A recording that starts at `start` and has no input yet.
std::shared_ptr<Recording> recording_of_file(const World& start, std::span<const Diagnostic> warnings,
                                             std::string_view file, std::vector<std::string> buttons) {
    auto recording = std::make_shared<Recording>(
        Recording{.tape = detail::Tape(start.tick()), .last = start.tick() - 1, .buttons = std::move(buttons)});
    for (const Diagnostic& warning : warnings)
        recording->warnings.emplace_back(warning).location.file = file;
    return recording;
}

} // namespace

Result<Run> Run::open_replay(const Game& game, NamedBytes file, RunOptions options) {
    Result<Replay> replay = Replay::open(game, std::string(file.bytes),
                                         {.content = options.content, .accept_other_content = true, .live_edit = true});
    if (!replay)
        return fail(std::move(replay.error()), file.name);
    const World start = replay->world().clone();
    const auto recording = recording_of_file(start, replay->warnings(), file.name, std::move(options.buttons));
    Result<> read = reprise::detail::ReplayAccess::read_input(
        *replay, [&](const TickInput& input) { recording->tape.append(input); });
    if (!read)
        return fail(std::move(read.error()), file.name);
    recording->replay = std::move(*replay);
    recording->last = recording->tape.end() - 1;
    return Playback::start(start, recording);
}

Result<Run> Run::open_save(const Game& game, NamedBytes file, RunOptions options) {
    Result<Loaded> loaded =
        load(game, file.bytes, {.content = options.content, .accept_other_content = true, .live_edit = true});
    if (!loaded)
        return fail(std::move(loaded.error()), file.name);
    return Playback::start(loaded->world,
                           recording_of_file(loaded->world, loaded->warnings, file.name, std::move(options.buttons)));
}

Run::Run(std::unique_ptr<Playback> playback) : playback_(std::move(playback)) {}
Run::Run(Run&& other) noexcept = default;
Run& Run::operator=(Run&& other) noexcept = default;
Run::~Run() = default;

Tick Run::first_tick() const {
    return playback_->first();
}

Tick Run::last_tick() const {
    return playback_->recording()->tape.end() - 1;
}

std::span<const Diagnostic> Run::warnings() const {
    return playback_->recording()->warnings;
}

Tick Run::tick() const {
    return world().tick() - 1;
}

const World& Run::world() const {
    return playback_->cursor();
}

Result<> Run::check_tick(Tick tick) const {
    if (tick < first_tick() || tick > last_tick())
        return fail(format("there is no tick {}: the run goes from {} to {}", tick, first_tick(), last_tick()));
    return {};
}

Result<> Run::seek(Tick tick) {
    REPRISE_TRY(check_tick(tick));
    playback_->reach(tick);
    playback_->at(tick);
    return {};
}

Result<std::optional<std::string>> Run::field(std::string_view path) const {
    const Result<detail::WorldField> named = detail::WorldField::parse(path, world());
    REPRISE_TRY(named);
    if (named->text != path)
        return fail(format("expected the end of the path after {}", named->text));
    const std::optional<Entity>& owner = named->owner;
    if (!owner)
        return fail(format("a component needs its entity, as in 3v1.{}", path));
    return named->line(world(), *owner, playback_->buttons(), true);
}

Result<std::vector<Entity>> Run::matching(std::string_view condition) const {
    return detail::Condition::parse(condition, world(), playback_->buttons()).map([&](detail::Condition parsed) {
        return parsed.matching(world());
    });
}

std::vector<Change> changes(const Run& left, const Run& right, std::size_t most) {
    return detail::changes_between(Playback::of(left), Playback::of(right), right.world(), most);
}

} // namespace reprise::debug
