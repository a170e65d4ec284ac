#include "input/matcher.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace reprise::input::detail {

static_assert((max_steps - 1) * max_window <= 0xFFFF, "a duration must fit its 16 bits");
static_assert(max_command_ticks + max_grace < 0xFFFF, "an age and a charge must fit their 16 bits");

Matcher::Matcher(const Program& program, const TickSignals& signals, Facing facing, std::uint32_t since_change,
                 Progress* progress, Vector<Firing>& firings)
    : program_(&program), signals_(&signals), by_movement_(program.by_movement.row(signals.movement)),
      by_facing_(program.by_facing.row(static_cast<std::size_t>(facing))),
      changed_buttons_(static_cast<std::uint32_t>(signals.pressed | signals.released)), since_change_(since_change),
      progress_(progress), firings_(&firings) {}

// Nodes are visited from the highest index down, so children come before their parents, and each sees its parent as it
// was before this tick. Steps that may share a tick with their parent are handled by `complete_step`.
void Matcher::run() {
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

void Matcher::restart_entries() {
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

void Matcher::restart(const Entry& entry) {
    const std::vector<std::uint32_t>& path = entry.paths[0];
    for (std::size_t step = 0; step + 1 < path.size(); ++step)
        progress_[program_->nodes[path[step]].slot] = {};
    if (entry.clock != no_slot)
        progress_[program_->nodes[entry.clock].slot] = {};
}

void Matcher::complete_step(const Node& node, std::uint32_t duration) {
    if (node.uses_up_parent)
        progress_[node.parent_slot] = {};
    if (node.slot == no_slot) {
        fire(node, static_cast<std::uint16_t>(duration));
        return;
    }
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

void Matcher::fire(const Node& node, std::uint16_t duration) {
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

} // namespace reprise::input::detail
