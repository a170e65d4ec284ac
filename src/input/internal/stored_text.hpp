#pragma once

#include <string>
#include <string_view>

namespace reprise::input::detail {

/// What saves, replays and content hashes hold for the `bytes` of a MUGEN file. UTF-8 stays as it is. Version 1 of
/// their format stores any other byte as the character that has its number in Windows-1252, so that must not change.
/// The letters are wrong for most files: this is a key, and never text to show.
[[nodiscard]] std::string stored_text(std::string_view bytes);

} // namespace reprise::input::detail
