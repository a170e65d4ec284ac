#include "debug/playback.hpp"

#include "core/format.hpp"
#include "debug/item.hpp"

namespace reprise::debug {
namespace {

/// So far back the cursor steps by undoing, rather than from a keyframe.
constexpr Tick cursor_history = 128;

class CommandObserver final : public reprise::detail::StepObserver {
public:
    CommandObserver(const World& world, Activity& activity) : world_(&world), activity_(&activity) {}

    void after_system(WorldCore& /*world*/, std::size_t /*system*/) override { look(); }

    void look() const {
        world_->each<actor::Actor>([&](Entity entity, const actor::Actor& actor) {
            for (const actor::Command& command : actor.commands()) {
                std::vector<actor::Command>& seen = activity_->commands[entity];
                if (std::none_of(seen.begin(), seen.end(),
                                 [&](const actor::Command& known) { return same_command(known, command); }))
                    seen.push_back(command);
            }
        });
    }

private:
    const World* world_;
    Activity* activity_;
};

LogEntry entry_of(const CueEvent& cue, const World& world) {
    if (const auto* logged = cue.as<script::Logged>())
        return {world.tick() - 1, LogEntry::Kind::log, logged->text()};
    const Item item = describe(*cue.type, cue.data(), world.content(), {});
    return {world.tick() - 1, LogEntry::Kind::cue, cue.type->name + (item.children.empty() ? "" : " " + item.line())};
}

} // namespace

Playback::Playback(const World& start, const Tape& tape)
    : tape_(&tape), frontier_(start.clone()), cursor_(start.clone(cursor_history)), input_(start.blank_input()) {
    keyframes_.push_back(start.clone());
    lanes_.record(start);
    for (const Fault& fault : start.faults())
        log_.push_back({first(), LogEntry::Kind::fault, fault.system + ": " + fault.message});
}

void Playback::advance() {
    tape_->read(frontier_.tick(), input_);
    frontier_.step(input_);
    lanes_.record(frontier_);
    extend_log();
    if (keyframe_up_to(reached()) == reached())
        keep_keyframe();
}

// Memory stays bounded: a longer match or a larger world has its keyframes further apart.
void Playback::keep_keyframe() {
    constexpr std::size_t entities_kept = 1'500'000;
    const std::size_t entities = std::size_t{WorldCore::of(frontier_).roster.indices()} + 1;
    keyframes_.push_back(frontier_.clone());
    if (keyframes_.size() <= std::clamp<std::size_t>(entities_kept / entities, 4, 256))
        return;
    std::vector<World> kept;
    for (std::size_t index = 0; index < keyframes_.size(); index += 2)
        kept.push_back(std::move(keyframes_[index]));
    keyframes_ = std::move(kept);
    interval_ *= 2;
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
    std::size_t count = 0;
    for (const CueEvent& cue : cues)
        if (cue.state == CueState::confirmed && ++count <= most_in_a_tick)
            log_.push_back(entry_of(cue, frontier_));
    if (count > most_in_a_tick)
        log_.push_back(
            {reached(), LogEntry::Kind::cue, reprise::detail::format("and {} more", count - most_in_a_tick)});
}

const World& Playback::at(Tick tick) {
    REPRISE_EXPECTS(tick >= first() && tick <= reached(), "the playback has not reached this tick");
    const Tick target = tick + 1;
    if (target >= cursor_.oldest_tick() && target <= cursor_.tick() && cursor_.rewind(target))
        return cursor_;
    const World& keyframe = keyframes_[static_cast<std::size_t>((tick - first()) / interval_)];
    // One step is cheaper than a copy, and keeps the history.
    if (target < cursor_.tick() || keyframe.tick() > cursor_.tick() + 1)
        cursor_.restore(keyframe);
    while (cursor_.tick() < target) {
        tape_->read(cursor_.tick(), input_);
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
    tape_->read(tick, input_);
    script::detail::log_pulses(cursor_, &activity.pulses);
    WorldCore::of(cursor_).step(input_, &observer);
    script::detail::log_pulses(cursor_, nullptr);
    return cursor_;
}

std::span<const LogEntry> Playback::log(Tick from, Tick to) const {
    const auto begin =
        std::partition_point(log_.begin(), log_.end(), [&](const LogEntry& entry) { return entry.tick < from; });
    return {begin, std::partition_point(begin, log_.end(), [&](const LogEntry& entry) { return entry.tick <= to; })};
}

} // namespace reprise::debug
