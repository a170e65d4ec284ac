#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <reprise/input/controller.hpp>

namespace reprise::input {
namespace detail {

/// A step that has happened, and after which the next may still come.
struct SavedStep {
    std::uint32_t step = 0;        ///< Counted from 1. Under MUGEN's rules, 0 is the start of the `time`.
    Facing facing = Facing::right; ///< The facing that it is read with; `right` for an `at-input` command.
    std::uint32_t ticks_ago = 0;   ///< Since it happened.
    std::uint32_t duration = 0;    ///< Ticks from the first step to it.
};
REPRISE_FIELDS(SavedStep, step, facing, ticks_ago, duration);

/// A firing that has not been consumed.
struct SavedFiring {
    std::uint32_t age = 0;       ///< Without the frozen ticks that do not count.
    std::uint32_t ticks_ago = 0; ///< Since it fired.
    std::uint32_t duration = 0;  ///< Ticks from the first step to the last.
};
REPRISE_FIELDS(SavedFiring, age, ticks_ago, duration);

/// How far one entry of the command list has got.
struct SavedCommand {
    std::string name;                 ///< The command's key; see `Command::key`.
    std::uint32_t alternative = 0;    ///< Which of the entries with this name, from 0.
    std::vector<SavedStep> steps;     ///< By facing, then by step.
    std::vector<SavedFiring> firings; ///< Oldest first.
};
REPRISE_FIELDS(SavedCommand, name, alternative, steps, firings);

/// How long a set of keys has been held, for charges and chords.
struct SavedHold {
    std::string keys;        ///< Such as `LP`, or `down-left|left|up-left`.
    std::uint32_t ticks = 0; ///< At most 65535.
};
REPRISE_FIELDS(SavedHold, keys, ticks);

} // namespace detail

/// A `Reader` in terms of names and steps, so that it does not depend on how the list was compiled.
/// `encode` turns it into bytes.
struct SavedReader {
    std::string list;                           ///< The command list's name in the content; empty from `Reader::save`.
    VirtualController controller;               ///< The history.
    std::uint32_t quiet_ticks = 0;              ///< Since a key last changed.
    std::vector<detail::SavedHold> holds;       ///< By `keys`.
    std::vector<detail::SavedCommand> commands; ///< Only those under way, in the list's order.
};
REPRISE_FIELDS(SavedReader, list, controller, quiet_ticks, holds, commands);

} // namespace reprise::input
