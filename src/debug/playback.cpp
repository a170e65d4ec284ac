#include "debug/internal/playback.hpp"

#include "debug/internal/trees.hpp"
#include "ecs/internal/stepping.hpp"
#include "sim/internal/files.hpp"

namespace reprise::debug::detail {
namespace {

/// How many ticks the cursor can go back by rewinding, without a keyframe.
constexpr Tick cursor_history = 128;

/// Collects commands between systems, since most are issued and taken within one tick.
class CommandObserver final : public reprise::detail::StepObserver {
public:
    CommandObserver(const World& world, Activity& activity) : world_(&world), activity_(&activity) {}

    void after_system(const reprise::detail::StepPause& /*pause*/) override { look(); }

    void look() const {
        world_->each<actor::Actor>([&](Entity entity, const actor::Actor& actor) {
            for (const actor::Command& command : actor.commands())
                if (std::vector<actor::Command>& seen = activity_->commands[entity]; !has_command(seen, command))
                    seen.push_back(command);
        });
    }

private:
    const World* world_;
    Activity* activity_;
};

LogEntry entry_of(const CueEvent& cue, const World& world) {
    if (const auto* logged = cue.as<script::Logged>())
        return {world.tick() - 1, LogEntry::Kind::log, logged->text()};
    const ValueTree tree = tree_of(*cue.type, cue.data(), tree_options(world.content(), {}));
    return {world.tick() - 1, LogEntry::Kind::cue, cue.type->name + (tree.children.empty() ? "" : " " + tree.line())};
}

} // namespace

bool has_command(std::span<const actor::Command> commands, const actor::Command& command) {
    return std::any_of(commands.begin(), commands.end(), [&](const actor::Command& other) {
        return other.payload == command.payload && other.due == command.due;
    });
}

Run Playback::start(const World& start, std::shared_ptr<Recording> recording) {
    if (recording->buttons.empty())
        recording->buttons = input::default_buttons();
    return Run(std::make_unique<Playback>(start, std::move(recording)));
}

Playback::Playback(const World& start, std::shared_ptr<Recording> recording)
    : recording_(std::move(recording)), frontier_(start.clone()), cursor_(start.clone(cursor_history)),
      input_(start.blank_input()) {
    keyframes_.push_back(start.clone());
    check_digest();
    lanes_.record(start);
    for (const Fault& fault : start.faults())
        log_.push_back({first(), LogEntry::Kind::fault, fault.system + ": " + fault.message});
}

void Playback::advance() {
    if (frontier_.tick() == recording_->tape.end()) {
        const Result<std::optional<TickInput>> input = recording_->play(frontier_);
        if (!input)
            recording_->warnings.push_back({"the match ends early: " + input.error().text(), {}, Severity::warning});
        if (!input || !*input) {
            recording_->last = reached();
            return;
        }
        recording_->tape.append(**input);
    }
    recording_->tape.read(frontier_.tick(), input_);
    frontier_.step(input_);
    check_digest();
    lanes_.record(frontier_);
    extend_log();
    if (keyframe_up_to(reached()) == reached())
        keep_keyframe();
}

void Playback::reach(Tick tick) {
    REPRISE_EXPECTS(tick < recording_->tape.end(), "the tape does not hold this tick");
    while (reached() < tick)
        advance();
}

// Each tick is checked once, by the run that gets there first. That is never the run after an edit.
void Playback::check_digest() {
    if (!recording_->replay || frontier_.tick() <= recording_->compared)
        return;
    recording_->compared = frontier_.tick();
    const std::optional<std::string> field = reprise::detail::ReplayAccess::difference(*recording_->replay, frontier_);
    if (!field)
        return;
    recording_->replay.reset();
    const std::string text = format("the recorded input plays out differently here, at the latest from tick {} on{}",
                                    std::max(reached(), 0), field->empty() ? "" : ", in " + *field);
    recording_->warnings.push_back({text, {}, Severity::warning});
}

// Once there are too many keyframes, every second one goes and the interval doubles. So memory stays bounded, and a
// longer match or a larger world has its keyframes further apart.
void Playback::keep_keyframe() {
    constexpr std::size_t entities_in_all_keyframes = 1'500'000;
    constexpr std::size_t fewest_keyframes = 4;
    constexpr std::size_t most_keyframes = 256;
    const std::size_t entities = std::size_t{WorldReader(frontier_).indices()} + 1;
    keyframes_.push_back(frontier_.clone());
    if (keyframes_.size() <= std::clamp(entities_in_all_keyframes / entities, fewest_keyframes, most_keyframes))
        return;
    interval_ *= 2;
    const Tick start = keyframes_.front().tick();
    std::erase_if(keyframes_, [&](const World& keyframe) { return (keyframe.tick() - start) % interval_ != 0; });
}

void Playback::extend_log() {
    constexpr std::size_t most_entries = 1'000'000;
    constexpr std::size_t most_in_a_tick = 64;
    const std::span<const CueEvent> cues = frontier_.poll_cues();
    if (log_.size() >= most_entries)
        return;
    for (const Fault& fault : frontier_.faults())
        if (fault.tick == reached())
            log_.push_back({fault.tick, LogEntry::Kind::fault, fault.system + ": " + fault.message});
    for (const Fault& notice : frontier_.notices())
        if (notice.tick == reached())
            log_.push_back({notice.tick, LogEntry::Kind::log, notice.system + ": " + notice.message});
    std::size_t count = 0;
    for (const CueEvent& cue : cues)
        if (cue.state == CueState::confirmed && ++count <= most_in_a_tick)
            log_.push_back(entry_of(cue, frontier_));
    if (count > most_in_a_tick)
        log_.push_back({reached(), LogEntry::Kind::cue, format("and {} more", count - most_in_a_tick)});
}

const World& Playback::at(Tick tick) {
    REPRISE_EXPECTS(tick >= first() && tick <= reached(), "the playback has not reached this tick");
    const Tick target = tick + 1;
    if (target >= cursor_.oldest_tick() && target <= cursor_.tick() && cursor_.rewind(target))
        return cursor_;
    const World& keyframe = keyframes_[static_cast<std::size_t>((tick - first()) / interval_)];
    // The cursor goes on from where it is unless the keyframe saves more than one step, since restoring copies the
    // world and drops its history.
    if (target < cursor_.tick() || keyframe.tick() > cursor_.tick() + 1)
        cursor_.restore(keyframe);
    while (cursor_.tick() < target) {
        recording_->tape.read(cursor_.tick(), input_);
        cursor_.step(input_);
    }
    return cursor_;
}

const World& Playback::watch(Tick tick, Activity& activity) {
    REPRISE_EXPECTS(tick <= reached(), "the playback has not reached this tick");
    activity = {};
    if (tick == first())
        return at(tick);
    CommandObserver observer(at(tick - 1), activity);
    observer.look();
    recording_->tape.read(tick, input_);
    script::detail::log_pulses(cursor_, &activity.pulses);
    reprise::detail::step_observed(cursor_, input_, observer);
    script::detail::log_pulses(cursor_, nullptr);
    return cursor_;
}

std::span<const LogEntry> Playback::log(Tick from, Tick to) const {
    const auto begin =
        std::partition_point(log_.begin(), log_.end(), [&](const LogEntry& entry) { return entry.tick < from; });
    return {begin, std::partition_point(begin, log_.end(), [&](const LogEntry& entry) { return entry.tick <= to; })};
}

} // namespace reprise::debug::detail
