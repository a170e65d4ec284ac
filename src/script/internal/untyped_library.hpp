#pragma once

#include <reprise/script/library.hpp>

// For a caller that builds a library at run time, and must refuse what would break a precondition of `Library`.
namespace reprise::script::detail {

/// Whether it is made of letters, digits and `_`, and starts with no digit.
[[nodiscard]] bool is_identifier(std::string_view text);
[[nodiscard]] bool is_standard_node(std::string_view name);
[[nodiscard]] bool is_standard_function(std::string_view name);
/// All outputs of a game's node, including those that every state or action has.
[[nodiscard]] std::vector<std::string> outputs_of(const CustomNode& node);

} // namespace reprise::script::detail
