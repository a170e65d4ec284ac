#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <tl/expected.hpp>

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define REPRISE_DETAIL_EXCEPTIONS
#endif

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

/// Whether the next problem should get a suggestion. Each costs a search, and nobody reads hundreds of them.
[[nodiscard]] inline bool is_worth_suggesting(const Error& so_far) {
    constexpr std::size_t most_suggestions = 100;
    return so_far.diagnostics.size() < most_suggestions;
}

[[noreturn]] void broken_precondition(const char* message, const char* file, int line);
[[noreturn]] void broken_by_state(const char* message, const char* file, int line);

/// Throws a `std::runtime_error` with the error's text; in a build without exceptions, prints that and aborts.
[[noreturn]] void throw_error(const Error& error);

[[nodiscard]] Failure passed_on(const Error& error);

} // namespace detail

/// Returns the value of `result`, or throws a `std::runtime_error` with the error's text. Use it where only a mistake
/// in the program can cause a failure. It takes a `Result<>` too.
template <class T>
T must(Result<T> result) {
    if (!result)
        detail::throw_error(result.error());
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

} // namespace reprise

/// A statement that evaluates a `Result`, and if that has failed, returns its failure from the enclosing function.
#define REPRISE_TRY(...)                                                                                               \
    do {                                                                                                               \
        if (const auto& reprise_tried = (__VA_ARGS__); !reprise_tried)                                                 \
            return ::reprise::detail::passed_on(reprise_tried.error());                                                \
    } while (false)

/// Checks a precondition in every build type; prints `message` and aborts if it does not hold.
#define REPRISE_EXPECTS(condition, message)                                                                            \
    ((condition) ? void() : ::reprise::detail::broken_precondition(message, __FILE__, __LINE__))

/// For a precondition that a world's state can break, and so a save or a peer can too. Within a step it throws, which
/// ends the running phase with `message` as a fault. Elsewhere it is `REPRISE_EXPECTS`.
#define REPRISE_EXPECTS_OR_FAULT(condition, message)                                                                   \
    ((condition) ? void() : ::reprise::detail::broken_by_state(message, __FILE__, __LINE__))
