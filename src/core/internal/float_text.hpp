#pragma once

#include <concepts>
#include <string>
#include <string_view>

// Floats as text. Saves and digests hold this text for a float in a payload or a state, so it may never change.
namespace reprise::detail {

/// The fewest digits that read back as `value`. It has an exponent only below 0.0001 and from 1e+16 on.
template <std::floating_point Float>
[[nodiscard]] std::string float_text(Float value);

/// Reads all of `text` as a number, `inf` or `nan`. It returns false and leaves `value` alone for any other text, and
/// for a number that overflows or underflows to 0.
template <std::floating_point Float>
[[nodiscard]] bool parse_float(std::string_view text, Float& value);

} // namespace reprise::detail
