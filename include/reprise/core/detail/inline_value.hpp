#pragma once

#include <cstring>

#include <reprise/core/fields.hpp>

namespace reprise::detail {

/// Holds a plain value of any described type within itself, so that it is plain data too and never allocates. It knows
/// the type by its id, which may live in a world where an address may not. Payloads, cues and tick input build on it.
template <std::size_t Capacity, std::size_t Alignment = 8>
class InlineValue {
public:
    /// Holds nothing.
    constexpr InlineValue() { // NOLINT(*-member-init)
        if (std::is_constant_evaluated()) {
            bytes_ = {};
            return;
        }
        // In halves, since GCC clears 128 bytes at once with `rep stos`, which takes as long as sending a command.
        std::memset(bytes_.data(), 0, Capacity / 2);
        std::memset(bytes_.data() + Capacity / 2, 0, Capacity - Capacity / 2);
    }
    /// A copy of the `type` at `value`, or its default if that is null. Precondition: it is plain data that fits.
    InlineValue(const Type& type, const void* value) : InlineValue() {
        REPRISE_EXPECTS(type.size <= Capacity, "a value does not fit its payload");
        type_id_ = type.id;
        size_ = type.size;
        if (value != nullptr)
            std::memcpy(bytes_.data(), value, type.size);
        else
            type.lifetime.construct(bytes_.data());
    }

    /// The `Type::id` of what it holds; 0 for nothing.
    [[nodiscard]] std::uint64_t type_id() const { return type_id_; }
    /// The size of the value's type.
    [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(size_); }
    /// The value's bytes.
    [[nodiscard]] const void* data() const { return bytes_.data(); }
    [[nodiscard]] void* data() { return bytes_.data(); }
    /// The value, or null if it is not a `T`.
    template <class T>
    [[nodiscard]] const T* as() const {
        return type_id_ == type_of<T>().id ? static_cast<const T*>(data()) : nullptr;
    }

    /// Equal types with equal bytes.
    bool operator==(const InlineValue&) const = default;

    /// Copies from an `InlineValue` of another capacity. Precondition: both values fit in the smaller capacity.
    template <std::size_t Other>
    void assign(const InlineValue<Other, Alignment>& other) {
        type_id_ = other.type_id_;
        size_ = other.size_;
        // NOLINTNEXTLINE(bugprone-branch-clone): the capacities may be equal; `std::min` would need <algorithm>.
        std::memcpy(bytes_.data(), other.bytes_.data(), Capacity < Other ? Capacity : Other);
    }

protected:
    template <std::size_t, std::size_t>
    friend class InlineValue;

    /// As `assign`, from a larger capacity. That fills every byte, so none needs clearing first.
    template <std::size_t Other>
    requires(Other > Capacity) explicit InlineValue(const InlineValue<Other, Alignment>& other) // NOLINT(*-member-init)
        : type_id_(other.type_id_), size_(other.size_) {
        std::memcpy(bytes_.data(), other.bytes_.data(), Capacity);
    }

    std::uint64_t type_id_ = 0;
    alignas(Alignment) std::array<std::uint8_t, Capacity> bytes_; ///< Zero beyond the value.
    std::uint64_t size_ = 0;

    /// Describes a derived class. `REPRISE_FIELDS` cannot, since GCC lets it bind no protected member of a base.
    static constexpr auto listed_members(const char* name) {
        return Listed<&InlineValue::type_id_, &InlineValue::bytes_, &InlineValue::size_>{name, "type_id, bytes, size"};
    }
};

} // namespace reprise::detail
