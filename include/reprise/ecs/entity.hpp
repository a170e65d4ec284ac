#pragma once

#include <compare>

#include <reprise/core/fields.hpp>

namespace reprise {

/// Time in a world: a count of steps.
using Tick = std::int32_t;

/// A handle to an entity. An index is reused with a higher generation, so a stale handle never finds the entity that
/// reuses its index. It is unique only within one timeline: after a rewind another entity may get it.
struct Entity {
    std::uint32_t index = 0;
    std::uint32_t generation = 0; ///< 0 in the null handle, which is the default.

    /// Whether it is not null. That does not make it alive.
    constexpr explicit operator bool() const { return generation != 0; }

    /// The handle as one number, for a cue's key or a grid's id. The numbers sort in the same order as the handles.
    [[nodiscard]] constexpr std::uint64_t bits() const { return std::uint64_t{index} << 32 | generation; }
    /// The reverse of `bits`.
    [[nodiscard]] static constexpr Entity from_bits(std::uint64_t bits) {
        return {static_cast<std::uint32_t>(bits >> 32), static_cast<std::uint32_t>(bits)};
    }

    friend constexpr auto operator<=>(Entity, Entity) = default;
};
REPRISE_FIELDS(Entity, index, generation);

/// Such as `12v3`, for index 12 and generation 3; or `null`.
[[nodiscard]] std::string to_string(Entity entity);

} // namespace reprise
