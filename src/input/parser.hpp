#pragma once

#include "input/vocabulary.hpp"

namespace reprise::input::detail {

/// What must be true of one tick.
struct Condition {
    enum class Kind : std::uint8_t { press, release, hold, chord, negation, all, any };

    Kind kind = Kind::press;
    /// A press, release or hold concerns either positions or buttons; any one of them will do.
    Positions positions = 0;
    Pad buttons;
    std::uint16_t charge = 0;
    /// For a chord, its members, each with its `buttons`.
    std::vector<Condition> operands;
    /// The one position that was written, before `@` or `!` widened it.
    Positions named = 0;
    /// Whether it was written with `@`.
    bool lenient = false;
    /// Whether the positions are sides of the screen, which no facing mirrors.
    bool absolute = false;
};

struct Step {
    Condition condition;
    /// As written, for messages.
    std::string text;
    std::optional<int> window;
    bool strict = false;
    /// Whether it may be true on the same tick as the step before.
    bool shares_tick = false;
};

/// On failure, the one diagnostic has only a column, counted within `command`.
[[nodiscard]] Result<std::vector<Step>> parse_command(std::string_view command, const Vocabulary& vocabulary);

} // namespace reprise::input::detail
