#pragma once

#include <reprise/core/content.hpp>

namespace reprise {
namespace detail {

[[nodiscard]] std::string encode_value(const Type& type, const void* value, const Content& content);
[[nodiscard]] Result<> decode_value(const Type& type, void* value, std::string_view bytes, const Content& content);
[[nodiscard]] std::uint64_t digest_value(const Type& type, const void* value, const Content& content);

} // namespace detail

/// `value` as portable bytes that name their own fields. Pass the content that it refers to, if any.
template <class T>
[[nodiscard]] std::string encode(const T& value, const Content& content = {}) {
    return detail::encode_value(type_of<T>(), &value, content);
}

/// Reads what `encode` wrote, matching fields and enumerators by name: a field that the bytes lack keeps its default,
/// and one that `T` lacks is an error unless `REPRISE_CHANGES` declares what became of it. A number may change its type
/// if its value fits. Any bytes are safe to pass.
template <class T>
[[nodiscard]] Result<T> decode(std::string_view bytes, const Content& content = {}) {
    T value{};
    REPRISE_TRY(detail::decode_value(type_of<T>(), &value, bytes, content));
    return value;
}

/// A hash of the logical content of `value`. Padding, the order of members and the width of numbers do not change it.
template <class T>
[[nodiscard]] std::uint64_t digest(const T& value, const Content& content = {}) {
    return detail::digest_value(type_of<T>(), &value, content);
}

} // namespace reprise
