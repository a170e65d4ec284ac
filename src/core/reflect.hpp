#pragma once

#include <bit>
#include <cstring>
#include <limits>

#include <reprise/core/value.hpp>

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

/// Stores a number in an integer or an enumeration; false if it does not fit.
[[nodiscard]] inline bool store_integer(const Type& type, void* value, std::uint64_t bits, bool negative) {
    const Kind kind = type.kind == Kind::enumeration ? type.element->kind : type.kind;
    const bool reads_negative = kind == Kind::signed_integer && static_cast<std::int64_t>(bits) < 0;
    if (negative != reads_negative || load_integer(type, &bits) != bits || (kind == Kind::boolean && bits > 1))
        return false;
    if (static_cast<std::int64_t>(bits) < type.least || static_cast<std::int64_t>(bits) > type.most)
        return false;
    std::memcpy(value, &bits, type.size);
    return true;
}

[[nodiscard]] inline bool is_ranged(const Type& type) {
    return type.least != INT64_MIN || type.most != INT64_MAX;
}

/// A number's type for a message, with the range of a `Ranged`.
[[nodiscard]] std::string name_with_range(const Type& type);

/// A `float` or `double` as the bits of a `double`, with every NaN alike. Integer arithmetic alone, since a host that
/// flushes denormals would change a conversion's result.
[[nodiscard]] inline std::uint64_t load_float_bits(const Type& type, const void* value) {
    constexpr std::uint64_t infinity = 0x7ff0000000000000;
    constexpr std::uint64_t quiet_nan = 0x7ff8000000000000;
    constexpr std::uint64_t fraction_mask = 0x000fffffffffffff;
    std::uint64_t bits = 0;
    std::memcpy(&bits, value, type.size);
    if (type.size == sizeof(float)) {
        const std::uint64_t sign = bits >> 31 << 63;
        const std::uint64_t exponent = bits >> 23 & 0xff;
        const std::uint64_t fraction = (bits & 0x7fffff) << 29;
        if (exponent != 0) {
            bits = sign | (exponent == 0xff ? infinity : (exponent + 896) << 52) | fraction;
        } else if (fraction != 0) {
            const int shift = std::countl_zero(fraction) - 11;
            bits = sign | static_cast<std::uint64_t>(897 - shift) << 52 | (fraction << shift & fraction_mask);
        } else {
            bits = sign;
        }
    }
    return bits << 1 > infinity << 1 ? quiet_nan : bits;
}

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

/// The elements of an array, a list or text, by index.
class Elements {
public:
    Elements(const Type& type, const void* value)
        : runs_(type.kind == Kind::array ? Runs{Run{value, type.length}} : type.list.runs(value)),
          stride_(type.element->size) {}

    [[nodiscard]] std::size_t size() const { return runs_[0].count + runs_[1].count; }
    [[nodiscard]] const void* operator[](std::size_t index) const {
        return index < runs_[0].count ? offset_by(runs_[0].data, index * stride_)
                                      : offset_by(runs_[1].data, (index - runs_[0].count) * stride_);
    }

private:
    Runs runs_;
    std::size_t stride_;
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
[[nodiscard]] inline Value stored_value(const Type& type, const void* value, const Content& content) {
    Value stored(*type.stored.type);
    type.stored.store(value, stored.data(), content);
    return stored;
}

} // namespace reprise::detail
