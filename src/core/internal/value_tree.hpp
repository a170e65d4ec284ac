#pragma once

#include <functional>

#include <reprise/core/content.hpp>

// Printing and comparing described values. Both work on a tree of names and text, which means the same under any
// content and any version of a type.
namespace reprise::detail {

/// A value as people read it.
struct ValueTree {
    enum class Shape : std::uint8_t { value, structure, list };

    std::string name; ///< Its step within its parent: a field's name, or `[2]` in a list.
    Shape shape = Shape::value;
    std::string text; ///< A value's text. For the other shapes it is a heading, and usually empty.
    std::vector<ValueTree> children;
    bool may_be_absent = false; ///< A comparison ignores it if the other tree lacks it.
    const Type* type = nullptr; ///< Of the value or the stored form that it shows; null if it was made by hand.

    /// Appends a child.
    void add(std::string child_name, ValueTree tree);
    /// The child with this name, or null. It is looked for at the index `hint` first.
    [[nodiscard]] const ValueTree* child(std::string_view wanted, std::size_t hint = 0) const;
    /// What a path such as `.items[2].count` leads to, or null. Names may have dots in them.
    [[nodiscard]] const ValueTree* follow(std::string_view path) const;
    /// All of it on one line, such as `{x: 1, y: 2}`.
    [[nodiscard]] std::string line() const;
};

/// How `tree_of` shows a value.
struct TreeOptions {
    const Content* content = nullptr; ///< With content it shows stored forms, and without it the members behind them.
    bool quote_text = false;
    std::size_t most_elements = SIZE_MAX; ///< A longer list ends with a child that counts the rest.
    /// If set, it is called for each finished node, parts before their whole, to show some types in a way of its own.
    std::function<void(const Type& type, const void* value, ValueTree& tree)> adjust;
};

[[nodiscard]] ValueTree tree_of(const Type& type, const void* value, const TreeOptions& options);

/// Whether two values are equal in every member. All NaNs are equal; 0.0 and -0.0 are not. It does not allocate.
[[nodiscard]] bool equal_members(const Type& type, const void* left, const void* right);

/// Receives a path and what each side has there, or null where that is absent. Returns whether to continue.
using DifferenceVisitor = std::function<bool(const std::string& path, const ValueTree* left, const ValueTree* right)>;

/// Visits each difference between two trees, either of which may be absent, matching children by name. Every path
/// starts with `path`. Returns false if the visitor stopped it.
bool each_difference(const ValueTree* left, const ValueTree* right, const std::string& path,
                     const DifferenceVisitor& visit);

/// The same for two values of one type, with text in quotes. It visits something unless they have `equal_members`.
bool each_difference(const Type& type, const void* left, const void* right, const Content& content,
                     const std::string& path, const DifferenceVisitor& visit);

} // namespace reprise::detail
