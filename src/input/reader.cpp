#include <reprise/input/reader.hpp>

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <utility>

#include "input/program.hpp"

namespace reprise::input {
namespace detail {
namespace {

static_assert((max_steps - 1) * max_window <= 0xFFFF, "a duration must fit its 16 bits");
static_assert(max_command_ticks + max_grace < 0xFFFF, "an age and a charge must fit their 16 bits");

/// The order of a reader's firings, apart from their age.
bool in_earlier_entry(const Firing& a, const Firing& b) {
    return a.command != b.command ? a.command < b.command : a.entry < b.entry;
}

/// Advances all commands by one tick.
///
/// A step is completed when its condition is true and its parent was completed recently enough. Completing a step
/// starts a countdown in the step's slot, and completing a command's last step fires the command. The matcher looks
/// only at the nodes that this tick's stick movement or changed buttons can make true.
///
/// It never searches the history, and keeps only the latest completion of each step. That loses nothing: a later
/// completion never has an earlier first step, so it is at least as good for the rules on windows, strictness, time and
/// consumption.
class Matcher {
public:
    /// `progress` has already been aged by this tick. `since_change` counts from the last earlier tick with a change.
    Matcher(const Program& program, const TickSignals& signals, Facing facing, std::uint32_t since_change,
            Progress* progress, Vector<Firing>& firings)
        : program_(&program), signals_(&signals), by_movement_(program.by_movement.row(signals.movement)),
          by_facing_(program.by_facing.row(static_cast<std::size_t>(facing))),
          changed_buttons_(static_cast<std::uint32_t>(signals.pressed | signals.released)), since_change_(since_change),
          progress_(progress), firings_(&firings) {}

    // Nodes are visited from the highest index down, so children come before their parents, and each sees its parent as
    // it was before this tick. Steps that may share a tick with their parent are handled by `complete_step`.
    void run() {
        for (std::size_t word = program_->by_movement.words(); word-- > 0;) {
            std::uint64_t candidates = by_movement_[word];
            for (std::uint32_t rest = changed_buttons_; rest != 0; rest &= rest - 1)
                candidates |= program_->by_button.row(std::countr_zero(rest))[word];
            for (candidates &= by_facing_[word]; candidates != 0;) {
                const int bit = 63 - std::countl_zero(candidates);
                candidates ^= std::uint64_t{1} << bit;
                const Node& node = program_->nodes[word * 64 + bit];
                std::uint32_t duration = 0;
                if (node.parent_slot != no_slot) {
                    const Progress parent = progress_[node.parent_slot];
                    const std::uint32_t gap = node.parent_lifetime - parent.ticks_left;
                    if (gap > node.window || (node.strict && gap > since_change_))
                        continue;
                    duration = parent.duration + gap;
                }
                if (program_->bytecode.evaluate(node.address, *signals_))
                    complete_step(node, duration);
            }
        }
        if (!program_->restarting.empty())
            restart_entries();
    }

private:
    /// Under MUGEN's rules, forgets the progress of the entries that fired on this tick or whose time ends with it.
    void restart_entries() {
        for (const std::uint16_t index : program_->restarting) {
            const Entry& entry = program_->entries[index];
            // A countdown at 1 is on its last tick.
            if (entry.clock != no_slot && progress_[program_->nodes[entry.clock].slot].ticks_left == 1)
                restart(entry);
        }
        for (const Firing& firing : std::as_const(*firings_)) {
            if (firing.ticks_ago != 0)
                continue;
            for (const std::uint16_t index : program_->commands[firing.command].entries) {
                const CommandSpec& spec = program_->source.commands[index];
                if (spec.rules == MatchRules::mugen && (spec.shared || index == firing.entry))
                    restart(program_->entries[index]);
            }
        }
    }

    void restart(const Entry& entry) {
        const std::vector<std::uint32_t>& path = entry.paths[0];
        for (std::size_t step = 0; step + 1 < path.size(); ++step)
            progress_[program_->nodes[path[step]].slot] = {};
        if (entry.clock != no_slot)
            progress_[program_->nodes[entry.clock].slot] = {};
    }

    void complete_step(const Node& node, std::uint32_t duration) {
        if (node.uses_up_parent)
            progress_[node.parent_slot] = {};
        if (node.slot == no_slot)
            return fire(node, static_cast<std::uint16_t>(duration));
        progress_[node.slot] = {node.lifetime, static_cast<std::uint16_t>(duration)};
        // A follower has a higher rank than its parent and there are four ranks, so this recurses at most three times.
        // Under MUGEN's rules it recurses at most once for each step.
        for (const std::uint32_t index : node.followers) {
            const Node& follower = program_->nodes[index];
            if (((follower.buttons & changed_buttons_) != 0 || NodeSets::contains(by_movement_, index)) &&
                NodeSets::contains(by_facing_, index) && program_->bytecode.evaluate(follower.address, *signals_))
                complete_step(follower, duration);
        }
    }

    void fire(const Node& node, std::uint16_t duration) {
        if (!node.uses_up_parent && duration > program_->source.commands[node.entry].time.value_or(duration))
            return;
        const Firing firing{program_->entries[node.entry].command, node.entry, 0, duration, 0};
        const Vector<Firing>& firings = *firings_;
        const auto after = static_cast<std::size_t>(
            std::upper_bound(firings.begin(), firings.end(), firing, in_earlier_entry) - firings.begin());
        // The same firing is found again, with a later start, when the step before also happens on this tick.
        if (after > 0 && firings[after - 1].entry == firing.entry && firings[after - 1].ticks_ago == 0)
            (*firings_)[after - 1] = firing;
        else
            firings_->insert(after, firing);
    }

    const Program* program_;
    const TickSignals* signals_;
    const std::uint64_t* by_movement_;
    const std::uint64_t* by_facing_;
    std::uint32_t changed_buttons_;
    std::uint32_t since_change_;
    Progress* progress_;
    Vector<Firing>* firings_;
};

std::uint64_t ticks_since_start(const Firing& firing) {
    return std::uint64_t{firing.ticks_ago} + firing.duration;
}

/// Whether a later firing of the same entry is available whenever `firing` is, and is withdrawn only if it is too.
/// Dropping such firings keeps their number bounded, however long the buffer or the freeze.
bool is_superseded(const Firing* firing, const Firing* end, int grace) {
    for (const Firing* later = firing + 1; later != end && later->entry == firing->entry; ++later)
        if ((later->age >= grace || later->age == firing->age) &&
            ticks_since_start(*later) <= ticks_since_start(*firing))
            return true;
    return false;
}

void age_firings(const Program& program, bool was_frozen, Vector<Firing>& firings) {
    Firing* const first = firings.data();
    Firing* kept = first;
    for (const Firing* firing = first; firing != firings.end(); ++firing) {
        const CommandSpec& spec = program.source.commands[firing->entry];
        const int age = firing->age + (was_frozen && !spec.ages_frozen ? 0 : 1);
        if (age >= spec.grace + spec.buffer || is_superseded(firing, firings.end(), spec.grace))
            continue;
        *kept = *firing;
        kept->age = static_cast<std::uint16_t>(age);
        kept->ticks_ago += kept->ticks_ago != std::numeric_limits<std::uint32_t>::max() ? 1 : 0;
        ++kept;
    }
    firings.resize(static_cast<std::size_t>(kept - first));
}

// Counts every slot down by one, and zeroes those that run out. It treats a slot as one 32-bit word and has no branch,
// so that the compiler can vectorise it.
void age_progress(std::span<Progress> steps) {
    constexpr auto one_tick = std::bit_cast<std::uint32_t>(Progress{1, 0});
    constexpr auto two_or_more = std::bit_cast<std::uint32_t>(Progress{0xFFFE, 0});
    for (Progress& step : steps) {
        std::uint32_t word = 0;
        std::memcpy(&word, &step, sizeof word);
        word = (word & two_or_more) != 0 ? word - one_tick : 0;
        std::memcpy(static_cast<void*>(&step), &word, sizeof word);
    }
}

} // namespace
} // namespace detail

using detail::Firing;

void Reader::bind(const detail::Program& program) {
    list_ = program.fingerprint;
    holds_.resize(program.bytecode.timers.size());
    program.bytecode.start_timers(holds_.data());
    progress_.resize(program.slots.size());
    constexpr std::size_t usual_firings = 32;
    firings_.reserve(std::min(2 * program.entries.size(), usual_firings));
}

bool Reader::fits(const CommandList& commands) const {
    return list_ == commands.program().fingerprint || list_ == 0;
}

const detail::Program& Reader::program_of(const CommandList& commands) const {
    REPRISE_EXPECTS_OR_FAULT(
        fits(commands), "this Reader belongs to another command list; replace it with a new Reader to change lists");
    return commands.program();
}

void Reader::update(const CommandList& commands, Pad pad, Facing facing, bool frozen) {
    const detail::Program& program = program_of(commands);
    if (list_ == 0)
        bind(program);
    const Frame before = controller_.now();
    controller_.update(pad, program.source.socd, facing, frozen);
    const Frame now = controller_.now();

    if (!firings_.empty())
        detail::age_firings(program, before.frozen(), firings_);
    const std::span progress(progress_.data(), progress_.size());
    detail::age_progress(progress);

    std::uint16_t* const holds = holds_.data();
    const detail::TickSignals signals = detail::signals_of_tick(before, now, holds);
    const std::uint32_t since_change = std::min<std::uint32_t>(quiet_ticks_ + 1, max_window);
    detail::Matcher(program, signals, now.facing(), since_change, progress.data(), firings_).run();
    program.bytecode.advance_timers(signals.held, holds);
    quiet_ticks_ = now.held() == before.held() ? since_change : 0;
}

bool Reader::fired(CommandId id) const {
    return std::any_of(firings_.begin(), firings_.end(),
                       [&](const Firing& firing) { return firing.command == id && firing.ticks_ago == 0; });
}

bool Reader::available(const CommandList& commands, CommandId id) const {
    return best(commands, [&](CommandId other) { return other == id; }).has_value();
}

std::optional<CommandId> Reader::take(const CommandList& commands) {
    return take(commands, [](CommandId /*id*/) { return true; });
}

bool Reader::consume(const CommandList& commands, CommandId id) {
    return take(commands, [&](CommandId other) { return other == id; }).has_value();
}

void Reader::clear() {
    firings_.clear();
    std::fill(progress_.begin(), progress_.end(), detail::Progress{});
    controller_.invalidate_before(0);
}

const Firing* Reader::choose(const CommandList& commands, Filter allowed) const {
    const std::vector<CommandSpec>& specs = program_of(commands).source.commands;
    const Firing* chosen = nullptr;
    for (const Firing& firing : firings_) {
        const CommandSpec& spec = specs[firing.entry];
        const bool better = chosen == nullptr || spec.priority > specs[chosen->entry].priority ||
                            (spec.priority == specs[chosen->entry].priority && firing.entry <= chosen->entry);
        if (better && firing.age >= spec.grace && allowed.allows(allowed.predicate, firing.command))
            chosen = &firing;
    }
    return chosen;
}

// Removes the chosen firing and the earlier ones of its entry. If the command `clears`, every firing and every motion
// that began on or before the tick of this firing goes too, unless its entry reuses the command.
std::optional<CommandId> Reader::consume_chosen(const CommandList& commands, const Firing* chosen) {
    if (chosen == nullptr)
        return std::nullopt;
    const detail::Program& program = commands.program();
    const Firing taken = *chosen;
    const bool clears = program.source.commands[taken.entry].clears;
    const auto is_used_up = [&](std::uint16_t entry, std::uint64_t since_start) {
        const std::vector<CommandId>& reuses = program.entries[entry].reuses;
        return clears && since_start >= taken.ticks_ago &&
               !std::binary_search(reuses.begin(), reuses.end(), taken.command);
    };
    firings_.erase_if([&](const Firing& firing) {
        return (firing.entry == taken.entry && firing.ticks_ago >= taken.ticks_ago) ||
               is_used_up(firing.entry, detail::ticks_since_start(firing));
    });
    if (clears) {
        controller_.invalidate_before(taken.ticks_ago);
        detail::Progress* step = progress_.data();
        for (const std::uint32_t index : program.slots) {
            const detail::Node& node = program.nodes[index];
            if (step->ticks_left != 0 && is_used_up(node.entry, node.lifetime - step->ticks_left + step->duration))
                *step = {};
            ++step;
        }
    }
    return taken.command;
}

} // namespace reprise::input

// reader.hpp declares this as compiled, so that games need not instantiate it.
template const reprise::Type& reprise::type_of<reprise::input::Reader>();
