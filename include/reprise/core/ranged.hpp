#pragma once

#include <reprise/core/fields.hpp>

namespace reprise {

/// An `int` that is always from `Least` to `Most`, for a player's number or any other index in the state. A save, a
/// peer, a trace or `--set` that gives it another value is refused; any other write is clamped.
///
/// Files and digests treat it as a plain integer, so an `int` field may become `Ranged`, or change its range, without
/// breaking saves.
template <std::int32_t Least, std::int32_t Most>
class Ranged {
    static_assert(Least <= Most, "a Ranged needs a value to hold");

public:
    /// The value nearest to 0.
    constexpr Ranged() = default;
    /// Converts, to the nearest value that it can hold.
    constexpr Ranged(std::int32_t value) : value_(clamped(value)) {} // NOLINT(google-explicit-constructor)

    /// Returns a value in range, even if the stored bytes are not.
    constexpr operator std::int32_t() const { return clamped(value_); } // NOLINT(google-explicit-constructor)

private:
    static constexpr std::int32_t clamped(std::int32_t value) {
        return value < Least ? Least : value > Most ? Most : value;
    }

    std::int32_t value_ = clamped(0);
};

namespace detail {

[[nodiscard]] Type ranged_type(const Basics& basics, std::int32_t least, std::int32_t most);

template <std::int32_t Least, std::int32_t Most>
struct Describe<Ranged<Least, Most>> {
    static constexpr bool rewinds = true;
    static Type type() { return ranged_type(basics_of<Ranged<Least, Most>>, Least, Most); }
};

} // namespace detail
} // namespace reprise
