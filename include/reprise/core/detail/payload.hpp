#pragma once

#include <reprise/core/content.hpp>
#include <reprise/core/detail/inline_value.hpp>

namespace reprise::detail {

/// One number, name or text within a value, under its path: `aim.x`.
struct StoredField {
    std::string path;
    std::string text;
    static std::string reprise_name() { return "reprise.StoredField"; }
};
REPRISE_FIELDS(StoredField, path, text);

/// A value of any type as files store it. Fields are in the order of their names.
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
    static_assert(ListedStructure<T>, "list the members of a message with REPRISE_FIELDS");
    static_assert(sizeof(T) <= max_payload_bytes, "a message, command or inform takes at most 128 bytes");
}

template <std::size_t Capacity>
void accept_inline_value(const InlineValue<Capacity>&);

/// A described structure that is not itself a payload.
template <class T>
concept PayloadValue = !requires(const T& value) {
    accept_inline_value(value);
}
&&ListedStructure<T>;

/// `fsm::Payload`: a value of any small described structure that can live in a world, such as a message, a command or
/// an inform. Its padding is zero and its NaNs are all equal, so `==` compares fields. Saving one needs its type to be
/// in `Catalogue::of(content)`.
class Payload : public InlineValue<max_payload_bytes> {
public:
    /// The size of the largest structure that fits: 128.
    static constexpr std::size_t max_bytes = max_payload_bytes;

    /// Holds nothing.
    constexpr Payload() {} // NOLINT(*-use-equals-default): with `= default`, `Payload()` would clear it twice.
    /// A copy of `value`.
    template <PayloadValue T>
    Payload(const T& value) // NOLINT(google-explicit-constructor)
        : Payload(type_of<T>(), &value) {
        expect_payload<T>();
    }
    /// A copy of the `type` at `value`, or its default if that is null. Precondition: it `fits`.
    Payload(const Type& type, const void* value);

    /// Whether `type` is a structure of at most `max_bytes` without containers, of the running program.
    [[nodiscard]] static bool fits(const Type& type);

    /// The value's bytes.
    [[nodiscard]] const void* data() const { return InlineValue::data(); }
    /// For people, such as `Move {speed: 2}`.
    [[nodiscard]] std::string text(const Content& content) const;

    /// Equal types with equal fields.
    bool operator==(const Payload&) const = default;

    /// See `HasStoredForm`.
    [[nodiscard]] StoredValue to_stored(const Content& content, Names names = Names::stored) const;
    [[nodiscard]] StoredValue to_shown(const Content& content) const { return to_stored(content, Names::current); }
    static Result<Payload> from_stored(const StoredValue& stored, const Content& content);
    static std::string reprise_name() { return "reprise.Payload"; }
    /// For the checksum.
    void write_canonical(CanonicalBytes& out) const;

private:
    friend constexpr auto reprise_fields(Tag<Payload>, const Payload*) { return listed_members("Payload"); }
};

} // namespace reprise::detail

REPRISE_DETAIL_COMPILED_TYPE(reprise::detail::Payload);
