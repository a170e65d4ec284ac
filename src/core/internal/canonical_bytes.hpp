#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

#include <reprise/core/content.hpp>

namespace reprise::detail {

/// Writes values for the checksum, so that equal ones give equal bytes on every platform: the numbers in the order of
/// their description, with no padding, one NaN, and containers by their elements.
class CanonicalBytes {
public:
    /// `buffer` only grows, so that its memory is used again.
    CanonicalBytes(std::vector<std::byte>& buffer, const Content& content) : buffer_(&buffer), content_(&content) {}

    void clear() { size_ = 0; }
    [[nodiscard]] std::span<const std::byte> bytes() const { return {buffer_->data(), size_}; }
    [[nodiscard]] const Content& content() const { return *content_; }

    void append(const Type& type, const void* values, std::size_t count = 1);
    /// Bytes that hold no padding, no float and no address.
    void append_raw(const void* first, std::size_t count) {
        std::copy_n(static_cast<const std::byte*>(first), count, extend(count));
    }
    template <class... Plain>
    void append_plain(const Plain&... values) {
        static_assert((std::has_unique_object_representations_v<Plain> && ...));
        (append_raw(&values, sizeof values), ...);
    }

    /// A payload. As in the digest, a type that the content does not know counts by its id alone.
    void append_payload(std::uint64_t type_id, const void* value) {
        append_plain(type_id);
        if (const Type* type = content_->payload_type(type_id))
            append(*type, value);
    }

private:
    std::byte* extend(std::size_t count) {
        if (buffer_->size() < size_ + count)
            buffer_->resize(std::bit_ceil(size_ + count));
        return buffer_->data() + std::exchange(size_, size_ + count);
    }
    void append_one(const Type& type, const void* value);
    void append_float(const Type& type, const void* value);
    void append_list(const Type& type, const void* list);

    std::vector<std::byte>* buffer_;
    const Content* content_;
    std::size_t size_ = 0;
};

} // namespace reprise::detail
