#pragma once

#include <array>
#include <map>
#include <span>

#include "input/parser.hpp"

// The stages of loading a MUGEN file, in order. mugen.cpp tells how they fit together.
namespace reprise::input::detail {

struct MugenValue {
    /// Without quotes or a comment.
    std::string_view text;
    Location location;
};

struct MugenSection {
    enum class Kind : std::uint8_t { command, defaults, remap, other };

    Kind kind = Kind::other;
    Location location;
    /// The keys are in lower case. Those of `[Defaults]` have lost their `command.`, so they equal a command's own.
    std::map<std::string, MugenValue, std::less<>> values;

    [[nodiscard]] const MugenValue* find(std::string_view key) const {
        const auto found = values.find(key);
        return found != values.end() ? &found->second : nullptr;
    }
};

/// The sections of decoded `text` that concern commands; they point into it. Whatever looks meant for one of them and
/// is left out adds to `warnings`.
[[nodiscard]] Result<std::vector<MugenSection>> read_mugen_sections(std::string_view text, std::string_view file,
                                                                    std::vector<Diagnostic>& warnings);

/// Whether a line of decoded `text` opens a `[Command]` section.
[[nodiscard]] bool has_command_section(std::string_view text);

/// The name of a command whose file spells it as `bytes`. UTF-8 stays as it is. The file does not say which other
/// encoding it has, so in any other name each byte beyond ASCII and each backslash becomes an escape such as `\x83`.
[[nodiscard]] std::string escaped_name(std::string_view bytes);

/// The key under which saves hold the command `name`: the `stored_text` of the bytes that `escaped_name` was given.
[[nodiscard]] std::string stored_name(std::string_view name);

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

/// Rewrites parsed `steps` to mean what they do under `MatchRules::mugen`: which may share a tick, what `>` forbids,
/// and what counts as a release. The rules that erase progress are the matcher's. `buttons` are all that the list has.
void apply_mugen_rules(std::span<Step> steps, Pad buttons);

} // namespace reprise::input::detail
