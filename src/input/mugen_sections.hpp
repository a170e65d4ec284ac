#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <reprise/core/diagnostics.hpp>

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

} // namespace reprise::input::detail
