#pragma once

#include <cstring>

#include <reprise/core/content.hpp>

namespace reprise::fsm {
namespace detail {

/// One number, name or text within a value, under its path: `aim.x`.
struct StoredField {
    std::string path;
    std::string text;
    static std::string reprise_name() { return "reprise.StoredField"; }
};
REPRISE_FIELDS(StoredField, path, text);

/// A value of any type as files know it. Fields are in the order of their names.
struct StoredValue {
    std::string type;
    std::vector<StoredField> fields;
    static std::string reprise_name() { return "reprise.StoredValue"; }
};
REPRISE_FIELDS(StoredValue, type, fields);

template <class T>
constexpr void expect_plain_data() {
    static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= 8,
                  "messages and state classes are plain data, with no container, aligned to at most 8 bytes");
}

inline constexpr std::size_t max_payload_bytes = 128;

template <class T>
constexpr void expect_payload() {
    expect_plain_data<T>();
    static_assert(reprise::detail::ListedStructure<T>, "list the members of a message with REPRISE_FIELDS");
    static_assert(sizeof(T) <= max_payload_bytes, "a message, command or inform takes at most 128 bytes");
}

} // namespace detail

class CompactPayload;

/// A value of any small described structure that can live in a world: a message, a command or an inform.
/// Saving one needs its type to be in `Catalogue::of(content)`.
class Payload {
public:
    /// The size of the largest structure that fits: 128.
    static constexpr std::size_t max_bytes = detail::max_payload_bytes;

    /// Holds nothing.
    constexpr Payload() { // NOLINT(*-member-init)
        if (std::is_constant_evaluated()) {
            bytes_ = {};
            return;
        }
        // In halves, since GCC clears more at once with `rep stos`, which takes as long as sending a command.
        std::memset(bytes_.data(), 0, max_bytes / 2);
        std::memset(bytes_.data() + max_bytes / 2, 0, max_bytes / 2);
    }
    /// A copy of `value`.
    template <class T>
    requires(!std::is_same_v<T, Payload> && !std::is_same_v<T, CompactPayload> && reprise::detail::ListedStructure<T>)
        Payload(const T& value) // NOLINT(google-explicit-constructor)
        : Payload(type_of<T>(), &value) {
        detail::expect_payload<T>();
    }
    /// A copy of the `type` at `value`, or its default if that is null. Precondition: it `fits`.
    Payload(const Type& type, const void* value);

    /// Whether `type` is a structure of at most `max_bytes` without containers, of the running program.
    [[nodiscard]] static bool fits(const Type& type);

    /// The `Type::id` of what it holds; 0 for nothing.
    [[nodiscard]] std::uint64_t type_id() const { return type_id_; }
    /// The size of the value's type.
    [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(size_); }
    /// The value's bytes.
    [[nodiscard]] const void* data() const { return bytes_.data(); }
    /// The value, or null if it is no `T`.
    template <class T>
    [[nodiscard]] const T* as() const {
        return type_id_ == type_of<T>().id ? static_cast<const T*>(data()) : nullptr;
    }

    /// For people, such as `Move {speed: 2}`.
    [[nodiscard]] std::string text(const Content& content) const;

    /// Equal types with equal fields.
    bool operator==(const Payload&) const = default;

    /// See `HasStoredForm`.
    [[nodiscard]] detail::StoredValue to_stored(const Content& content) const;
    static Result<Payload> from_stored(const detail::StoredValue& stored, const Content& content);
    static std::string reprise_name() { return "reprise.Payload"; }
    /// For the checksum.
    void write_canonical(reprise::detail::CanonicalBytes& out) const;

private:
    friend class CompactPayload;

    std::uint64_t type_id_ = 0;
    std::array<std::uint8_t, max_bytes> bytes_; ///< Zero wherever no field lies, since `==` compares them all.
    std::uint64_t size_ = 0;

    friend REPRISE_FIELDS(Payload, type_id_, bytes_, size_);
};

} // namespace reprise::fsm

REPRISE_DETAIL_COMPILED_TYPE(reprise::fsm::Payload);
