#pragma once

#include <string>
#include <string_view>

// A MUGEN file does not say what its encoding is, so a name that is not UTF-8 cannot be turned into letters.
namespace reprise::input::detail {

/// The name of a command whose file spells it as `bytes`: those, if they are UTF-8. Otherwise each byte beyond ASCII
/// and each backslash is written as `\x83` is, which keeps different names apart and pretends nothing.
[[nodiscard]] std::string escaped_name(std::string_view bytes);

/// The key under which saves hold the command `name`: the `stored_text` of the bytes that `escaped_name` was given.
[[nodiscard]] std::string stored_name(std::string_view name);

} // namespace reprise::input::detail
