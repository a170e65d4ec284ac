#pragma once

#include <charconv>

#include "core/internal/field_path.hpp"
#include "debug/internal/trees.hpp"
#include "script/internal/values.hpp"

namespace reprise::debug::detail {

/// Whether all of `text` is an integer of this type.
template <class Number>
[[nodiscard]] bool parse_number(std::string_view text, Number& number) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size();
}

/// The letters, digits and underscores that `text` starts with.
[[nodiscard]] std::string_view first_word(std::string_view text);

/// A field anywhere in a world, such as `3v1.Body.position.x`, `Score.round` or `Fighter.health`.
///
/// Its path is resolved once, as far as fixed offsets lead, since a search reads it on every tick and perhaps for every
/// entity. What is left, such as an element of a list, is looked up in a tree of just that part.
class WorldField {
public:
    /// Reads the field that `text` starts with, and checks it against the types of `world`.
    [[nodiscard]] static Result<WorldField> parse(std::string_view text, const World& world);
    /// Whether `text` starts with a component, a resource or a local, and a dot.
    [[nodiscard]] static bool starts(std::string_view text, const World& world);

    /// How it was written.
    [[nodiscard]] const std::string& text() const { return text_; }
    /// Null for the world. Nothing if it names a component and no entity, and so stands for that of any entity.
    [[nodiscard]] const std::optional<Entity>& owner() const { return owner_; }
    /// The type of the whole component, resource, local or facts.
    [[nodiscard]] const Type& root() const { return *root_; }
    /// Null for a graph's variable, and where only the state knows the type, as in a payload.
    [[nodiscard]] const Type* type() const { return type_; }
    /// What an expression sees in it; nothing if it is no single value, or if only the state knows.
    [[nodiscard]] std::optional<script::ValueType> seen_as() const { return seen_as_; }

    // In these, `owner` is `owner()` or else any entity. They give nothing if the field is absent.
    /// The field as one line. A disabled component counts as absent unless `even_disabled` is set.
    [[nodiscard]] std::optional<std::string> line(const World& world, Entity owner,
                                                  std::span<const std::string> buttons, bool even_disabled) const;
    /// Its value for an expression, which is `fixed` if only the state knows the type. Text may lie in `storage`.
    [[nodiscard]] std::optional<script::detail::Datum>
    value(const World& world, Entity owner, std::span<const std::string> buttons, std::string& storage) const;
    /// Whether it is there, and is not `false`.
    [[nodiscard]] bool is_set(const World& world, Entity owner) const;

private:
    std::vector<std::string_view> find_root(std::string_view& text, const World& world);
    [[nodiscard]] Result<> follow_fields(std::string_view text);
    void follow_graphs(std::string_view text, const Content& content);
    [[nodiscard]] bool is_facts() const;
    [[nodiscard]] std::optional<NamedValue> find(const World& world, Entity owner, bool even_disabled) const;

    std::string text_;
    std::optional<Entity> owner_;
    std::string root_name_;
    const Type* root_ = nullptr;
    reprise::detail::FieldPlace place_; ///< How far fixed offsets lead within the root.
    std::string rest_;                  ///< The path from there.
    Depth depth_ = Depth::variables;    ///< That of the tree in which `rest_` is looked up.
    const Type* type_ = nullptr;
    std::optional<script::ValueType> seen_as_;
};

} // namespace reprise::debug::detail
