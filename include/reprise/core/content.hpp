#pragma once

#include <memory>
#include <span>

#include <reprise/core/detail/shared.hpp>
#include <reprise/core/fields.hpp>
#include <reprise/core/hash.hpp>

namespace reprise {

/// The stable id of a piece of content: `name_id` of its name. 0 is none.
using ContentId = std::uint64_t;

namespace detail {

/// The address of this variable identifies `T`. It is not const, so that the linker cannot merge two of them.
template <class T>
inline char content_tag = 0;

class Catalogue;

/// The item itself if it is a catalogue, or else the catalogue that it holds, or null.
template <class T>
const Catalogue* catalogue_within(const T& value) {
    if constexpr (std::is_same_v<T, Catalogue>)
        return &value;
    else if constexpr (requires {
                           { value.catalogue() } -> std::same_as<const Catalogue&>;
                       })
        return &value.catalogue();
    else
        return nullptr;
}

[[nodiscard]] std::string stored_content_name(ContentId id, const Content& content);
[[nodiscard]] Result<ContentId> restored_content_id(const std::string& name, const void* tag, const Content& content);

} // namespace detail

/// How a world refers to a `T` in its content, in place of a pointer. Files store the name.
template <class T>
class Ref {
public:
    /// Refers to nothing.
    constexpr Ref() = default;
    /// Refers to whatever is added under `name`.
    constexpr explicit Ref(std::string_view name) : id_(name_id(name)) {}

    /// The id of the name.
    [[nodiscard]] constexpr ContentId id() const { return id_; }
    /// Whether it has a name at all.
    constexpr explicit operator bool() const { return id_ != 0; }
    friend constexpr auto operator<=>(Ref, Ref) = default;

    /// See `HasStoredForm`.
    [[nodiscard]] std::string to_stored(const Content& content) const {
        return detail::stored_content_name(id_, content);
    }
    /// See `HasStoredForm`.
    static Result<Ref> from_stored(const std::string& name, const Content& content) {
        const Result<ContentId> id = detail::restored_content_id(name, &detail::content_tag<T>, content);
        REPRISE_TRY(id);
        Ref ref;
        ref.id_ = *id;
        return ref;
    }

private:
    ContentId id_ = 0;

    friend REPRISE_FIELDS(Ref, id_);
};

/// What a game reads and never changes: command lists, frame data, machines. It stays outside the world, and copies
/// share their items, so many worlds can use one on many threads.
class Content {
public:
    /// One piece of content.
    struct Item {
        std::string name;
        ContentId id = 0;
        std::uint64_t hash = 0; ///< Of the `source` that it was added with.

        /// Its value, or null if it is not a `T`.
        template <class T>
        [[nodiscard]] const T* as() const {
            return tag == &detail::content_tag<T> ? static_cast<const T*>(value.get()) : nullptr;
        }

        // The rest is no promise to users.
        const void* tag = nullptr;
        std::shared_ptr<const void> value;
        const detail::Catalogue* catalogue = nullptr; ///< Within `value`.
    };

    Content();
    Content(const Content& other);
    Content(Content&& other) noexcept;
    Content& operator=(const Content& other);
    Content& operator=(Content&& other) noexcept;
    ~Content();

    /// Adds `value` under `name`, which should be the file's path within the content folder. `source` is the text that
    /// decides its behaviour: saves and replays notice when that changes. Fails if the name is taken, is empty or
    /// starts with `#`.
    template <class T>
    Result<Ref<T>> add(std::string_view name, T value, std::string_view source = {}) {
        const std::shared_ptr<void> shared = detail::share(std::move(value));
        const detail::Catalogue* catalogue = detail::catalogue_within(*static_cast<const T*>(shared.get()));
        REPRISE_TRY(insert(name, &detail::content_tag<T>, shared, source, catalogue));
        return Ref<T>(name);
    }

    /// The `T` that `ref` names, or null if the content has none.
    template <class T>
    [[nodiscard]] const T* find(Ref<T> ref) const {
        const Item* found = item(ref.id());
        return found != nullptr ? found->as<T>() : nullptr;
    }

    /// The `T` that `ref` names. If there is none, this throws a `std::runtime_error`, which within a tick is a fault.
    /// It does not abort, because a `Ref` from a save may name nothing.
    template <class T>
    [[nodiscard]] const T& operator[](Ref<T> ref) const {
        const T* value = find(ref);
        if (value == nullptr)
            throw_missing(ref.id());
        return *value;
    }

    /// The only item of type `T`, or null if there is none or there are several.
    template <class T>
    [[nodiscard]] const T* only() const {
        return static_cast<const T*>(only(&detail::content_tag<T>));
    }

    /// The item with this id, of whatever type, or null.
    [[nodiscard]] const Item* item(ContentId id) const;
    /// All items, by id.
    [[nodiscard]] std::span<const Item> items() const;
    /// A hash of every item's name and source, which does not depend on the order of adding.
    [[nodiscard]] std::uint64_t hash() const;

    // The rest is no promise to users.
    /// The type with this id in the items' catalogues, if a payload can hold it; otherwise null.
    [[nodiscard]] const Type* payload_type(std::uint64_t id) const;

private:
    struct PayloadType {
        std::uint64_t id = 0;
        const Type* type = nullptr;
        ContentId listed_by = 0;
    };

    Result<> insert(std::string_view name, const void* tag, const std::shared_ptr<void>& value, std::string_view source,
                    const detail::Catalogue* catalogue);
    void add_payload_type(const Type& type, ContentId listed_by);
    [[noreturn]] void throw_missing(ContentId id) const;
    [[nodiscard]] const void* only(const void* tag) const;

    std::vector<Item> items_;
    std::vector<PayloadType> payload_types_; ///< By id. A checksum looks here for every payload.
};

} // namespace reprise
