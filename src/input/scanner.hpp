#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace reprise::input::detail {

struct Token {
    enum class Kind : unsigned char { name, number, symbol, end };

    Kind kind = Kind::end;
    /// Without blanks, which do not matter even inside a name.
    std::string text;
    /// The bytes of the command that it covers.
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// The tokens of a command, ending with one of kind `end`. Any other character is a symbol, so this cannot fail.
[[nodiscard]] std::vector<Token> scan(std::string_view command);

} // namespace reprise::input::detail
