#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <reprise/core/diagnostics.hpp>
#include <reprise/core/vec.hpp>

namespace reprise {

namespace detail {
class JsonBuilder;
struct JsonDocument;
} // namespace detail

/// An immutable JSON value that knows its position in its file. Copies share the file's values.
class Json {
public:
    /// JSON's six types.
    enum class Kind : std::uint8_t { null, boolean, number, string, array, object };

    /// How deep arrays and objects may nest.
    static constexpr std::size_t max_depth = 128;

    /// Null.
    Json() = default;
    Json(const Json& other) noexcept;
    Json& operator=(const Json& other) noexcept;
    ~Json();

    /// Parses `text`, in any encoding that `parse_text` reads. Comments are allowed; a repeated key is an error.
    /// `file` is the name that locations carry.
    [[nodiscard]] static Result<Json> parse(std::string_view text, std::string_view file = {});
    /// Reads and parses the file at `path`.
    [[nodiscard]] static Result<Json> load(std::string_view path);

    /// Which type of value this is.
    [[nodiscard]] Kind kind() const { return kind_; }
    /// A string's content; a number, `true`, `false` or `null` as written; empty for an array or object.
    [[nodiscard]] const std::string& text() const;
    /// An array's items or an object's members, in the file's order; empty for other kinds.
    [[nodiscard]] std::span<const Json> items() const;
    /// An object's member named `key`, or null.
    [[nodiscard]] const Json* find(std::string_view key) const;
    /// The key of this value, if it is a member of an object.
    [[nodiscard]] const std::string& key() const;
    /// Where the value starts.
    [[nodiscard]] Location location() const { return locate(place_); }
    /// Where its key starts, if it is a member of an object.
    [[nodiscard]] Location key_location() const;

private:
    friend class detail::JsonBuilder;
    friend struct detail::JsonDocument;
    struct Place {
        std::uint32_t line = 0;
        std::uint32_t column = 0;
    };
    [[nodiscard]] Location locate(Place place) const;

    // A file may hold a value in every two bytes, so this is kept small. The numbers are indices into the document.
    detail::JsonDocument* document_ = nullptr;
    Place place_;
    std::uint32_t key_ = 0;
    std::uint32_t first_ = 0; ///< The index of its text, or of its first item.
    std::uint32_t count_ = 0;
    Kind kind_ = Kind::null;
    bool keeps_document_ = false; ///< It holds a reference. Only the values inside the document do not.
};

/// Reads one JSON object, adding every problem to an `Error` rather than stopping at the first.
///
///     ObjectReader object(json, errors, "state \"idle\"");
///     const auto name = object.string(object.required("name"));
///     const auto ticks = object.integer(object.optional("ticks"), 1, 600).value_or(8);
///     object.reject_unknown_keys();
///
/// The conversions take any value, such as an array's item. Given null, they return nothing and report nothing.
class ObjectReader {
public:
    /// Once an `Error` has this many problems, a last one says that the rest are left out.
    static constexpr std::size_t max_errors = 10'000;

    /// Reports an error if `object` is not a JSON object. `subject` starts every message.
    /// `object` and `errors` must outlive this.
    ObjectReader(const Json& object, Error& errors, std::string subject = {});

    /// Changes what later messages start with, typically once the item's name is known.
    void set_subject(std::string subject) { subject_ = std::move(subject); }
    /// The member named `key`, or null. `reject_unknown_keys` then accepts the key.
    const Json* optional(std::string_view key);
    /// As `optional`, and reports a missing key.
    const Json* required(std::string_view key);
    /// Reports each key that was never asked for, except `$schema`, and suggests the nearest known one.
    void reject_unknown_keys();
    /// Reports a problem that the caller found.
    void report(std::string_view message, Location location);
    /// `; did you mean "NAME"?` for the one of `names` that is nearest to `word`. It is empty if none is near,
    /// and from the 101st problem on, since each search takes time.
    [[nodiscard]] std::string suggestion(std::string_view word, std::span<const std::string_view> names) const;

    /// A string.
    std::optional<std::string> string(const Json* value);
    /// `true` or `false`.
    std::optional<bool> boolean(const Json* value);
    /// A whole number from `least` to `most`; `8.0` and `1e2` are whole.
    std::optional<std::int64_t> integer(const Json* value, std::int64_t least, std::int64_t most);
    /// A number from `least` to `most`, converted from its text.
    std::optional<Fixed> fixed(const Json* value, Fixed least = Fixed::lowest(), Fixed most = Fixed::highest());
    /// `[x, y]`, each from `least` to `most`.
    std::optional<Vec2> vec2(const Json* value, Fixed least = Fixed::lowest(), Fixed most = Fixed::highest());
    /// `[x, y, z]`, each from `least` to `most`.
    std::optional<Vec3> vec3(const Json* value, Fixed least = Fixed::lowest(), Fixed most = Fixed::highest());
    /// The index in `names` of a string.
    std::optional<std::size_t> choice(const Json* value, std::span<const std::string_view> names);
    /// The index in `names` of a string.
    std::optional<std::size_t> choice(const Json* value, std::initializer_list<std::string_view> names);
    /// An array's items.
    std::span<const Json> array(const Json* value);
    /// The members of an object whose keys are the user's own; see `Json::key`.
    std::span<const Json> members(const Json* value);

    // The rest is no promise to users.
    /// Whether `suggestion` still searches, for a caller whose list of names is costly to make.
    [[nodiscard]] bool suggests() const { return detail::is_worth_suggesting(*errors_); }

private:
    bool has_kind(const Json* value, Json::Kind kind, std::string_view wanted);
    bool read_numbers(const Json* value, std::span<Fixed> numbers, std::string_view shape, Fixed least, Fixed most);
    void report_mismatch(const Json& value, std::string_view wanted);

    const Json* object_;
    Error* errors_;
    std::string subject_;
    std::vector<std::string> known_;
};

/// Whether the order of an object's keys means anything to its reader.
enum class KeyOrder : std::uint8_t { counts, ignored };

/// A hash of `json` for a type's `content_hash`. It leaves out the spelling of numbers, and each `description` and
/// `$schema` that is a string. It is the same on every platform and in every release.
[[nodiscard]] std::uint64_t hash_json(const Json& json, KeyOrder order = KeyOrder::counts);

/// `text` as a JSON string, with its quotes. Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string json_quote(std::string_view text);

} // namespace reprise
