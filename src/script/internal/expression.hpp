#pragma once

#include <functional>
#include <memory>

#include "script/internal/values.hpp"

// The expression language of graphs, for use outside a graph. The caller decides what the names mean.
namespace reprise::script::detail {

struct Code;

/// An operand that the caller has recognised.
struct Input {
    std::size_t length = 0;  ///< The bytes of text that it takes. With 0, the parser reads the operand itself.
    std::uint32_t index = 0; ///< The caller's own number for it, which `ReadInput` gets back.
    ValueType type = ValueType::boolean;
    const Type* enumeration = nullptr; ///< If set, literal text that is compared with it must be an enumerator.
    std::optional<std::string> text;   ///< If set, the operand is this literal text, such as a bare enumerator.
};

/// Gets the first look at each operand. `rest` runs from the operand to the end of the expression. `compared` is the
/// input on the left if the operand is the right side of a comparison with one, and otherwise null.
using ResolveInput = std::function<Result<Input>(std::string_view rest, const Input* compared)>;
/// Gives an input's value, or nothing if it is absent. Text must last until the evaluation is over.
using ReadInput = std::function<std::optional<Datum>(std::uint32_t index)>;

/// A compiled expression of type `bool`. It may write `=` for `==`, and has `not`, which binds more loosely than the
/// comparisons and more tightly than `and`. It cannot use what needs a world: `self`,
/// `entity.Component`, `random`, `alive`, `in_state` or a game's functions.
class Predicate {
public:
    /// A failure's message starts with its column.
    [[nodiscard]] static Result<Predicate> compile(std::string_view text, const ResolveInput& resolve);

    /// A test that reads an absent input is false. The tests are the operands of `and`, `or`, `not` and `!`, the
    /// condition of `?:`, and the whole expression. An overflow or a division by zero has the same result as in a
    /// graph, but is not a fault.
    [[nodiscard]] bool holds(const ReadInput& read) const;

private:
    std::shared_ptr<const Code> code_;
};

} // namespace reprise::script::detail
