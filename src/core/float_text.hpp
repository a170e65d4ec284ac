#pragma once

#include <string>
#include <string_view>

// Floats as text. Saves and digests hold this text for a float in a payload or a state, so it may never change.
namespace reprise::detail {

/// The fewest digits that read back as `value`. It has an exponent only below 0.0001 and from 1e+16 on.
[[nodiscard]] std::string float_text(float value);
[[nodiscard]] std::string float_text(double value);

/// False, and `value` stays, unless all of `text` is a number that neither overflows nor vanishes, `inf` or `nan`.
[[nodiscard]] bool parse_float(std::string_view text, float& value);
[[nodiscard]] bool parse_float(std::string_view text, double& value);

} // namespace reprise::detail
