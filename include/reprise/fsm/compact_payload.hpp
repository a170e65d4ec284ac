#pragma once

#include <cstring>

#include <reprise/fsm/payload.hpp>

namespace reprise::fsm {

/// A `Payload` as buffers and recordings keep it. A small value lies within it, and only a larger one takes more
/// memory, under the rules of `Vector`. It converts to and from a `Payload`, reads like one, and is one in files.
class CompactPayload {
public:
    /// Holds nothing.
    CompactPayload() : bytes_{} {}
    CompactPayload(const Payload& payload) { take(payload); } // NOLINT(google-explicit-constructor,*-member-init)
    /// A copy of `value`.
    template <class T>
    requires(!std::is_same_v<T, CompactPayload> && !std::is_same_v<T, Payload> && reprise::detail::ListedStructure<T>)
        CompactPayload(const T& value) // NOLINT(google-explicit-constructor)
        : CompactPayload(Payload(value)) {}
    CompactPayload(const CompactPayload& other) { take(other); } // NOLINT(*-member-init)
    CompactPayload& operator=(const CompactPayload& other) {
        if (this != &other) {
            release();
            take(other);
        }
        return *this;
    }
    ~CompactPayload() { release(); }

    /// A copy of its value.
    operator Payload() const { // NOLINT(google-explicit-constructor)
        Payload payload;
        copy_to(payload);
        return payload;
    }
    /// For a loop that reuses one `Payload`, most of which then needs no clearing.
    void copy_to(Payload& payload) const {
        if (is_large() || payload.size_ > bytes_.size()) [[unlikely]]
            payload = is_large() ? *large() : Payload();
        if (is_large()) [[unlikely]]
            return;
        payload.type_id_ = type_id_;
        payload.size_ = size_;
        std::memcpy(payload.bytes_.data(), bytes_.data(), bytes_.size());
    }

    /// These are as in `Payload`.
    [[nodiscard]] std::uint64_t type_id() const { return type_id_; }
    [[nodiscard]] const void* data() const { return is_large() ? large()->data() : bytes_.data(); }
    template <class T>
    [[nodiscard]] const T* as() const {
        return type_id_ == type_of<T>().id ? static_cast<const T*>(data()) : nullptr;
    }
    [[nodiscard]] std::string text(const Content& content) const { return Payload(*this).text(content); }
    friend bool operator==(const CompactPayload& a, const CompactPayload& b) { return Payload(a) == Payload(b); }
    friend bool operator==(const CompactPayload& a, const Payload& b) { return Payload(a) == b; }

    /// See `HasStoredForm`.
    [[nodiscard]] detail::StoredValue to_stored(const Content& content) const;
    static Result<CompactPayload> from_stored(const detail::StoredValue& stored, const Content& content);
    static std::string reprise_name() { return Payload::reprise_name(); }
    /// For the checksum.
    void write_canonical(reprise::detail::CanonicalBytes& out) const;

private:
    [[nodiscard]] bool is_large() const { return size_ > bytes_.size(); }
    [[nodiscard]] const Payload* large() const {
        const Payload* payload = nullptr;
        std::memcpy(static_cast<void*>(&payload), bytes_.data(), sizeof(void*));
        return payload;
    }

    void take(const Payload& payload) {
        if (payload.size_ > bytes_.size()) [[unlikely]]
            return take_large(payload);
        type_id_ = payload.type_id_;
        size_ = static_cast<std::uint8_t>(payload.size_);
        std::memcpy(bytes_.data(), payload.bytes_.data(), bytes_.size());
    }
    void take(const CompactPayload& other) {
        if (other.is_large()) [[unlikely]]
            return take_large(*other.large());
        type_id_ = other.type_id_;
        size_ = other.size_;
        bytes_ = other.bytes_;
    }
    void release() {
        if (is_large()) [[unlikely]]
            release_large();
    }
    void take_large(const Payload& payload);
    void release_large();

    std::uint64_t type_id_ = 0;
    std::array<std::uint8_t, 48> bytes_; ///< The value, or the address of a block with the whole `Payload`.
    std::uint8_t size_ = 0;

    friend REPRISE_FIELDS(CompactPayload, type_id_, bytes_, size_);
};

} // namespace reprise::fsm

REPRISE_DETAIL_COMPILED_TYPE(reprise::fsm::CompactPayload);
