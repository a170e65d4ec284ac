// The expression language's parser reads a condition, and asks here about each operand. This file knows the spellings
// that only the debugger has: fields, `changes`, entities, and values without single quotes.
#include <reprise/core/json.hpp>
#include <reprise/core/text.hpp>

#include "core/internal/float_text.hpp"
#include "debug/condition.hpp"

namespace reprise::debug::detail {
namespace {

using script::ValueType;
using script::detail::Input;

constexpr std::size_t nowhere = std::string_view::npos;

std::string_view skip_blanks(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

/// Whether a comparison or a lone operand ends where `text` starts.
bool ends_test(std::string_view text) {
    text = skip_blanks(text);
    return text.empty() || text.find_first_of(")&|?:") == 0 || first_word(text) == "and" || first_word(text) == "or";
}

/// The value that `text` starts with, as it is written: in quotes, in brackets, or up to a blank. It is empty if its
/// closing mark is missing.
std::string_view written_value(std::string_view text) {
    if (text.find_first_of("'\"(") != 0)
        return text.substr(0, text.find_first_of(" \t\r\n)&|"));
    const std::size_t close = text.find(text[0] == '(' ? ')' : text[0], 1);
    return text.substr(0, close == nowhere ? 0 : close + 1);
}

std::string unquoted(std::string_view value) {
    return std::string(value.find_first_of("'\"") == 0 ? value.substr(1, value.size() - 2) : value);
}

struct OperandResolver {
    std::string_view text;
    const World& world;
    std::vector<Operand>& operands;
    bool awaits_literal = false; ///< The next operand is the literal that `order_of` has already read.

    Result<Input> operator()(std::string_view rest, const Input* compared) {
        const std::string_view value = written_value(rest);
        if (std::exchange(awaits_literal, false))
            return add({.shared = script::detail::Datum{}}, value.size(), ValueType::integer);
        const bool is_compared_with_text = compared != nullptr && compared->type == ValueType::text;
        if (!value.empty() && (value[0] == '"' || (is_compared_with_text && is_bare_text(value))))
            return Input{.length = value.size(), .type = ValueType::text, .text = unquoted(value)};

        const std::string_view word = first_word(rest);
        const std::string_view after = rest.substr(word.size());
        const std::optional<Entity> entity = parse_entity(word);
        if (entity && !after.starts_with('.'))
            return add({.shared = script::detail::to_datum(*entity)}, word.size(), ValueType::entity);
        const bool is_name = !word.empty() && word.find_first_of("0123456789") != 0 && word != "true" &&
                             word != "false" && word != "null" && !skip_blanks(after).starts_with('(');
        if (!entity && !is_name && !rest.starts_with(reprise::detail::entity_facts) &&
            !rest.starts_with(reprise::detail::world_facts))
            return Input();
        return WorldField::parse(rest, world).and_then([&](const WorldField& field) { return use(field, rest); });
    }

    Input add(Operand operand, std::size_t length, ValueType type, const Type* enumeration = nullptr) const {
        operands.push_back(std::move(operand));
        return {length, static_cast<std::uint32_t>(operands.size() - 1), type, enumeration};
    }

    /// Whether a value without quotes is text, such as a state's name, and neither a field nor a call.
    [[nodiscard]] bool is_bare_text(std::string_view value) const {
        return value.find_first_of("'\"(") == nowhere && !WorldField::starts(value, world);
    }

    /// Tells from its neighbours what is asked of the field that `rest` starts with.
    Result<Input> use(const WorldField& field, std::string_view rest) {
        constexpr std::string_view keyword = "changes";
        const std::size_t length = field.text.size();
        const std::string_view after = skip_blanks(rest.substr(length));
        if (first_word(after) == keyword)
            return add({Operand::Use::change, field}, rest.size() - after.size() + keyword.size(), ValueType::boolean);

        const std::string_view before = trim(text.substr(0, text.size() - rest.size()));
        const bool starts_test = before.empty() || std::string_view("+-*/%<>=,?:").find(before.back()) == nowhere;
        const bool is_in_brackets = before.ends_with('(') && after.starts_with(')');
        const bool has_value = field.seen_as || (field.type == nullptr && field.text != field.root->name);
        if (ends_test(after) && (!has_value || (starts_test && !is_in_brackets)))
            return add({Operand::Use::presence, field}, length, ValueType::boolean);
        if (std::optional<Operand> order = starts_test ? order_of(field, after) : std::nullopt) {
            awaits_literal = true;
            return add(std::move(*order), length, ValueType::integer);
        }
        const Type* type = field.type;
        if (!has_value)
            return fail(field.text + (type != nullptr && type->kind != Kind::structure
                                          ? " is a list; compare one of its elements"
                                          : " has fields; compare one of them"));
        return add({Operand::Use::value, field}, length, field.seen_as.value_or(ValueType::fixed),
                   type != nullptr && type->kind == Kind::enumeration ? type : nullptr);
    }

    /// The language has no type for some fields: floats, unsigned 64-bit numbers, whole lists and the fields of a
    /// payload. Nor can it write a vector as a graph prints it. So where `after` compares such a field with one plain
    /// value, the debugger orders the two by their text, and the language sees that order compared with zero.
    [[nodiscard]] std::optional<Operand> order_of(const WorldField& field, std::string_view after) const {
        const std::string_view sign = after.substr(0, after.find_first_not_of("<>=!"));
        const std::string_view rest = skip_blanks(after.substr(sign.size()));
        const std::string_view value = written_value(rest);
        if (sign.empty() || value.empty() || !ends_test(rest.substr(value.size())))
            return std::nullopt;
        const Type* type = field.type;
        const bool is_equality = sign.find_first_of("<>") == nowhere;
        const bool is_untyped = type == nullptr && !field.seen_as;
        const bool is_wide =
            type != nullptr && (type->kind == Kind::floating ||
                                (type->kind == Kind::unsigned_integer && type->size == sizeof(std::uint64_t)));
        const bool is_list = type != nullptr && (type->kind == Kind::array || type->kind == Kind::list);
        const bool is_vector =
            type == nullptr && (field.seen_as == ValueType::vec2 || field.seen_as == ValueType::vec3);
        double number = 0;
        const bool is_number = reprise::detail::parse_float(value, number);
        const bool is_text = value.find_first_of("'\"") == 0 || is_bare_text(value);
        if ((is_number && (is_wide || is_untyped)) ||
            (is_equality && (is_vector ? value[0] == '(' : is_text && (is_untyped || is_list))))
            return Operand{is_equality ? Operand::Use::equality : Operand::Use::order, field, unquoted(value)};
        return std::nullopt;
    }
};

} // namespace

Result<Condition> Condition::parse(std::string_view text, const World& world, std::span<const std::string> buttons) {
    Condition condition;
    OperandResolver resolver{text, world, condition.operands_};
    return script::detail::Predicate::compile(text, std::ref(resolver)).map([&](script::detail::Predicate predicate) {
        condition.predicate_ = std::move(predicate);
        condition.buttons_ = buttons;
        return std::move(condition);
    });
}

} // namespace reprise::debug::detail
