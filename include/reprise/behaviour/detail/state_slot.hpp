#pragma once

#include <cstring>

#include <reprise/core/detail/payload.hpp>

namespace reprise::detail {

/// Where one value of a game's type lies within a component's state bytes, and how it starts. The fields of a state
/// class, a tree's action and a graph's node are kept so, because the component's type cannot depend on the game's.
///
/// The slot belongs to the compiled content. Each function takes the start of the bytes that it was placed in. Between
/// hooks the value is canonical, which means that its padding is zero and its NaNs are alike, so equal states have
/// equal bytes.
class StateSlot {
public:
    /// Holds no value.
    StateSlot() = default;
    /// For values that start as a copy of `initial`, or as the default if that is null. Precondition: `type` holds no
    /// container, and is aligned to at most 8 bytes.
    explicit StateSlot(const Type& type, const void* initial = nullptr);

    /// Puts it at the first multiple of 8 from `offset` on, and gives its end.
    std::size_t place(std::size_t offset);

    [[nodiscard]] bool empty() const { return type_ == nullptr; }
    /// The value that it starts as; null if it is empty.
    [[nodiscard]] const void* initial() const { return empty() ? nullptr : initial_.data(); }
    [[nodiscard]] std::size_t offset() const { return offset_; }
    [[nodiscard]] std::size_t end() const { return offset_ + initial_.size(); }
    [[nodiscard]] void* in(std::uint8_t* bytes) const { return bytes + offset_; }
    [[nodiscard]] const void* in(const std::uint8_t* bytes) const { return bytes + offset_; }

    // The rest need a slot that is not empty.
    void construct(std::uint8_t* bytes) const { std::memcpy(in(bytes), initial_.data(), initial_.size()); }
    void clear(std::uint8_t* bytes) const { std::memset(in(bytes), 0, initial_.size()); }
    /// Call it after each hook that may have written to the value.
    void make_canonical(std::uint8_t* bytes) const;

    /// Writes the value for the checksum, field by field, since its layout differs between platforms.
    void write_canonical(const std::uint8_t* bytes, CanonicalBytes& out) const;
    [[nodiscard]] StoredValue to_stored(const std::uint8_t* bytes, const Content& content,
                                        Names names = Names::stored) const;
    /// Constructs the value, and overwrites the fields that `stored` names.
    [[nodiscard]] Result<> from_stored(std::uint8_t* bytes, const StoredValue& stored, const Content& content) const;

private:
    const Type* type_ = nullptr;
    std::size_t offset_ = 0;
    std::vector<std::uint8_t> initial_;
};

} // namespace reprise::detail
