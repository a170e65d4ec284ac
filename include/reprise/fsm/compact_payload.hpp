#pragma once

#include <cstring>

#include <reprise/fsm/payload.hpp>

namespace reprise::fsm {

/// A `Payload` as command buffers and recordings keep it. A value of up to 48 bytes lies within it, and only a larger
/// one allocates, as a `Vector` does. It converts to and from a `Payload`, reads like one, and is saved as one.
class CompactPayload : public reprise::detail::InlineValue<48> {
public:
    /// Holds nothing.
    CompactPayload() = default;
    CompactPayload(const Payload& payload) : InlineValue(payload) { // NOLINT(google-explicit-constructor)
        if (is_large()) [[unlikely]]
            take_large(payload);
    }
    /// A copy of `value`.
    template <reprise::detail::PayloadValue T>
    CompactPayload(const T& value) : CompactPayload(Payload(value)) {} // NOLINT(google-explicit-constructor)
    CompactPayload(const CompactPayload& other) : InlineValue(other) {
        if (is_large()) [[unlikely]]
            take_large(*other.large());
    }
    CompactPayload& operator=(const CompactPayload& other) {
        if (this != &other) {
            release();
            assign(other);
            if (is_large()) [[unlikely]]
                take_large(*other.large());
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
    /// Copies its value into `payload`. In a loop that reuses one `Payload`, this avoids clearing most of its bytes.
    void copy_to(Payload& payload) const {
        if (is_large() || payload.size() > bytes_.size()) [[unlikely]]
            payload = is_large() ? *large() : Payload();
        if (!is_large()) [[likely]]
            payload.assign(*this);
    }

    /// These are as in `Payload`.
    [[nodiscard]] const void* data() const { return is_large() ? large()->data() : bytes_.data(); }
    template <class T>
    [[nodiscard]] const T* as() const {
        return type_id_ == type_of<T>().id ? static_cast<const T*>(data()) : nullptr;
    }
    [[nodiscard]] std::string text(const Content& content) const { return Payload(*this).text(content); }
    friend bool operator==(const CompactPayload& a, const CompactPayload& b) { return Payload(a) == Payload(b); }
    friend bool operator==(const CompactPayload& a, const Payload& b) { return Payload(a) == b; }

    /// See `HasStoredForm`.
    [[nodiscard]] reprise::detail::StoredValue to_stored(const Content& content) const;
    [[nodiscard]] reprise::detail::StoredValue to_shown(const Content& content) const;
    static Result<CompactPayload> from_stored(const reprise::detail::StoredValue& stored, const Content& content);
    static std::string reprise_name() { return Payload::reprise_name(); }
    /// For the checksum.
    void write_canonical(reprise::detail::CanonicalBytes& out) const;

private:
    // For a large value, `bytes_` holds the address of a block with the whole `Payload`.
    [[nodiscard]] bool is_large() const { return size_ > bytes_.size(); }
    [[nodiscard]] const Payload* large() const {
        const Payload* payload = nullptr;
        std::memcpy(static_cast<void*>(&payload), bytes_.data(), sizeof(void*));
        return payload;
    }

    void release() {
        if (is_large()) [[unlikely]]
            release_large();
    }
    void take_large(const Payload& payload);
    void release_large();

    friend constexpr auto reprise_fields(reprise::detail::Tag<CompactPayload>, const CompactPayload*) {
        return listed_members("CompactPayload");
    }
};

} // namespace reprise::fsm

REPRISE_DETAIL_COMPILED_TYPE(reprise::fsm::CompactPayload);
