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

/// What must be in the schedule for an item, such as a machine, to do anything.
struct Runner {
    const void* tag = nullptr;        ///< What such a system claims.
    TypeFunction component = nullptr; ///< It follows the item, whose `Ref` is its first field.
    NameFunction system = nullptr;    ///< For the fault. Null if the item needs none.
};

/// What `Content` must know of an item. The library's own kinds of content give it through `item_facts(content)`.
struct ItemFacts {
    std::uint64_t hash = 0;           ///< See `Content::Item`.
    std::uint64_t build_hash = 0;     ///< See `Content::Item`. The types of the item's catalogue are added to it.
    std::vector<std::uint64_t> parts; ///< See `Content::has_part`.
    Runner runner;
};

template <class T>
concept GivesFacts = requires(const T& value, const Content& content) {
    { value.item_facts(content) } -> std::same_as<ItemFacts>;
};

template <class T>
concept HashesItself = requires(const T& value) {
    { value.content_hash() } -> std::same_as<std::uint64_t>;
};

/// `Described` also holds for a list of a type that has no description.
template <class T>
inline constexpr bool is_wholly_described = Described<T>;
template <class T>
inline constexpr bool is_wholly_described<std::vector<T>> = is_wholly_described<T> && !std::is_same_v<T, bool>;
template <class T, std::size_t Length>
inline constexpr bool is_wholly_described<std::array<T, Length>> = is_wholly_described<T>;

[[nodiscard]] ItemFacts facts_of_value(const Type& type, const void* value, const Content& content);
[[nodiscard]] ItemFacts facts_of_source(std::string_view source);
[[nodiscard]] ItemFacts facts_of_both(const Type& type, const void* value, std::string_view source,
                                      const Content& content);

template <class T>
ItemFacts facts_of(const T& value, [[maybe_unused]] const Content& content) {
    if constexpr (GivesFacts<T>) {
        return value.item_facts(content);
    } else if constexpr (HashesItself<T>) {
        return {combine(1, value.content_hash())};
    } else if constexpr (is_wholly_described<T>) {
        return facts_of_value(type_of<T>(), &value, content);
    } else {
        static_assert(is_wholly_described<T>,
                      "content must be hashed, so that saves and peers notice a change: describe this "
                      "type with REPRISE_FIELDS, or pass the text that it was made from");
        return {};
    }
}

template <class T>
ItemFacts facts_of([[maybe_unused]] const T& value, [[maybe_unused]] std::string_view source,
                   [[maybe_unused]] const Content& content) {
    if constexpr (GivesFacts<T> || HashesItself<T>)
        return facts_of(value, content);
    else if constexpr (is_wholly_described<T>)
        return facts_of_both(type_of<T>(), &value, source, content);
    else
        return facts_of_source(source);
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
        /// Of what decides play. Saves and replays hold it. It is 0 for an item that only lists types or nodes.
        std::uint64_t hash = 0;

        /// Its value, or null if it is not a `T`.
        template <class T>
        [[nodiscard]] const T* as() const {
            return tag == &detail::content_tag<T> ? static_cast<const T*>(value.get()) : nullptr;
        }

        // The rest is no promise to users.
        const void* tag = nullptr;
        std::shared_ptr<const void> value;
        const detail::Catalogue* catalogue = nullptr; ///< Within `value`.
        std::uint64_t version_1_hash = 0;             ///< What files of format 1 hold: a hash of the source as it is.
        /// Of what peers must agree on besides, though files outlive it: the shapes of types, and today's names.
        std::uint64_t build_hash = 0;
        detail::Runner runner;
    };

    Content();
    Content(const Content& other);
    Content(Content&& other) noexcept;
    Content& operator=(const Content& other);
    Content& operator=(Content&& other) noexcept;
    ~Content();

    /// Adds `value` under `name`, which should be the file's path within the content folder. Fails if the name is
    /// taken, is empty or starts with `#`.
    ///
    /// Saves, replays and peers notice when the value changes. For that, `T` must be described, or have a member
    /// `std::uint64_t content_hash() const`, which is then all that counts.
    template <class T>
    Result<Ref<T>> add(std::string_view name, T value) {
        return add_known(name, value, {}, detail::facts_of(value, *this));
    }
    /// The same for a value of any type, with the text that it was made from. They notice when that text changes in
    /// more than its form: see docs/files.md.
    template <class T>
    Result<Ref<T>> add(std::string_view name, T value, std::string_view source) {
        return add_known(name, value, source, detail::facts_of(value, source, *this));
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
    /// A hash of every item's name and `hash`, which does not depend on the order of adding.
    [[nodiscard]] std::uint64_t hash() const;

    // The rest is no promise to users.
    /// The type with this id in the items' catalogues, if a payload can hold it; otherwise null.
    [[nodiscard]] const Type* payload_type(std::uint64_t id) const;
    /// Whether some item has the named part with this id, such as a state. That tells a name which is misspelt from one
    /// that belongs to another item.
    [[nodiscard]] bool has_part(std::uint64_t id) const;
    /// As `hash`, with every item's `build_hash` too.
    [[nodiscard]] std::uint64_t build_hash() const;

private:
    struct PayloadType {
        std::uint64_t id = 0;
        const Type* type = nullptr;
        ContentId listed_by = 0;
    };

    template <class T>
    Result<Ref<T>> add_known(std::string_view name, T& value, std::string_view source, const detail::ItemFacts& facts) {
        const std::shared_ptr<void> shared = detail::share(std::move(value));
        const detail::Catalogue* catalogue = detail::catalogue_within(*static_cast<const T*>(shared.get()));
        REPRISE_TRY(insert(name, &detail::content_tag<T>, shared, source, catalogue, facts));
        return Ref<T>(name);
    }
    Result<> insert(std::string_view name, const void* tag, const std::shared_ptr<void>& value, std::string_view source,
                    const detail::Catalogue* catalogue, const detail::ItemFacts& facts);
    void add_payload_type(const Type& type, ContentId listed_by);
    [[noreturn]] void throw_missing(ContentId id) const;
    [[nodiscard]] const void* only(const void* tag) const;

    std::vector<Item> items_;
    std::vector<PayloadType> payload_types_; ///< By id. A checksum looks here for every payload.
    std::vector<std::uint64_t> parts_;       ///< In rising order.
};

} // namespace reprise
