#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <utility>

#include <reprise/core/type.hpp>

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

    /// `find(content(), id)`. Few types recur many times in a checksum, so it remembers the latest answers.
    [[nodiscard]] const Type* type_with_id(std::uint64_t id, const Type* (*find)(const Content&, std::uint64_t)) {
        auto& [known, type] = found_[static_cast<std::size_t>(id % found_.size())];
        if (std::exchange(known, id) != id)
            type = find(*content_, id);
        return type;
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
    std::array<std::pair<std::uint64_t, const Type*>, 16> found_{};
};

} // namespace reprise::detail
