#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tl/expected.hpp>

namespace reprise {

/// A place in a user's file. Lines and columns count from 1; 0 and an empty name mean "not known".
struct Location {
    std::string file;
    std::uint32_t line = 0;
    std::uint32_t column = 0;
};

/// An error stops the work; after a warning it goes on.
enum class Severity : std::uint8_t { error, warning };

/// One thing that is wrong, and where.
struct Diagnostic {
    std::string message;
    Location location;
    Severity severity = Severity::error;

    /// `FILE:LINE:COLUMN: cause`, without the parts that are not known.
    [[nodiscard]] std::string text() const;
};

/// Why an operation failed: every problem that it found.
struct Error {
    std::vector<Diagnostic> diagnostics;

    /// One diagnostic per line, with no line end after the last.
    [[nodiscard]] std::string text() const;
};

/// A value, or the reason why there is none.
template <class T = void>
using Result = tl::expected<T, Error>;

/// The failed state of any `Result`.
using Failure = tl::unexpected<Error>;

/// A failure with one cause.
[[nodiscard]] Failure fail(std::string message, Location location = {});

/// Passes on `error`, naming `file` in those of its diagnostics that name none.
[[nodiscard]] Failure fail(Error error, std::string_view file = {});

namespace detail {

/// `; did you mean "NAME"?` for the candidate nearest to `word`, or nothing if none is near.
[[nodiscard]] std::string suggestion(std::string_view word, std::span<const std::string_view> candidates);

[[noreturn]] void broken_precondition(const char* message, const char* file, int line);

} // namespace detail
} // namespace reprise

/// Checks a precondition in every build type; prints `message` and aborts if it does not hold.
#define REPRISE_EXPECTS(condition, message)                                                                            \
    ((condition) ? void() : ::reprise::detail::broken_precondition(message, __FILE__, __LINE__))
