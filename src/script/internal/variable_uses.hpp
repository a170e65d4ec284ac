#pragma once

#include <reprise/script/graph.hpp>

namespace reprise::script::detail {

/// A place where a file names one of its variables.
struct VariableUse {
    std::string variable;
    Location string;        ///< Of the JSON string that holds the name.
    std::size_t offset = 0; ///< In characters of that string's content.
    bool is_read = false;   ///< By an expression. Otherwise the node may write or override it.
};

/// For editors: all uses in the graph `name` itself, and in `errors` what loading it reports. An expression is followed
/// as far as its first error. Precondition: `content` does not have this graph.
[[nodiscard]] std::vector<VariableUse> find_variable_uses(const Content& content, const Files& files,
                                                          const std::string& name, Error& errors);

} // namespace reprise::script::detail
