#pragma once

#include <bit>
#include <cstring>

#include <reprise/core/value.hpp>

#include "core/internal/field_path.hpp"

// Untyped access to the parts of described values.
namespace reprise::detail {

static_assert(std::endian::native == std::endian::little, "Reprise supports little-endian CPUs only");

[[nodiscard]] inline const void* offset_by(const void* value, std::size_t bytes) {
    return static_cast<const std::byte*>(value) + bytes;
}

[[nodiscard]] inline void* offset_by(void* value, std::size_t bytes) {
    return static_cast<std::byte*>(value) + bytes;
}

inline void destroy_value(const Type& type, void* value) {
    if (type.lifetime.destroy != nullptr)
        type.lifetime.destroy(value);
}

/// Replaces the living value at `to` with a copy of another.
inline void replace_value(const Type& type, void* to, const void* from) {
    destroy_value(type, to);
    type.lifetime.copy(to, from);
}

/// Whether a type is a signed integer or a `Fixed`, or an enumeration over a signed integer.
[[nodiscard]] inline bool has_sign(const Type& type) {
    const Kind kind = type.kind == Kind::enumeration && type.element != nullptr ? type.element->kind : type.kind;
    return kind == Kind::signed_integer || kind == Kind::fixed;
}

/// A bool, integer, `Fixed` or enumeration, widened to 64 bits with its sign.
[[nodiscard]] inline std::uint64_t load_integer(const Type& type, const void* value) {
    const Kind kind = type.kind == Kind::enumeration ? type.element->kind : type.kind;
    std::uint64_t bits = 0;
    std::memcpy(&bits, value, type.size);
    const auto unused = static_cast<int>(64 - 8 * type.size);
    return kind == Kind::signed_integer
               ? static_cast<std::uint64_t>(static_cast<std::int64_t>(bits << unused) >> unused)
               : bits;
}

[[nodiscard]] inline bool is_ranged(const Type& type) {
    return type.least != INT64_MIN || type.most != INT64_MAX;
}

/// A number's type for a message, with the range of a `Ranged`.
[[nodiscard]] std::string name_with_range(const Type& type);

/// All of these are set in an infinity and in a NaN.
inline constexpr std::uint64_t double_exponent_bits = 0x7ff0000000000000;
/// The NaN that stands for all of them.
inline constexpr std::uint64_t double_nan_bits = 0x7ff8000000000000;

/// A `float` or `double` as the bits of a `double`, with every NaN alike. It widens a `float` by integer arithmetic,
/// since the CPU's conversion gives another result in an engine that flushes denormals to zero.
[[nodiscard]] inline std::uint64_t load_float_bits(const Type& type, const void* value) {
    constexpr std::uint64_t fraction_mask = 0x000fffffffffffff;
    constexpr int bias_difference = 1023 - 127;
    std::uint64_t bits = 0;
    std::memcpy(&bits, value, type.size);
    if (type.size == sizeof(float)) {
        const std::uint64_t sign = bits >> 31 << 63;
        const std::uint64_t exponent = bits >> 23 & 0xff;
        const std::uint64_t fraction = (bits & 0x7fffff) << 29;
        if (exponent != 0) {
            bits = sign | (exponent == 0xff ? double_exponent_bits : (exponent + bias_difference) << 52) | fraction;
        } else if (fraction != 0) {
            // A denormal `float` is a normal `double`: its highest bit moves to bit 52, where it is implied.
            const int shift = std::countl_zero(fraction) - 11;
            const auto lowered = static_cast<std::uint64_t>(bias_difference + 1 - shift);
            bits = sign | lowered << 52 | (fraction << shift & fraction_mask);
        } else {
            bits = sign;
        }
    }
    return bits << 1 > double_exponent_bits << 1 ? double_nan_bits : bits;
}

/// The enumerator that has this value, or null.
[[nodiscard]] inline const Enumerator* enumerator_of(const Type& type, const void* value) {
    const auto number = static_cast<std::int64_t>(load_integer(type, value));
    for (const Enumerator& enumerator : type.enumerators)
        if (enumerator.value == number)
            return &enumerator;
    return nullptr;
}

/// Text from a file or a user, in quotes and without control characters, for a message.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// The item of `items` that has `name`, or null.
template <class Items>
[[nodiscard]] auto find_named(const Items& items, std::string_view name) -> decltype(&*items.begin()) {
    for (const auto& item : items)
        if (item.name == name)
            return &item;
    return nullptr;
}

/// The names of fields, enumerators or any other items, as `suggestion` takes them.
template <class Items>
[[nodiscard]] std::vector<std::string_view> names_of(const Items& items) {
    std::vector<std::string_view> names;
    names.reserve(items.size());
    for (const auto& item : items)
        names.emplace_back(item.name);
    return names;
}

/// Whether a type is a structure, an array or a list.
[[nodiscard]] inline bool has_parts(const Type& type) {
    return type.kind >= Kind::structure;
}

/// The fields or the elements of a value whose type `has_parts`, by index.
class Parts {
public:
    Parts(const Type& type, const void* value)
        : type_(&type),
          runs_(type.kind == Kind::list ? type.list.runs(value) : Runs{Run{value, type.length + type.fields.size()}}) {}

    [[nodiscard]] std::size_t size() const { return runs_[0].count + runs_[1].count; }
    [[nodiscard]] const void* operator[](std::size_t index) const {
        if (type_->kind == Kind::structure)
            return offset_by(runs_[0].data, type_->fields[index].offset);
        return index < runs_[0].count ? offset_by(runs_[0].data, index * type_->element->size)
                                      : offset_by(runs_[1].data, (index - runs_[0].count) * type_->element->size);
    }
    [[nodiscard]] const Type& type(std::size_t index) const {
        return type_->kind == Kind::structure ? *type_->fields[index].type : *type_->element;
    }
    /// The part's step in a path.
    [[nodiscard]] std::string name(std::size_t index) const {
        return type_->kind == Kind::structure ? type_->fields[index].name : index_step(index);
    }

private:
    const Type* type_;
    Runs runs_; ///< A structure or an array is one run.
};

[[nodiscard]] inline std::string_view load_text(const Type& type, const void* value) {
    const Run run = type.list.runs(value)[0];
    return {static_cast<const char*>(run.data), run.count};
}

inline void store_text(const Type& type, void* value, std::string_view text) {
    type.list.clear(value);
    for (const char letter : text)
        *static_cast<char*>(type.list.append(value)) = letter;
}

/// The stored form of a value whose type has one.
[[nodiscard]] inline Value stored_value(const Type& type, const void* value, const Content& content,
                                        Names names = Names::stored) {
    Value stored(*type.stored.type);
    (names == Names::stored ? type.stored.store : type.stored.show)(value, stored.data(), content);
    return stored;
}

} // namespace reprise::detail
