#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include <reprise/core/diagnostics.hpp>

namespace reprise::input::detail {

/// MUGEN's buttons, and for each the index of its default button here.
inline constexpr std::string_view mugen_buttons = "xyzabcsdwm";
inline constexpr std::array<std::size_t, 10> mugen_button_indices{0, 1, 2, 3, 4, 5, 6, 8, 9, 7};

/// For each of `mugen_buttons`, the name of the button that works it; empty if none does.
using MugenRemap = std::array<std::string, mugen_buttons.size()>;

struct MugenCommand {
    /// In this module's language, under `MatchRules::mugen`.
    std::string text;
    bool only_holds = true;
    bool has_chord = false;
};

/// With `auto_strict`, a direction that is written twice is a strict double tap.
/// On failure, the one diagnostic has only a column, counted within `command`.
[[nodiscard]] Result<MugenCommand> translate_mugen_command(std::string_view command, const MugenRemap& remap,
                                                           bool auto_strict);

} // namespace reprise::input::detail
