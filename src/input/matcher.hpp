#pragma once

#include <reprise/input/reader.hpp>

#include "input/program.hpp"

namespace reprise::input::detail {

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
            Progress* progress, Vector<Firing>& firings);

    void run();

private:
    void complete_step(const Node& node, std::uint32_t duration);
    void fire(const Node& node, std::uint16_t duration);
    /// Under MUGEN's rules, forgets the progress of the entries that fired on this tick or whose time ends with it.
    void restart_entries();
    void restart(const Entry& entry);

    const Program* program_;
    const TickSignals* signals_;
    const std::uint64_t* by_movement_;
    const std::uint64_t* by_facing_;
    std::uint32_t changed_buttons_;
    std::uint32_t since_change_;
    Progress* progress_;
    Vector<Firing>* firings_;
};

/// The order of a reader's firings, apart from their age.
[[nodiscard]] inline bool in_earlier_entry(const Firing& a, const Firing& b) {
    return a.command != b.command ? a.command < b.command : a.entry < b.entry;
}

} // namespace reprise::input::detail
