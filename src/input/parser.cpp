#include "input/parser.hpp"

#include <algorithm>
#include <bit>

#include "input/bytecode.hpp"
#include "input/common.hpp"

namespace reprise::input::detail {
namespace {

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

/// The ranks of docs/input.md, one bit each. Two steps may share a tick if every rank of the second is above every rank
/// of the first.
enum Rank : std::uint8_t { stick_release_rank = 1, stick_press_rank = 2, no_edge_rank = 4, button_rank = 8 };

/// One bit for each rank that `condition` has.
unsigned edge_ranks(const Condition& condition) {
    if (condition.kind == Condition::Kind::hold || condition.kind == Condition::Kind::negation)
        return 0;
    if (condition.positions != 0)
        return condition.kind == Condition::Kind::release ? stick_release_rank : stick_press_rank;
    unsigned ranks = condition.operands.empty() ? unsigned{button_rank} : 0U;
    for (const Condition& operand : condition.operands)
        ranks |= edge_ranks(operand);
    return ranks;
}

unsigned step_ranks(const Step& step) {
    const unsigned ranks = edge_ranks(step.condition);
    return ranks != 0 ? ranks : unsigned{no_edge_rank};
}

/// Recursive descent. After the first error every token is the end, so the descent unwinds by itself.
class CommandParser {
public:
    CommandParser(std::string_view command, const Vocabulary& vocabulary)
        : command_(command), tokens_(scan(command)), vocabulary_(&vocabulary) {}

    Result<std::vector<Step>> parse() {
        if (peek().kind == Token::Kind::end)
            reject(peek(), "the command is empty");
        do {
            if (steps_.size() == max_steps)
                reject(peek(), format("a command has at most {} steps", max_steps));
            parse_step();
        } while (accept(","));
        if (peek().text == "+")
            reject(peek(), R"("+" joins only plain buttons; use "&" for anything else)");
        if (peek().kind != Token::Kind::end)
            reject(peek(), format(R"(expected ",", "|" or "&", not {})", quote(peek().text)));
        if (error_)
            return fail(std::move(error_->message), error_->location);
        return std::move(steps_);
    }

private:
    [[nodiscard]] const Token& peek() const { return tokens_[next_]; }

    const Token& advance() {
        const Token& token = peek();
        next_ = std::min(next_ + 1, tokens_.size() - 1);
        return token;
    }

    bool accept(std::string_view symbol) {
        const bool found = peek().text == symbol;
        if (found)
            advance();
        return found;
    }

    void reject(const Token& token, std::string cause) {
        const auto column = static_cast<std::uint32_t>(character_count(command_.substr(0, token.begin)) + 1);
        if (!error_)
            error_ = Diagnostic{std::move(cause), {{}, 0, column}};
        next_ = tokens_.size() - 1;
    }

    void reject_next(std::string_view wanted) {
        const bool ended = peek().kind == Token::Kind::end;
        reject(peek(), format("expected {}, {}", wanted, ended ? "but the command ends" : "not " + quote(peek().text)));
    }

    void expect(std::string_view symbol) {
        if (!accept(symbol))
            reject_next(quote(symbol));
    }

    void parse_step() {
        Step& step = steps_.emplace_back();
        const std::size_t begin = peek().begin;
        step.strict = accept(">") && steps_.size() > 1;
        step.condition = parse_list(Condition::Kind::any, 0);
        step.text = trim(command_.substr(begin, peek().begin - begin));
        if (steps_.size() > 1) {
            const unsigned before = step_ranks(steps_[steps_.size() - 2]);
            // The lowest bit of this step's ranks is above all of `before` exactly if it is the greater number.
            step.shares_tick = (1U << std::countr_zero(step_ranks(step))) > before;
        }
    }

    /// An `any` is a list of `all`s joined by `|`, and an `all` is a list of factors joined by `&`.
    Condition parse_list(Condition::Kind kind, std::size_t depth) {
        const bool is_any = kind == Condition::Kind::any;
        Condition list{kind};
        do
            list.operands.push_back(is_any ? parse_list(Condition::Kind::all, depth) : parse_factor(depth));
        while (accept(is_any ? "|" : "&"));
        return list.operands.size() == 1 ? std::move(list.operands[0]) : std::move(list);
    }

    Condition parse_factor(std::size_t depth) {
        if (depth > max_nesting)
            reject(peek(), format(R"("(" and "!" nest more than {} deep)", max_nesting));
        if (peek().kind == Token::Kind::number)
            parse_window();
        if (accept("!"))
            return parse_negation(depth);
        if (!accept("("))
            return parse_term();
        Condition inner = parse_list(Condition::Kind::any, depth + 1);
        expect(")");
        return inner;
    }

    Condition parse_negation(std::size_t depth) {
        const bool starts_with_name = peek().kind == Token::Kind::name || peek().text == "<";
        Condition operand = parse_factor(depth + 1);
        if (starts_with_name && operand.kind == Condition::Kind::press) {
            operand.kind = Condition::Kind::hold;
            if (operand.positions != 0)
                operand.positions = related_positions(operand.positions, &Pad::all);
        }
        Condition negation{Condition::Kind::negation};
        negation.operands.push_back(std::move(operand));
        return negation;
    }

    void parse_window() {
        const Token& number = advance();
        const std::int64_t ticks = saturated_number(number.text);
        if (steps_.size() == 1)
            reject(number, "a number here is a window, and the first step has none; " + numpad_hint(number.text));
        else if (ticks > max_window)
            reject(number, format("a window is at most {} ticks", max_window));
        else
            steps_.back().window = std::max(steps_.back().window.value_or(0), static_cast<int>(ticks));
    }

    /// What the writer of `236P` or `2MK` most likely wants.
    [[nodiscard]] std::string numpad_hint(const std::string& digits) const {
        if (digits.find('0') != std::string::npos || digits.size() > max_steps || !vocabulary_->find(peek().text))
            return R"(numpad notation is written "<2>, <3>, <6>, P" or "MK & *D")";
        if (digits.size() == 1)
            return format(R"(write "{} & *{}")", peek().text, position_names[digits[0] - '1']);
        std::string motion;
        for (const char digit : digits)
            motion += format("<{}>, ", digit);
        return format(R"(write "{}{}")", motion, peek().text);
    }

    Condition parse_term() {
        Condition::Kind kind = Condition::Kind::press;
        bool lenient = false;
        const Token& first = peek();
        while (peek().text == "~" || peek().text == "*" || peek().text == "@") {
            const Token& prefix = advance();
            const auto named = prefix.text == "~" ? Condition::Kind::release : Condition::Kind::hold;
            if (prefix.text == "@")
                lenient = true;
            else if (kind != Condition::Kind::press && kind != named)
                reject(prefix, R"("*" and "~" exclude each other: a key is either held or released)");
            else
                kind = named;
        }
        const bool plain = &first == &peek();
        Condition term = parse_name();
        term.kind = kind;
        term.named = term.positions;
        term.lenient = lenient;
        if (lenient && term.positions != 0)
            term.positions = related_positions(term.positions, &Pad::any);
        if (peek().text == "[")
            parse_charge(term);
        return plain && term.positions == 0 && peek().text == "+" ? parse_chord(first, std::move(term)) : term;
    }

    Condition parse_name() {
        Condition term;
        if (accept("<")) {
            if (peek().text.size() == 1 && is_digit(peek().text[0]) && peek().text != "0")
                term.positions = static_cast<Positions>(1U << (advance().text[0] - '1'));
            else
                reject_next("one numpad digit from 1 to 9");
            expect(">");
        } else if (peek().kind != Token::Kind::name) {
            reject_next("a position or a button");
        } else if (const auto position = find_position(peek().text)) {
            term.positions = static_cast<Positions>(1U << *position);
            advance();
        } else if (const Pad side = find_direction(peek().text); side != keys::none) {
            advance();
            term.positions = static_cast<Positions>(1U << position_of(side | parse_second_direction(side)));
            term.absolute = true;
        } else if (const auto buttons = vocabulary_->find(peek().text)) {
            term.buttons = *buttons;
            advance();
        } else {
            const std::string_view written = command_.substr(peek().begin, peek().end - peek().begin);
            reject(peek(), format("unknown position or button {}{}", quote(written),
                                  written == peek().text ? vocabulary_->hint(written) : "; is a comma missing?"));
        }
        return term;
    }

    /// The `-left` of `down-left`, if there is one.
    Pad parse_second_direction(Pad first) {
        if (!first.any(keys::up | keys::down) || !accept("-"))
            return keys::none;
        const Pad second = find_direction(peek().text) & (keys::left | keys::right);
        if (second == keys::none)
            reject_next(R"("left" or "right")");
        advance();
        return second;
    }

    void parse_charge(Condition& term) {
        if (term.kind == Condition::Kind::press)
            reject(peek(), R"(a charge needs "*" (hold) or "~" (release) before the name)");
        advance();
        if (peek().kind != Token::Kind::number)
            reject_next("the charge's number of ticks");
        const std::int64_t ticks = saturated_number(peek().text);
        if (ticks < 1 || ticks > max_command_ticks)
            reject(peek(), format("a charge is from 1 to {} ticks", max_command_ticks));
        term.charge = static_cast<std::uint16_t>(ticks);
        advance();
        expect("]");
    }

    Condition parse_chord(const Token& start, Condition first) {
        Condition chord{Condition::Kind::chord};
        std::vector<Instruction> members{{Op::member, 0, 0, first.buttons.bits}};
        chord.operands.push_back(std::move(first));
        while (accept("+")) {
            const Token& name = peek();
            chord.operands.push_back(parse_name());
            members.push_back({Op::member, 0, 0, chord.operands.back().buttons.bits});
            if (chord.operands.back().positions != 0)
                reject(name, R"("+" joins only buttons; write "LP & *F" for a button with a direction)");
        }
        if (!can_fill_chord(members, keys::buttons.bits))
            reject(start, "this chord can never be pressed, since each button counts only once");
        return chord;
    }

    std::string_view command_;
    std::vector<Token> tokens_;
    const Vocabulary* vocabulary_;
    std::size_t next_ = 0;
    std::vector<Step> steps_;
    std::optional<Diagnostic> error_;
};

} // namespace

Result<std::vector<Step>> parse_command(std::string_view command, const Vocabulary& vocabulary) {
    if (character_count(command) > max_command_length)
        return fail(format("a command has at most {} characters", max_command_length), {{}, 0, max_command_length + 1});
    return CommandParser(command, vocabulary).parse();
}

} // namespace reprise::input::detail
