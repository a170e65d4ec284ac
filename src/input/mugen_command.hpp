#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include <reprise/core/diagnostics.hpp>

namespace reprise::input::detail {

/// MUGEN's buttons.
inline constexpr std::string_view mugen_buttons = "xyzabcsdwm";

/// For each of `mugen_buttons`, the name of the button that it stands for here; empty if the file has taken it away.
using MugenRemap = std::array<std::string_view, mugen_buttons.size()>;
inline constexpr MugenRemap usual_remap{"LP", "MP", "HP", "LK", "MK", "HK", "START", "MISC1", "MISC2", "SELECT"};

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
