#pragma once

#include <cstring>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include <reprise/capi/base.h>
#include <reprise/core/diagnostics.hpp>

#include "core/format.hpp"
#include "core/reflect.hpp"

// How a C function checks its arguments and reports. Within the module a refusal is an exception, which `guard` stops.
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
/// How many errors this thread has had.
[[nodiscard]] std::uint64_t error_count();
/// How many of those were the machine's, such as a lack of memory.
[[nodiscard]] std::uint64_t machine_failure_count();

/// The body of every C function that can fail. One that returns nothing has succeeded; a `bool` answers a question.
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

/// A result, which is zero until it is set. Take these first, so that they are zero after any error.
template <class T>
T& out(T* pointer, std::string_view name) {
    return required(pointer, name) = T{};
}

/// The body of a C function that has one result, which `make` returns.
template <class T, class Make>
reprise_status produce(const char* function, T* pointer, std::string_view name, const Make& make) noexcept {
    return guard(function, [&] {
        T& result = out(pointer, name);
        result = make();
    });
}

/// A result that the caller need not take.
template <class T>
class OptionalOut {
public:
    explicit OptionalOut(T* pointer) : pointer_(pointer) { set(T{}); }
    [[nodiscard]] bool wanted() const { return pointer_ != nullptr; }
    void set(const T& value) const {
        if (wanted())
            *pointer_ = value;
    }

private:
    T* pointer_;
};

[[nodiscard]] std::string_view text_of(const char* text, std::string_view name);
[[nodiscard]] inline std::string_view optional_text(const char* text) {
    return text != nullptr ? text : "";
}
/// Text that is not empty and has no control character.
[[nodiscard]] std::string name_of(const char* text, std::string_view name);
/// The name of an application's type or system, which the library will never take for one of its own.
[[nodiscard]] std::string own_name(const char* text);
[[nodiscard]] std::string identifier_of(const char* text, std::string_view name);
[[nodiscard]] std::string_view bytes_of(const void* bytes, std::uint64_t size, std::string_view name);
[[nodiscard]] bool flag_of(std::uint32_t flag, std::string_view name);
void expect_range(std::int64_t value, std::int64_t least, std::int64_t most, std::string_view name);

template <class T>
[[nodiscard]] std::span<const T> items_of(const T* items, std::uint32_t count, std::string_view name) {
    return count != 0 ? std::span<const T>(&required(items, name), count) : std::span<const T>();
}

/// Gives an array to the caller.
template <class T>
void give_array(const std::vector<T>& items, const T*& first, std::uint32_t& count) {
    first = items.data();
    count = static_cast<std::uint32_t>(items.size());
}

/// Runs `check`, and puts `subject` before whatever that refuses.
template <class Check>
auto about(std::string_view subject, const Check& check) {
    try {
        return check();
    } catch (Refusal& refusal) {
        refusal.message = format("{}: {}", subject, refusal.message);
        throw;
    }
}

/// Puts `text` into the thread's buffer.
const std::string& buffered(std::string text);

// Structures that start with `struct_size`. None has grown yet. A new member must start at the former `sizeof`, since
// an older caller's padding holds anything, and from then on the former size must be accepted too.

/// The caller's `struct_size`, which is at least `known`.
std::size_t checked_struct_size(const void* given, std::size_t known, std::string_view name);
/// Refuses a structure that uses members of a later version.
void expect_nothing_newer(const void* given, std::size_t known, std::string_view name);

template <class T>
[[nodiscard]] T read_struct(const T* given, std::string_view name) {
    expect_nothing_newer(given, sizeof(T), name);
    T value{};
    std::memcpy(&value, given, sizeof value);
    return value;
}

template <class T>
[[nodiscard]] T read_options(const T* given) {
    return given != nullptr ? read_struct(given, "options") : T{};
}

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
