#include "script/parser.hpp"

#include <algorithm>

#include <reprise/core/text.hpp>

#include "core/internal/parse_integer.hpp"
#include "fsm/internal/state_names.hpp"

namespace reprise::script::detail {
namespace {

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// What is known of a value on the stack.
struct Operand {
    ValueType type = ValueType::boolean;
    const Type* enumeration = nullptr;
    const std::string* literal = nullptr;
    const Input* input = nullptr;
    std::string_view written; ///< Of a literal, without its quotes.
};

struct Operator {
    std::string_view text;
    int level;
    Operation operation;
};

// A higher level binds more tightly. The two levels below these are those of `or` and `and`.
constexpr int equality_level = 2;
constexpr int order_level = 3;

// Longer spellings come before their prefixes.
constexpr auto binary_operators = std::to_array<Operator>({
    {"||", 0, Operation::or_else},
    {"or", 0, Operation::or_else},
    {"&&", 1, Operation::and_then},
    {"and", 1, Operation::and_then},
    {"==", 2, Operation::equal},
    {"=", 2, Operation::equal}, // Only in a `Predicate`.
    {"!=", 2, Operation::equal},
    {"<=", 3, Operation::less_equal},
    {">=", 3, Operation::greater_equal},
    {"<", 3, Operation::less},
    {">", 3, Operation::greater},
    {"+", 4, Operation::add},
    {"-", 4, Operation::subtract},
    {"*", 5, Operation::scale},
    {"/", 5, Operation::divide},
    {"%", 5, Operation::remainder},
});

/// Parses, checks types and emits operations in one pass, by recursive descent with precedence climbing. Each parsing
/// function emits code that leaves one value on the stack, and returns what is known of that value. After the first
/// problem the parser sees only the end of the text, so it soon stops and needs no checks on the way out.
class ExpressionParser {
public:
    ExpressionParser(std::string_view text, const Names& names, const Wanted& wanted, Code& code)
        : text_(text), names_(&names), wanted_(&wanted), code_(&code) {}

    Result<Compiled> compile() {
        const auto start = static_cast<Expression>(code_->ops.size());
        Operand result = conditional();
        if (here() != text_.size())
            unexpected("an operator");
        if (wanted_->type == ValueType::fixed)
            promote(promoted(result, 0));
        if (wanted_->type && result.type != wanted_->type)
            refuse(0, format("expected {}, but this is {}", name_of(*wanted_->type), name_of(result.type)));
        check_name(wanted_->enumeration, result, 0);
        end_test(start);
        emit(Operation::end);
        if (problem_.empty())
            return Compiled{start, result.type};
        code_->ops.resize(start);
        return fail(problem_);
    }

private:
    Operand refuse(std::size_t at, std::string_view message) {
        if (problem_.empty())
            problem_ = format("column {}: {}", reprise::detail::character_count(text_.substr(0, at)) + 1, message);
        at_ = text_.size();
        return {};
    }

    Operand unexpected(std::string_view what) {
        const std::size_t at = here();
        const std::string_view found =
            word_at().empty() ? reprise::detail::first_characters(text_.substr(at), 1) : word_at();
        const std::string_view hint = found == "="    ? "; == compares"
                                      : found == "\"" ? "; text is in single quotes"
                                                      : "";
        return refuse(at,
                      format("expected {}, but found {}{}", what, found.empty() ? "the end" : json_quote(found), hint));
    }

    /// Skips blanks, and gives the position of the next token.
    std::size_t here() {
        at_ = std::min(text_.find_first_not_of(" \t\n\r", at_), text_.size());
        return at_;
    }

    std::string_view word_at() {
        const std::string_view rest = text_.substr(here());
        return rest.substr(0, std::find_if_not(rest.begin(), rest.end(), is_word_letter) - rest.begin());
    }

    std::string_view take_word() {
        const std::string_view word = word_at();
        at_ += word.size();
        return word;
    }

    bool sees(std::string_view token) {
        return is_word_letter(token.front()) ? word_at() == token : text_.substr(here()).starts_with(token);
    }

    bool take(std::string_view token) {
        const bool found = sees(token);
        at_ += found ? token.size() : 0;
        return found;
    }

    void expect(std::string_view token) {
        if (!take(token))
            unexpected(json_quote(token));
    }

    std::size_t emit(Operation operation, std::size_t index = 0, std::int64_t value = 0) {
        code_->ops.push_back({operation, static_cast<std::uint32_t>(index), value});
        return code_->ops.size() - 1;
    }

    /// Makes an earlier jump lead to the next operation.
    void land(std::size_t jump) { code_->ops[jump].index = static_cast<std::uint32_t>(code_->ops.size() - jump - 1); }

    /// Makes an int `fixed`, and gives its bit for `Operation::promote`.
    static std::int64_t promoted(Operand& operand, std::size_t below_top) {
        if (operand.type != ValueType::integer)
            return 0;
        operand.type = ValueType::fixed;
        return std::int64_t{1} << below_top;
    }

    void promote(std::int64_t ints, std::size_t operands = 0) {
        if (ints != 0)
            emit(Operation::promote, operands, ints);
    }

    void expect_bool(const Operand& operand, std::size_t at, std::string_view user) {
        if (operand.type != ValueType::boolean)
            refuse(at, format("{} needs a bool, not {}", user, name_of(operand.type)));
    }

    [[nodiscard]] bool in_graph() const { return names_->resolve == nullptr; }

    /// Closes a test of a `Predicate`, whose operations start at `first`.
    void end_test(std::size_t first) {
        if (!in_graph())
            emit(Operation::end_test, code_->ops.size() - first);
    }

    void note_name(std::string_view written, std::string_view stored) {
        if (names_->stored != nullptr)
            names_->stored->push_back({written, stored});
    }

    void check_name(const Type* enumeration, const Operand& operand, std::size_t at) {
        if (enumeration == nullptr || operand.literal == nullptr)
            return;
        if (const Enumerator* named = find_named(enumeration->enumerators, *operand.literal))
            note_name(operand.written, named->stored_name);
        else
            refuse(at, format("{} has no value {}{}", enumeration->name, json_quote(*operand.literal),
                              suggest_among(*operand.literal, enumeration->enumerators)));
    }

    /// Parses with `waiting` more values beneath on the stack, and one more level of nesting.
    template <class Parse>
    Operand nested(std::size_t waiting, Parse parse) {
        const std::size_t step = std::max<std::size_t>(waiting, 1);
        if (depth_ + step >= max_stack)
            return refuse(here(), format("an expression nests at most {} deep", max_stack));
        depth_ += step;
        const Operand result = parse();
        depth_ -= step;
        return result;
    }

    Operand conditional() {
        const std::size_t start = code_->ops.size();
        const Operand condition = binary(0);
        const std::size_t at = here();
        if (!take("?"))
            return condition;
        expect_bool(condition, at, "?");
        end_test(start);
        const std::size_t to_second = emit(Operation::jump_unless);
        Operand first = nested(0, [&] { return conditional(); });
        // The first side may need a conversion, which is known only after the second. This keeps a place for it.
        const std::size_t spare = emit(Operation::nothing);
        const std::size_t to_end = emit(Operation::jump);
        expect(":");
        land(to_second);
        Operand second = nested(0, [&] { return conditional(); });
        if (first.type == ValueType::fixed)
            promote(promoted(second, 0));
        if (first.type == ValueType::integer && second.type == ValueType::fixed) {
            code_->ops[spare] = {Operation::promote, 0, 1};
            first.type = ValueType::fixed;
        }
        land(to_end);
        if (first.type != second.type)
            refuse(at, format("the two sides of : are {} and {}", name_of(first.type), name_of(second.type)));
        return {first.type};
    }

    Operand binary(int level) {
        const std::size_t start = here();
        const std::size_t first = code_->ops.size();
        const bool has_not = !in_graph() && level <= equality_level && take("not");
        Operand left = has_not ? inverted(start, "not", [&] { return binary(equality_level); }) : unary();
        for (;;) {
            const std::size_t at = here();
            const auto found = std::find_if(binary_operators.begin(), binary_operators.end(),
                                            [&](const Operator& candidate) { return sees(candidate.text); });
            if (found == binary_operators.end() || found->level < level || (found->text == "=" && in_graph()))
                return left;
            take(found->text);
            const bool is_logic = found->level < equality_level;
            if (is_logic)
                end_test(first);
            const std::size_t skip = is_logic ? emit(found->operation) : 0;
            compared_ = !is_logic && found->level <= order_level ? left.input : nullptr;
            const Operand right = nested(1, [&] { return binary(found->level + 1); });
            if (is_logic) {
                expect_bool(left, at, found->text);
                expect_bool(right, at, found->text);
                end_test(skip);
                land(skip);
                left = {};
            } else {
                left = combine(*found, left, right, at);
            }
        }
    }

    /// Checks the types around a binary operator, and emits the operation that fits them.
    Operand combine(const Operator& sign, Operand left, Operand right, std::size_t at) {
        const std::string mismatch =
            format("{} does not work on {} and {}", sign.text, name_of(left.type), name_of(right.type));
        if (left.type != right.type)
            promote(promoted(left, 1) | promoted(right, 0), 2);
        const bool same = left.type == right.type;
        const bool numbers = same && is_number(left.type);
        const bool integers = same && left.type == ValueType::integer;
        const bool scales = is_vector(left.type) && right.type == ValueType::fixed;
        Operation operation = sign.operation;
        bool fits = numbers;
        if (operation == Operation::equal) {
            fits = same;
            operation = left.type == ValueType::text ? Operation::equal_text : operation;
            check_name(left.enumeration, right, at);
            check_name(right.enumeration, left, at);
        } else if (operation == Operation::add || operation == Operation::subtract) {
            fits = numbers || (same && is_vector(left.type));
        } else if (operation == Operation::scale && left.type == ValueType::fixed && is_vector(right.type)) {
            emit(Operation::scale_reversed);
            return {right.type};
        } else if (operation == Operation::scale) {
            fits = numbers || scales;
            operation = integers ? Operation::multiply_integers : operation;
        } else if (operation == Operation::divide) {
            fits = numbers || scales;
            operation = integers ? Operation::divide_integers : operation;
        }
        if (!fits)
            return refuse(at, mismatch);
        emit(operation);
        if (sign.text == "!=")
            emit(Operation::invert);
        return {sign.level <= order_level ? ValueType::boolean : left.type};
    }

    template <class Parse>
    Operand inverted(std::size_t at, std::string_view sign, Parse parse) {
        const std::size_t first = code_->ops.size();
        expect_bool(nested(0, parse), at, sign);
        end_test(first);
        emit(Operation::invert);
        return {};
    }

    Operand unary() {
        const std::size_t at = here();
        if (take("!"))
            return inverted(at, "!", [&] { return unary(); });
        if (!sees("-") || (at + 1 < text_.size() && is_digit(text_[at + 1])))
            return postfix();
        take("-");
        const Operand operand = nested(0, [&] { return unary(); });
        if (!is_number(operand.type) && !is_vector(operand.type))
            return refuse(at, format("- does not work on {}", name_of(operand.type)));
        emit(Operation::negate);
        return operand;
    }

    Operand postfix() {
        Operand operand = primary();
        while (take(".")) {
            const std::size_t at = here();
            const std::string_view word = take_word();
            const std::size_t lane = word.size() == 1 ? std::string_view("xyz").find(word) : std::string_view::npos;
            if (operand.type == ValueType::entity && in_graph()) {
                operand = component(word, at);
            } else if (is_vector(operand.type) && lane < size_of(operand.type) / word_size) {
                emit(Operation::lane, lane);
                operand = {ValueType::fixed};
            } else {
                return refuse(at, format("{} has no field {}", name_of(operand.type), json_quote(word)));
            }
        }
        return operand;
    }

    /// `entity.Component.path` reads a field, and `entity.Component` alone asks whether the entity has one.
    Operand component(std::string_view name, std::size_t at) {
        const Result<const Type*> type = names_->types->find("components", name);
        if (!type)
            return refuse(at, type.error().text());
        note_name(name, (*type)->stored_name);
        Result<FieldPath> path = FieldPath::whole(**type);
        const bool only_asks = !sees(".");
        while (path && !only_asks && (!path->value || path->type == path->root) && (sees(".") || sees("["))) {
            at = here() + 1;
            const bool is_index = take("[");
            if (!is_index)
                take(".");
            const std::string_view word = take_word();
            if (const Field* field = is_index ? nullptr : find_named(path->type->fields, word))
                note_name(word, field->stored_name);
            path = is_index ? path->follow(format("[{}]", word)) : path->member(word);
            if (is_index)
                expect("]");
        }
        if (!path)
            return refuse(at, path.error().text());
        if (!only_asks && !path->value)
            return refuse(at, format("{} is no single value; name one of its fields", path->name));
        emit(only_asks ? Operation::has : Operation::field, code_->fields.size());
        code_->fields.push_back(*path);
        if (only_asks)
            return {};
        return {*path->value, path->enumeration()};
    }

    Operand primary() {
        const std::size_t at = here();
        if (const std::optional<Operand> resolved = input(at))
            return *resolved;
        if (take("(")) {
            const Operand inner = nested(0, [&] { return conditional(); });
            expect(")");
            return inner;
        }
        if (take("'"))
            return quoted(at);
        const std::string_view rest = text_.substr(at);
        if (starts_with_number(rest) || (rest.size() > 1 && rest[0] == '-' && is_digit(rest[1])))
            return number(at);
        const std::string_view word = take_word();
        if (word.empty())
            return unexpected("a value");
        return take("(") ? call(word, at) : name(word, at);
    }

    /// Offers the operand to the caller of a `Predicate`.
    std::optional<Operand> input(std::size_t at) {
        if (in_graph() || at == text_.size())
            return {};
        Result<Input> found = (*names_->resolve)(text_.substr(at), std::exchange(compared_, nullptr));
        if (!found)
            return refuse(at, found.error().text());
        if (found->length == 0)
            return {};
        at_ += found->length;
        if (found->text)
            return literal(std::move(*found->text));
        emit(Operation::input, found->index);
        return Operand{found->type, found->enumeration, nullptr, &inputs_.emplace_back(*found)};
    }

    Operand quoted(std::size_t at) {
        std::string text;
        for (; at_ < text_.size() && text_[at_] != '\''; ++at_) {
            if (text_.substr(at_).starts_with("\\'") || text_.substr(at_).starts_with("\\\\"))
                ++at_;
            text += text_[at_];
        }
        if (at_ == text_.size())
            return refuse(at, "this text has no closing quote");
        ++at_;
        if (text.size() > max_text)
            return refuse(at, format("a string holds at most {} bytes", max_text));
        Operand operand = literal(std::move(text));
        operand.written = text_.substr(at + 1, at_ - at - 2);
        return operand;
    }

    Operand literal(std::string text) {
        const std::string& kept = code_->texts.emplace_back(std::move(text));
        emit(Operation::text, kept.size(), to_datum(std::string_view(kept)).x);
        return {ValueType::text, nullptr, &kept};
    }

    Operand number(std::size_t at) {
        at_ += number_length(text_.substr(at));
        const std::string_view digits = text_.substr(at, at_ - at);
        if (digits.find_first_not_of("-0123456789") == std::string_view::npos) {
            const std::optional<std::int64_t> whole = reprise::detail::parse_integer<std::int64_t>(digits);
            if (!whole)
                return refuse(at, format("{} does not fit an int", digits));
            emit(Operation::constant, 0, *whole);
            return {ValueType::integer};
        }
        const Result<Fixed> fixed = Fixed::parse(digits);
        if (!fixed)
            return refuse(at, fixed.error().text());
        emit(Operation::constant, 0, fixed->raw());
        return {ValueType::fixed};
    }

    Operand name(std::string_view word, std::size_t at) {
        if (const Named* variable = find_named(names_->variables, word)) {
            if (names_->read != nullptr)
                names_->read->push_back(word);
            note_name(word, variable->stored_name);
            emit(Operation::variable, variable->index);
            return {variable->type, variable->enumeration};
        }
        if (word == "true" || word == "false") {
            emit(Operation::constant, 0, word == "true" ? 1 : 0);
            return {};
        }
        if ((word == "self" && in_graph()) || word == "null") {
            emit(word == "self" ? Operation::self : Operation::constant);
            return {ValueType::entity};
        }
        const std::string hint = names_->suggests ? suggest_among(word, names_->variables) : "";
        return refuse(at,
                      format("there is no variable {}{}", json_quote(word),
                             hint.empty() && wanted_->type == ValueType::text ? "; text is in single quotes" : hint));
    }

    /// Promotes the arguments if they fit the parameters.
    bool accept(std::vector<Operand>& arguments, std::span<const ValueType> parameters) {
        const auto fits = [](const Operand& argument, ValueType parameter) {
            return argument.type == parameter || (argument.type == ValueType::integer && parameter == ValueType::fixed);
        };
        if (!std::equal(arguments.begin(), arguments.end(), parameters.begin(), parameters.end(), fits))
            return false;
        std::int64_t ints = 0;
        for (std::size_t index = 0; index < arguments.size(); ++index)
            if (parameters[index] == ValueType::fixed)
                ints |= promoted(arguments[index], arguments.size() - 1 - index);
        promote(ints, arguments.size());
        return true;
    }

    static std::string listed(std::span<const ValueType> types) {
        std::string text;
        for (const ValueType type : types)
            text.append(text.empty() ? "" : ", ").append(name_of(type));
        return "(" + text + ")";
    }

    Operand call(std::string_view word, std::size_t at) {
        const StandardFunction* standard = find_named(standard_functions(), word);
        const GameFunction* custom = find_named(names_->functions, word);
        if (standard == nullptr && custom == nullptr) {
            const std::string hint = suggest_among(word, names_->functions);
            return refuse(at, format("there is no function {}{}", json_quote(word),
                                     hint.empty() ? suggest_among(word, standard_functions()) : hint));
        }
        if (!in_graph() && needs_environment(standard->operation))
            return refuse(at, format("{} works only in a graph", word));
        if (wanted_->only_reads &&
            (custom != nullptr ? !custom->pure : standard->operation == Operation::random_between))
            return refuse(at, format("{} changes the world, and reading this must change nothing", word));
        std::vector<Operand> arguments;
        std::vector<ValueType> given;
        if (!take(")")) {
            do {
                arguments.push_back(nested(arguments.size(), [&] { return conditional(); }));
                given.push_back(arguments.back().type);
            } while (take(","));
            expect(")");
        }
        std::vector<Signature> signatures;
        if (custom != nullptr)
            signatures.push_back({custom->parameters, custom->result});
        else
            signatures = signatures_of(*standard);
        std::string takes;
        for (const Signature& signature : signatures) {
            takes += (takes.empty() ? "" : " or ") + listed(signature.parameters);
            if (!accept(arguments, signature.parameters))
                continue;
            if (word == "in_state" && arguments[1].literal != nullptr && names_->stored != nullptr)
                note_name(arguments[1].written,
                          fsm::detail::stored_state_name(*arguments[1].literal, *names_->content));
            if (custom != nullptr)
                emit(Operation::call, arguments.size(), custom - names_->functions.data());
            else
                emit_standard(standard->operation, arguments);
            return {signature.result};
        }
        return refuse(at, format("{} takes {}, not {}", word, takes, listed(given)));
    }

    /// Only `random` can be without arguments, and an int needs no rounding.
    void emit_standard(Operation operation, const std::vector<Operand>& arguments) {
        const bool rounds = operation == Operation::floor || operation == Operation::round;
        if (arguments.empty())
            emit(Operation::random_unit);
        else if (!rounds || arguments[0].type == ValueType::fixed)
            emit(operation, arguments.size(), arguments[0].type == ValueType::vec2 ? 1 : 0);
    }

    std::string_view text_;
    const Names* names_;
    const Wanted* wanted_;
    Code* code_;
    std::size_t at_ = 0;
    std::size_t depth_ = 0;
    std::string problem_;
    std::deque<Input> inputs_;
    const Input* compared_ = nullptr; ///< The left side of the comparison whose right side comes next.
};

} // namespace

Result<Compiled> compile_expression(std::string_view text, const Names& names, const Wanted& wanted, Code& code) {
    constexpr std::size_t longest = 4096;
    if (text.size() > longest)
        return fail(format("column {}: an expression has at most {} bytes", longest, longest));
    return ExpressionParser(text, names, wanted, code).compile();
}

bool is_identifier(std::string_view text) {
    return !text.empty() && !is_digit(text.front()) && std::all_of(text.begin(), text.end(), is_word_letter);
}

bool is_word_letter(char letter) {
    return is_digit(letter) || letter == '_' || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

bool starts_with_number(std::string_view text) {
    text.remove_prefix(text.starts_with('.') ? 1 : 0);
    return !text.empty() && is_digit(text[0]);
}

std::size_t number_length(std::string_view text) {
    const auto continues = [&](std::size_t at) {
        const bool follows_e = text[at - 1] == 'e' || text[at - 1] == 'E';
        return is_word_letter(text[at]) || text[at] == '.' || ((text[at] == '-' || text[at] == '+') && follows_e);
    };
    std::size_t length = 1;
    while (length < text.size() && continues(length))
        ++length;
    return length;
}

bool is_keyword(std::string_view text) {
    return text == "true" || text == "false" || text == "and" || text == "or";
}

std::span<const StandardFunction> standard_functions() {
    static constexpr auto functions = std::to_array<StandardFunction>({
        {"min", Operation::min, "ii:i ff:f", "The smaller of two numbers."},
        {"max", Operation::max, "ii:i ff:f", "The larger of two numbers."},
        {"abs", Operation::abs, "i:i f:f", "A number without its sign."},
        {"clamp", Operation::clamp, "iii:i fff:f", "The first number, kept between the other two."},
        {"lerp", Operation::lerp, "fff:f 22f:2 33f:3", "The first value at 0, and the second at 1."},
        {"floor", Operation::floor, "i:i f:i", "The nearest int that is not above."},
        {"round", Operation::round, "i:i f:i", "The nearest int; halves go away from zero."},
        {"sqrt", Operation::sqrt, "f:f", "The square root."},
        {"sin", Operation::sin, "f:f", "The sine of radians."},
        {"cos", Operation::cos, "f:f", "The cosine of radians."},
        {"atan2", Operation::atan2, "ff:f", "The angle of y and x, in radians."},
        {"length", Operation::length, "2:f 3:f", "A vector's length."},
        {"normalize", Operation::normalize, "2:2 3:3", "The same direction with length 1."},
        {"dot", Operation::dot, "22:f 33:f", "The dot product."},
        {"vec2", Operation::vector, "ff:2", "A vector of x and y."},
        {"vec3", Operation::vector, "fff:3", "A vector of x, y and z."},
        {"random", Operation::random_between, ":f ii:i ff:f", "From 0 to below 1, or between two ends, both included."},
        {"alive", Operation::alive, "e:b", "Whether an entity exists."},
        {"in_state", Operation::in_state, "es:b", "Whether an entity's state machine is in a state."},
    });
    return functions;
}

std::vector<Signature> signatures_of(const StandardFunction& function) {
    std::vector<Signature> signatures(1);
    bool is_result = false;
    for (const char letter : function.signatures) {
        const auto type = static_cast<ValueType>(std::string_view("bif23se").find(letter));
        if (letter == ' ')
            signatures.emplace_back();
        else if (is_result)
            signatures.back().result = type;
        else if (letter != ':')
            signatures.back().parameters.push_back(type);
        is_result = letter == ':';
    }
    return signatures;
}

} // namespace reprise::script::detail
