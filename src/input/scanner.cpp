#include "input/scanner.hpp"

#include "input/common.hpp"
#include "input/vocabulary.hpp"

namespace reprise::input::detail {

std::vector<Token> scan(std::string_view command) {
    std::vector<Token> tokens;
    for (std::size_t at = 0; at < command.size(); ++at) {
        if (const std::size_t blank = blank_length(command.substr(at)); blank > 0) {
            at += blank - 1;
            continue;
        }
        const char letter = command[at];
        Token::Kind kind = starts_name(letter) ? Token::Kind::name : Token::Kind::symbol;
        if (is_digit(letter))
            kind = !tokens.empty() && tokens.back().kind == Token::Kind::name ? Token::Kind::name : Token::Kind::number;
        if (kind == Token::Kind::symbol || tokens.empty() || tokens.back().kind != kind)
            tokens.push_back({kind, {}, at, at});
        tokens.back().text += letter;
        tokens.back().end = at + 1;
    }
    tokens.push_back({Token::Kind::end, {}, command.size(), command.size()});
    return tokens;
}

} // namespace reprise::input::detail
