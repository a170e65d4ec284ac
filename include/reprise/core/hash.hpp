#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace reprise {

/// A 64-bit hash (XXH3) of `bytes`, the same on every platform and in every release.
[[nodiscard]] std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed = 0);

/// The stable id of a declared name. Cheap enough for constants, and usable at compile time.
[[nodiscard]] constexpr std::uint64_t name_id(std::string_view name) {
    std::uint64_t id = 0xcbf29ce484222325; // FNV-1a
    for (const char letter : name)
        id = (id ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
    return id;
}

/// Sixteen lower-case hexadecimal digits.
[[nodiscard]] std::string to_hex(std::uint64_t hash);

namespace detail {

/// Spreads every bit of `value` over the result, one to one.
[[nodiscard]] constexpr std::uint64_t scramble(std::uint64_t value) {
    value = (value ^ (value >> 32)) * 0x9e3779b97f4a7c15;
    value = (value ^ (value >> 29)) * 0xbf58476d1ce4e5b9;
    return value ^ (value >> 32);
}

[[nodiscard]] constexpr std::uint64_t combine(std::uint64_t first, std::uint64_t second) {
    return scramble(scramble(first) + second);
}

} // namespace detail
} // namespace reprise
