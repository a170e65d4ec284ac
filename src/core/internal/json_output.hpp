#pragma once

#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

namespace reprise::detail {

/// JSON that is being built for output. An object keeps its members in the order of their insertion, and finds a key by
/// walking them, so data of unbounded size belongs in an array.
using JsonOutput = nlohmann::ordered_json;

/// `value` as text: on one line, or with `indent` spaces for each level. Bytes that are not UTF-8, as a file's name may
/// hold, become U+FFFD, so the result is always valid JSON.
[[nodiscard]] inline std::string json_text(const JsonOutput& value, int indent = -1) {
    return value.dump(indent, ' ', false, JsonOutput::error_handler_t::replace);
}

/// `text` as a JSON string, in the spelling over which content is hashed. Saves and replays hold those hashes, so the
/// spelling is part of their format, and cannot be left to a library: nlohmann writes a tab as `\t`, this as `\u0009`.
[[nodiscard]] std::string canonical_quote(std::string_view text);

} // namespace reprise::detail
