#pragma once

#include <algorithm>
#include <iterator>
#include <span>

#include <reprise/capi/base.h>

#include "core/internal/format.hpp"
#include "core/internal/reflect.hpp"

// How a C function checks its arguments, gives its results and reports errors. A check that fails throws a `Refusal`.
// Each function's body runs inside `guard`, which turns every exception into a status and the thread's error message.
namespace reprise::capi {

using detail::format;
using detail::in_quotes;

struct Refusal {
    reprise_status status;
    std::string message;
};

[[noreturn]] void refuse(reprise_status status, std::string message);
[[noreturn]] void refuse_argument(std::string message);
[[noreturn]] void refuse_null(std::string_view name);

/// Makes the exception that is being handled this thread's latest error.
reprise_status report_exception(const char* function) noexcept;

/// Comparing these before and after a callback tells what its own calls to the library ran into.
struct ErrorCounts {
    std::uint64_t all = 0;
    std::uint64_t machine_failures = 0; ///< Such as a lack of memory.
};
[[nodiscard]] ErrorCounts thread_error_counts();

/// The body of every C function that can fail. A `body` that returns false gives `REPRISE_NO`.
template <class Body>
reprise_status guard(const char* function, const Body& body) noexcept {
    try {
        if constexpr (std::is_void_v<decltype(body())>) {
            body();
            return REPRISE_OK;
        } else {
            return body() ? REPRISE_OK : REPRISE_NO;
        }
    } catch (...) {
        return report_exception(function);
    }
}

/// The value of `result`. If it is an error, the call is refused with its text.
template <class T>
T accepted(Result<T> result, reprise_status otherwise = REPRISE_ERROR_FAILED) {
    if (!result)
        refuse(otherwise, result.error().text());
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

template <class T>
T& required(T* pointer, std::string_view name) {
    if (pointer == nullptr)
        refuse_null(name);
    return *pointer;
}

/// Zeroes a result and returns it. Call this before any other check, so that results are zero after an error.
template <class T>
T& out(T* pointer, std::string_view name) {
    return required(pointer, name) = T{};
}

/// Writes a result for which the caller may pass null. Without a `value` it zeroes the result, as `out` does.
template <class T, class From = T>
void put(T* result, const From& value = {}) {
    if (result != nullptr)
        *result = std::bit_cast<T>(value);
}

/// Writes such a result if `found` is not null, and returns whether that is so.
template <class T, class From>
bool put_found(T* result, const From& found) {
    if (found)
        put(result, found);
    return static_cast<bool>(found);
}

/// The body of a C function that has one result, which `make` returns.
template <class T, class Make>
reprise_status produce(const char* function, T* pointer, std::string_view name, const Make& make) noexcept {
    return guard(function, [&] {
        T& result = out(pointer, name);
        result = make();
    });
}

/// The same for a result that may be missing. If `find` returns null, the status is `REPRISE_NO`.
template <class T, class Find>
reprise_status look_up(const char* function, T* pointer, std::string_view name, const Find& find) noexcept {
    return guard(function, [&] {
        out(pointer, name);
        return put_found(pointer, find());
    });
}

/// The same for a result that is an address and a length, which the headers call `size` for bytes and `count` for other
/// items. `make` returns a view of memory that outlives the call.
template <class T, class Size, class Make>
reprise_status produce_array(const char* function, const T** first, std::string_view name, Size* length,
                             const Make& make) noexcept {
    return guard(function, [&] {
        out(length, std::is_void_v<T> ? "size" : "count");
        out(first, name);
        const auto& items = make();
        *first = items.data();
        *length = static_cast<Size>(items.size());
    });
}

/// Replaces the items of `kept` with those of `source`, converted. It allocates only if `kept` has to grow.
template <class T, class Source, class Convert>
std::span<const T> refill(std::vector<T>& kept, const Source& source, const Convert& convert) {
    kept.clear();
    std::transform(source.begin(), source.end(), std::back_inserter(kept), convert);
    return kept;
}

// These check an argument and return it. `name` is what the error message calls it.

[[nodiscard]] std::string_view text_of(const char* text, std::string_view name);
[[nodiscard]] inline std::string_view optional_text(const char* text) {
    return text != nullptr ? text : "";
}
/// Text that is not empty and has no control character.
[[nodiscard]] std::string name_of(const char* text, std::string_view name);
/// The name of an application's type or system, which must not start with the library's prefix `reprise.`.
[[nodiscard]] std::string own_name(const char* text);
[[nodiscard]] std::string identifier_of(const char* text, std::string_view name);
[[nodiscard]] std::string_view bytes_of(const void* bytes, std::uint64_t size, std::string_view name);
[[nodiscard]] bool flag_of(std::uint32_t flag, std::string_view name);
void expect_range(std::int64_t value, std::int64_t least, std::int64_t most, std::string_view name);

template <class T>
[[nodiscard]] std::span<const T> items_of(const T* items, std::uint32_t count, std::string_view name) {
    return count != 0 ? std::span<const T>(&required(items, name), count) : std::span<const T>();
}

/// Runs `check`, and prefixes the message of any refusal with `subject`.
template <class Check>
auto about(std::string_view subject, const Check& check) {
    try {
        return check();
    } catch (Refusal& refusal) {
        refusal.message = format("{}: {}", subject, refusal.message);
        throw;
    }
}

/// Puts `text` into the thread's buffer, where it stays until the next such call.
const std::string& buffered(std::string text);
/// Gives the caller `warnings` in that buffer, one to a line, unless `result` is null.
void put_warnings(const char** result, std::span<const Diagnostic> warnings);

// The rest is for structures that start with `struct_size`, so that they can grow. None has grown yet. A new member
// must start at the former `sizeof`, because an older caller's padding may hold any bytes, and the former size must
// then be accepted too.

/// Returns the caller's `struct_size`. Refuses one that is below `known`, or too large to be a structure's size.
std::size_t checked_struct_size(const void* given, std::size_t known, std::string_view name);

/// Copies a structure. Refuses one that uses members of a later version, whose meaning this version would ignore.
/// `first_size` is its size in the first version that had it; members that the caller's version lacks are zero.
template <class T>
[[nodiscard]] T read_struct(const T* given, std::string_view name, std::size_t first_size = sizeof(T)) {
    const std::size_t size = checked_struct_size(given, first_size, name);
    const std::size_t known = std::min(size, sizeof(T));
    const auto* bytes = reinterpret_cast<const unsigned char*>(given);
    if (std::any_of(bytes + known, bytes + size, [](unsigned char byte) { return byte != 0; }))
        refuse(REPRISE_ERROR_VERSION, format("{} uses members that this version of the library does not know", name));
    T value{};
    std::memcpy(&value, given, known);
    return value;
}

template <class T>
[[nodiscard]] T read_options(const T* given, std::size_t first_size = sizeof(T)) {
    return given != nullptr ? read_struct(given, "options", first_size) : T{};
}

/// Copies an array of structures. Its stride is the caller's `struct_size`, which may be larger than `T`.
template <class T>
[[nodiscard]] std::vector<T> read_structs(const T* given, std::uint32_t count, std::string_view name) {
    std::vector<T> values;
    const std::size_t stride = count != 0 ? checked_struct_size(given, sizeof(T), name) : 0;
    for (std::size_t index = 0; index < count; ++index) {
        values.push_back(read_struct(static_cast<const T*>(detail::offset_by(given, index * stride)), name));
        if (values.back().struct_size != stride)
            refuse_argument(format("{}[{}] has another struct_size than the first", name, index));
    }
    return values;
}

/// As `out`, keeping the caller's `struct_size`.
template <class T>
T& out_struct(T* given, std::string_view name) {
    const std::size_t size = checked_struct_size(given, sizeof(T), name);
    std::memset(given, 0, size);
    given->struct_size = static_cast<std::uint32_t>(size);
    return *given;
}

} // namespace reprise::capi
