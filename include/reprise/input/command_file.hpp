#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <reprise/input/pad.hpp>

namespace reprise::input {

/// The limits of a command file. A file that exceeds one fails to load.
inline constexpr std::size_t max_commands = 2048;       ///< Entries in one list, alternatives included.
inline constexpr std::size_t max_steps = 64;            ///< Steps in one command.
inline constexpr std::size_t max_command_length = 4096; ///< Characters in one command.
inline constexpr std::size_t max_nesting = 32;          ///< Depth of `(` and `!`.
inline constexpr int max_window = 1000;                 ///< Ticks of a window.
inline constexpr int max_grace = 8;                     ///< Ticks of `grace`.
inline constexpr int max_command_ticks = 60000;         ///< Ticks of a charge, `time`, `buffer` or `chord`.

/// Which facing gives `F` and `B` their meaning.
enum class FacingRule : std::uint8_t {
    current,  ///< The facing on the tick on which the command fires.
    at_input, ///< The facing on each tick of the input.
};

/// The rules by which an entry's steps are matched.
enum class MatchRules : std::uint8_t {
    native, ///< The rules in docs/input.md.
    mugen,  ///< With the changes that docs/mugen.md lists. Needs `FacingRule::at_input`.
};

/// One entry of a command file. docs/input.md gives the rules.
struct CommandSpec {
    std::string name;                        ///< Entries with one name are alternatives.
    std::string command;                     ///< Such as `~D, DF, F, P`.
    bool clears = false;                     ///< Consuming it uses up all input up to its firing.
    int priority = 0;                        ///< The highest available one is taken.
    int window = 8;                          ///< The most ticks from one step to the next.
    std::optional<int> time;                 ///< The most ticks from the first step to the last.
    int buffer = 1;                          ///< For how many ticks a firing is available.
    int grace = 0;                           ///< The age at which a firing becomes available.
    int chord = 2;                           ///< The most ticks between the presses of `A + B`.
    std::vector<std::string> reuses;         ///< Commands whose `clears` does not apply to this command.
    bool ages_frozen = false;                ///< Whether frozen ticks count toward a firing's age.
    FacingRule facing = FacingRule::current; ///< What `F` and `B` mean after turning round.
    Location location;                       ///< Where `command` is written, for messages.
    MatchRules rules = MatchRules::native;   ///< How the steps are matched.
    bool shared = true;                      ///< Under MUGEN's rules, it starts over when an alternative fires.
};

/// A name that stands for any one of several buttons.
struct ButtonGroup {
    std::string name;                 ///< As commands write it.
    std::vector<std::string> buttons; ///< Its members.
    Location location;                ///< Where it is written, for messages.
};

/// A command list before it is compiled: read from a file, or put together by a game.
struct CommandFile {
    Socd socd = Socd::neutral;                            ///< How opposite directions are cleaned.
    std::vector<std::string> buttons = default_buttons(); ///< The names of `button(0)`, `button(1)` and so on.
    std::vector<ButtonGroup> groups;                      ///< In addition to `P` and `K`.
    std::vector<CommandSpec> commands;                    ///< Earlier entries win ties.
    std::vector<Diagnostic> warnings;                     ///< What was skipped while reading.
};

/// Whether `text` is a command file of MUGEN or Ikemen GO: it has a `[Command]` section, and is not JSON.
[[nodiscard]] bool is_mugen(std::string_view text);

/// Translates a command file of MUGEN or Ikemen GO. A command that cannot be read becomes a warning, and the rest still
/// loads. `text` is the file's bytes, as `read_file` gives them, in any encoding that extends ASCII.
/// It fails if no command is left. `file` is the name for messages. docs/mugen.md gives the translation.
[[nodiscard]] Result<CommandFile> parse_mugen(std::string_view text, std::string_view file = {});

/// `commands` as the JSON of a command file: valid UTF-8, with one entry on each line.
[[nodiscard]] std::string to_json(const CommandFile& commands);

} // namespace reprise::input
