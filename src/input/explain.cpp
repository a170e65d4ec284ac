#include <reprise/input/explain.hpp>

#include <algorithm>

#include <reprise/input/reader.hpp>

#include "input/common.hpp"
#include "input/program.hpp"

namespace reprise::input {
namespace {

using detail::counted;

/// Follows one entry under one facing. Unlike the matcher it forgets nothing, so it can tell how late a step was.
class Attempt {
public:
    Attempt(const detail::Program& program, std::uint16_t entry, Facing facing)
        : program_(&program), entry_(&program.entries[entry]), spec_(&program.source.commands[entry]), facing_(facing),
          path_(entry_->paths[static_cast<std::size_t>(facing)]) {}

    /// Returns whether the entry fires. `last_change` is the latest earlier tick on which a key changed.
    bool advance(std::uint32_t tick, std::uint32_t last_change, const detail::TickSignals& signals, Facing facing) {
        std::optional<Occurrence> before;
        bool fired = false;
        for (std::size_t step = 0; step < path_.size() && step <= reached_.size(); ++step) {
            const std::optional<Occurrence> own = step < reached_.size() ? std::optional(reached_[step]) : std::nullopt;
            if (step > 0 && shares_tick(step))
                before = reached_[step - 1];
            if (program_->bytecode.evaluate(node(step).address, signals) &&
                accepts(step, tick, before, last_change, facing)) {
                if (!own) {
                    reached_.emplace_back();
                    miss_.reset();
                }
                reached_[step] = {tick, step == 0 ? tick : before.value_or(Occurrence{}).start};
                fired = step + 1 == path_.size();
                if (node(step).uses_up_parent && before && reached_[step - 1].tick == before->tick)
                    reached_[step - 1].ending = Ending::used_up;
            }
            before = own;
        }
        if (entry_->clock != detail::no_slot && !reached_.empty() &&
            tick - reached_[0].tick + 1 == program_->nodes[entry_->clock].lifetime)
            end_all(Ending::timed_out);
        return fired;
    }

    /// Under MUGEN's rules, the entry or an alternative has fired.
    void restart() { end_all(Ending::restarted); }

    [[nodiscard]] bool got_further_than(const Attempt& other) const {
        if (reached_.size() != other.reached_.size())
            return reached_.size() > other.reached_.size();
        return miss_ && (!other.miss_ || miss_->distance < other.miss_->distance);
    }

    /// Why an attempt that never fired failed. `longest_holds` has each timer's highest count.
    [[nodiscard]] std::string failure(std::span<const std::uint16_t> longest_holds) const {
        const std::size_t step = reached_.size();
        const std::string text = detail::format("  it got through {} of {}\n  ", step, counted(path_.size(), "step"));
        const std::string subject = detail::format("step {}, {}, ", step + 1, entry_->step_texts[step]);
        if (miss_)
            return text + detail::format("tick {}: {}{}\n", miss_->tick, subject, miss_->cause);
        std::string cause = "never came";
        if (step > 0)
            cause += detail::format(" after {} (last on tick {})", entry_->step_texts[step - 1], reached_.back().tick);
        for (const auto* at = &program_->bytecode.instructions[node(step).address]; at->op != detail::Op::end; ++at)
            if (at->op == detail::Op::charged)
                cause += detail::format(
                    "; the longest hold of {} was {}",
                    detail::signal_names(program_->bytecode.timers[at->operand], program_->source.buttons),
                    counted(longest_holds[at->operand], "tick"));
        return text + subject + cause + "\n";
    }

private:
    /// How MUGEN's rules ended an occurrence of a step, if they did.
    enum class Ending : std::uint8_t { alive, used_up, timed_out, restarted };
    struct Occurrence {
        std::uint32_t tick = 0;
        std::uint32_t start = 0;
        Ending ending = Ending::alive;
    };
    struct Miss {
        std::uint32_t distance = 0;
        std::uint32_t tick = 0;
        std::string cause;
    };

    [[nodiscard]] const detail::Node& node(std::size_t step) const { return program_->nodes[path_[step]]; }

    void end_all(Ending ending) {
        for (Occurrence& occurrence : reached_)
            if (occurrence.ending == Ending::alive)
                occurrence.ending = ending;
    }

    [[nodiscard]] bool shares_tick(std::size_t step) const {
        const std::vector<std::uint32_t>& followers = node(step - 1).followers;
        return std::binary_search(followers.begin(), followers.end(), path_[step]);
    }

    /// Whether a step that is true on `tick` counts. If not, the nearest miss of the furthest step is kept.
    bool accepts(std::size_t step, std::uint32_t tick, std::optional<Occurrence> before, std::uint32_t last_change,
                 Facing facing) {
        const auto refuse = [&](std::uint32_t distance, const auto& cause) {
            if (step == reached_.size() && (!miss_ || distance < miss_->distance))
                miss_ = Miss{distance, tick, cause()};
            return false;
        };
        const bool last = step + 1 == path_.size();
        if (step > 0) {
            const std::string& previous = entry_->step_texts[step - 1];
            const std::uint32_t window = node(step).window;
            // One press is both steps of "F, F", which would be a misleading reason to report.
            if (!before && node(step).address == node(step - 1).address)
                return false;
            if (!before)
                return refuse(max_window,
                              [&] { return "came on the same tick as " + previous + "; it must come later"; });
            const std::uint32_t gap = tick - before->tick;
            const std::uint32_t duration = tick - before->start;
            const auto time = static_cast<std::uint32_t>(spec_->time.value_or(max_trace_ticks));
            if (gap > window)
                return refuse(gap - window, [&] {
                    return detail::format("came {} after {}; its window is {}", counted(gap, "tick"), previous, window);
                });
            if (node(step).strict && last_change > before->tick)
                return refuse(0, [&] {
                    return detail::format("is strict, but a key changed on tick {}, after {}", last_change, previous);
                });
            if (before->ending == Ending::used_up || before->ending == Ending::restarted)
                return refuse(0, [&] { return "came after the command had fired or used up " + previous; });
            if (node(step).uses_up_parent ? before->ending == Ending::timed_out : last && duration > time)
                return refuse(0, [&] {
                    return detail::format("came {} after the first step; the command's time is {}",
                                          counted(duration, "tick"), time);
                });
        }
        if (last && facing != facing_ && entry_->paths[0] != entry_->paths[1])
            return refuse(1, [&] {
                return detail::format("came while facing {}, but the command was entered for the other facing",
                                      facing == Facing::left ? "left" : "right");
            });
        return true;
    }

    const detail::Program* program_;
    const detail::Entry* entry_;
    const CommandSpec* spec_;
    Facing facing_;
    std::span<const std::uint32_t> path_;
    /// The latest occurrence of each step that was ever reached.
    std::vector<Occurrence> reached_;
    std::optional<Miss> miss_;
};

/// Plays `trace` to one entry, and adds to `text` when it fired or else why it did not. Returns whether it fired.
bool explain_entry(const CommandList& commands, std::uint16_t entry, std::span<const PadRun> trace, std::string& text) {
    constexpr std::uint32_t most_listed = 20;
    const detail::Program& program = commands.program();
    const CommandSpec& spec = program.source.commands[entry];
    std::vector<Attempt> attempts;
    // Only the facings that occur in the trace are tried, since a miss under another one would explain nothing.
    for (const Facing facing : detail::both_facings)
        if (std::any_of(trace.begin(), trace.end(), [&](const PadRun& run) { return run.facing == facing; }))
            attempts.emplace_back(program, entry, facing);

    VirtualController controller;
    Reader reader; // It tells when an alternative fires.
    std::vector<std::uint16_t> holds(program.bytecode.timers.size());
    std::vector<std::uint16_t> longest_holds(holds.size());
    program.bytecode.start_timers(holds.data());
    std::uint32_t tick = 0;
    std::uint32_t last_change = 0;
    std::uint32_t firings = 0;
    std::string firing_ticks;
    for (const PadRun& run : trace) {
        for (std::uint32_t repeat = 0; repeat < run.count; ++repeat) {
            const Frame before = controller.now();
            controller.update(run.pad, program.source.socd, run.facing, run.frozen);
            const detail::TickSignals signals = detail::signals_of_tick(before, controller.now(), holds.data());
            bool fires = false;
            for (Attempt& attempt : attempts)
                fires = attempt.advance(tick, last_change, signals, run.facing) || fires;
            if (spec.rules == MatchRules::mugen) {
                reader.update(commands, run.pad, run.facing, run.frozen);
                if (fires || (spec.shared && reader.fired(program.entries[entry].command)))
                    for (Attempt& attempt : attempts)
                        attempt.restart();
            }
            if (fires && ++firings <= most_listed)
                firing_ticks += detail::format("{}{}", firings == 1 ? "" : ", ", tick);
            program.bytecode.advance_timers(signals.held, holds.data());
            for (std::size_t timer = 0; timer < holds.size(); ++timer)
                longest_holds[timer] = std::max(longest_holds[timer], holds[timer]);
            if (controller.now().held() != before.held())
                last_change = tick;
            ++tick;
        }
    }

    text += spec.command + "\n";
    if (attempts.empty())
        text += "  the trace has no ticks\n";
    else if (firings > 0)
        text += detail::format("  fired on tick{} {}{}\n", firings == 1 ? "" : "s", firing_ticks,
                               firings > most_listed ? detail::format(" and {} more", firings - most_listed) : "");
    else
        text += attempts[attempts.back().got_further_than(attempts.front()) ? 1 : 0].failure(longest_holds);
    return firings > 0;
}

} // namespace

std::string explain(const CommandList& commands, std::span<const PadRun> trace, CommandId id) {
    const std::string& name = commands.name(id);
    std::string details;
    bool fired = false;
    for (const std::uint16_t entry : commands.program().commands[id].entries)
        fired = explain_entry(commands, entry, trace, details) || fired;
    return name + (fired ? " fired\n" : " did not fire\n") + details;
}

} // namespace reprise::input
