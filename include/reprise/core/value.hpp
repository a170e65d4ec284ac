#pragma once

#include <optional>

#include <reprise/core/content.hpp>

namespace reprise {

/// Owns one value of any described type, or nothing.
class Value {
public:
    /// Holds nothing.
    Value() = default;
    /// The default value of `type`.
    explicit Value(const Type& type);
    /// A copy of the `type` at `from`.
    Value(const Type& type, const void* from);
    /// A copy of `value`.
    template <Described T>
    Value(const T& value) : Value(type_of<T>(), &value) {} // NOLINT(google-explicit-constructor)

    Value(const Value& other);
    Value(Value&& other) noexcept;
    Value& operator=(Value other) noexcept;
    ~Value();

    /// Null if it holds nothing.
    [[nodiscard]] const Type* type() const { return type_; }
    /// The value's bytes.
    [[nodiscard]] void* data() { return data_; }
    [[nodiscard]] const void* data() const { return data_; }

    /// The value, or null if it is not a `T`.
    template <class T>
    [[nodiscard]] const T* as() const {
        return type_ == &type_of<T>() ? static_cast<const T*>(data_) : nullptr;
    }

private:
    const Type* type_ = nullptr;
    void* data_ = nullptr;
};

/// The `type` at `value` as one readable line, such as `{x: 1.5, y: -2}`. Long lists are cut short.
[[nodiscard]] std::string to_text(const Type& type, const void* value);

/// Reads `text` into the `type` at `value`. A structure or an array takes one item per number within it, separated by
/// commas (`0.5,-1`); an enumeration takes a name, and a string takes the whole text. After a failure, `value` may be
/// partly overwritten.
[[nodiscard]] Result<> from_text(const Type& type, void* value, std::string_view text);

/// Reads `text` into the part of the structure at `value` that `path` names, such as `aim`, `aim.x` or `fighters[1]`.
/// A `Ref` takes the name of an item of `content`.
[[nodiscard]] Result<> field_from_text(const Type& type, void* value, std::string_view path, std::string_view text,
                                       const Content& content = {});

/// Where two values of one type first differ, and what each has there.
struct ValueDifference {
    std::string path; ///< Such as `items[2].count`; empty if the values are plain numbers.
    std::string left;
    std::string right;
};

/// The first difference between two values of `type`, if any. All NaNs are equal; 0.0 and -0.0 are not.
[[nodiscard]] std::optional<ValueDifference> first_difference(const Type& type, const void* left, const void* right,
                                                              const Content& content);

} // namespace reprise
