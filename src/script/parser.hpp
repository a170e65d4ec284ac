#pragma once

#include "script/code.hpp"
#include "script/internal/expression.hpp"
#include "script/internal/untyped_library.hpp"

namespace reprise::script::detail {

/// A variable as expressions know it.
struct Named {
    std::string name;
    std::uint16_t index = 0;
    ValueType type = ValueType::boolean;
    const Type* enumeration = nullptr; ///< If it is a field of that type.
    std::string stored_name;
};

/// A part of an expression's text that names something which may have been renamed.
struct StoredName {
    std::string_view written;
    std::string_view stored;
};

/// What an expression may name.
struct Names {
    std::span<const Named> variables;
    std::span<const GameFunction> functions;
    const Catalogue* types = nullptr;
    std::vector<std::string_view>* read = nullptr; ///< If set, receives each part of the text that names a variable.
    bool suggests = true;                          ///< Whether an unknown name gets a "did you mean".
    const ResolveInput* resolve = nullptr;         ///< Set for a `Predicate`, which has none of the above.
    std::vector<StoredName>* stored = nullptr;     ///< If set, receives each such part.
    const Content* content = nullptr;              ///< For the names of states. It is set if `stored` is.
};

/// What a property requires of its expression.
struct Wanted {
    std::optional<ValueType> type;
    bool only_reads = false;
    const Type* enumeration = nullptr; ///< Literal text must be one of its names.
};

struct Compiled {
    Expression start = no_expression;
    ValueType type = ValueType::boolean;
};

/// Appends the expression to `code`. A failure's message starts with its column.
[[nodiscard]] Result<Compiled> compile_expression(std::string_view text, const Names& names, const Wanted& wanted,
                                                  Code& code);

struct StandardFunction {
    std::string_view name;
    Operation operation;
    /// Alternatives, as the first letters of their parameters' types and then of the result's: `ii:i ff:f`.
    /// `2` and `3` are the vectors.
    std::string_view signatures;
    std::string_view help;
};

[[nodiscard]] std::span<const StandardFunction> standard_functions();

struct Signature {
    std::vector<ValueType> parameters;
    ValueType result = ValueType::boolean;
};

[[nodiscard]] std::vector<Signature> signatures_of(const StandardFunction& function);

[[nodiscard]] bool is_word_letter(char letter);
/// Whether `text` starts with a number without a sign, and the length of that number.
[[nodiscard]] bool starts_with_number(std::string_view text);
[[nodiscard]] std::size_t number_length(std::string_view text);

/// Whether the word has a meaning in expressions, so that it cannot name a variable.
[[nodiscard]] bool is_keyword(std::string_view text);

} // namespace reprise::script::detail
