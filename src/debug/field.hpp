#pragma once

#include "core/internal/field_path.hpp"
#include "debug/internal/trees.hpp"
#include "script/internal/values.hpp"

namespace reprise::debug::detail {

/// The letters, digits and underscores that `text` starts with.
[[nodiscard]] std::string_view first_word(std::string_view text);

/// A field anywhere in a world, such as `3v1.Body.position.x`, `Score.round` or `Fighter.health`.
///
/// Its path is resolved once, as far as fixed offsets lead, since a search reads it on every tick and perhaps for every
/// entity. What is left, such as an element of a list, is looked up in a tree of just that part.
class WorldField {
public:
    /// Reads the field that `source` starts with, and checks it against the types of `world`.
    [[nodiscard]] static Result<WorldField> parse(std::string_view source, const World& world);
    /// Whether `source` starts with a component, a resource or a local, and a dot.
    [[nodiscard]] static bool starts(std::string_view source, const World& world);

    std::string text; ///< How it was written.
    /// Null for the world. Nothing if it names a component and no entity, and so stands for that of any entity.
    std::optional<Entity> owner;
    const Type* root = nullptr; ///< The type of the whole component, resource, local or facts.
    const Type* type = nullptr; ///< Null for a graph's variable, and where only the state knows it, as in a payload.
    /// What an expression sees in it; nothing if it is not a single value, or if only the state knows.
    std::optional<script::ValueType> seen_as;

    // In these, `holder` is the field's `owner`, or any entity if it has none. They give nothing if the field is
    // absent.
    /// The field as one line. A disabled component counts as absent unless `even_disabled` is set.
    [[nodiscard]] std::optional<std::string> line(const World& world, Entity holder,
                                                  std::span<const std::string> buttons, bool even_disabled) const;
    /// Its value for an expression, which is `fixed` if only the state knows the type. Text may lie in `storage`.
    [[nodiscard]] std::optional<script::detail::Datum>
    value(const World& world, Entity holder, std::span<const std::string> buttons, std::string& storage) const;
    /// Whether it is there, and is not `false`.
    [[nodiscard]] bool is_set(const World& world, Entity holder) const;

private:
    std::vector<std::string_view> find_root(std::string_view& source, const World& world);
    [[nodiscard]] Result<> follow_fields(std::string_view source);
    void follow_graphs(std::string_view source, const Content& content);
    [[nodiscard]] bool is_facts() const;
    [[nodiscard]] std::optional<NamedValue> find(const World& world, Entity holder, bool even_disabled) const;

    std::string root_name_;
    reprise::detail::FieldPlace place_; ///< How far fixed offsets lead within the root.
    std::string rest_;                  ///< The path from there.
    Depth depth_ = Depth::variables;    ///< That of the tree in which `rest_` is looked up.
};

} // namespace reprise::debug::detail
