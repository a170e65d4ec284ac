#include <reprise/input/reader.hpp>

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

#include "input/matcher.hpp"

namespace reprise::input {
namespace {

using detail::Firing;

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

void age_firings(const detail::Program& program, bool was_frozen, Vector<Firing>& firings) {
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
void age_progress(std::span<detail::Progress> steps) {
    constexpr auto one_tick = std::bit_cast<std::uint32_t>(detail::Progress{1, 0});
    constexpr auto two_or_more = std::bit_cast<std::uint32_t>(detail::Progress{0xFFFE, 0});
    for (detail::Progress& step : steps) {
        std::uint32_t word = 0;
        std::memcpy(&word, &step, sizeof word);
        word = (word & two_or_more) != 0 ? word - one_tick : 0;
        std::memcpy(static_cast<void*>(&step), &word, sizeof word);
    }
}

} // namespace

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
        age_firings(program, before.frozen(), firings_);
    const std::span progress(progress_.data(), progress_.size());
    age_progress(progress);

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
               is_used_up(firing.entry, ticks_since_start(firing));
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
