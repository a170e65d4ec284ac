#pragma once

#include "core/internal/field_path.hpp"
#include "script/datum.hpp"

// The fields of a game's described types, as a graph's values.
namespace reprise::script::detail {

/// A place within a value of the type `root`.
struct FieldPath : reprise::detail::FieldPlace {
    const Type* root = nullptr;
    std::optional<ValueType> value; ///< What a graph sees there, if it is a value at all.
    std::string name;               ///< Such as `Body.position.x`.

    [[nodiscard]] static FieldPath whole(const Type& type);
    /// Whether a graph may look at its fields.
    [[nodiscard]] bool is_open() const { return type->kind == Kind::structure && type->stored.type == nullptr; }
    [[nodiscard]] Result<FieldPath> member(std::string_view field) const;
    /// The field's type if it is an enumeration, and otherwise null.
    [[nodiscard]] const Type* enumeration() const { return type->kind == Kind::enumeration ? type : nullptr; }
    /// Follows text such as `hurt[0].min`; empty text stays here.
    [[nodiscard]] Result<FieldPath> follow(std::string_view path) const;
};

/// Precondition: `path.value` is set.
[[nodiscard]] inline Datum load_field(const FieldPath& path, const void* root, const Content& content) {
    return load_value(*path.type, *path.value, offset_by(root, path.offset), content);
}
/// False for an int that would wrap in this field. A 64-bit field takes any int, since graphs pass ids and keys on.
[[nodiscard]] bool field_holds(const FieldPath& path, const Datum& value);
/// An integer wraps to the field's width. False for a name that the field cannot take. `spare` saves an allocation.
[[nodiscard]] bool store_field(const FieldPath& path, void* root, const Datum& value, const Content& content,
                               std::string& spare);

} // namespace reprise::script::detail
