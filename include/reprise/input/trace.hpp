#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <reprise/input/pad.hpp>

namespace reprise::input {

/// The most ticks that one trace may hold: over 19 days at 60 a second.
inline constexpr std::uint32_t max_trace_ticks = 100'000'000;

/// One line of a trace that holds only keys.
struct PadRun {
    std::uint32_t count = 0; ///< For how many ticks it lasts; at least 1.
    Pad pad;
    Facing facing = Facing::right;
    bool frozen = false;
};

/// Reads a trace whose words are directions or `buttons`, in any letter case. `file` is the name for messages.
/// Precondition: `buttons.size() <= max_buttons`.
[[nodiscard]] Result<std::vector<PadRun>> parse_pad_trace(std::string_view text, std::span<const std::string> buttons,
                                                          std::string_view file = {});

/// Reads the file at `path` with `parse_pad_trace`.
[[nodiscard]] Result<std::vector<PadRun>> load_pad_trace(std::string_view path, std::span<const std::string> buttons);

} // namespace reprise::input
