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

/// Its address tells C++ types apart. Not constant, so that no linker merges two of them.
template <class T>
inline char content_tag = 0;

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

        /// Its value, or null if that is no `T`.
        template <class T>
        [[nodiscard]] const T* as() const {
            return tag == &detail::content_tag<T> ? static_cast<const T*>(value.get()) : nullptr;
        }

        // The rest is no promise to users.
        const void* tag = nullptr;
        std::shared_ptr<const void> value;
    };

    Content();
    Content(const Content& other);
    Content(Content&& other) noexcept;
    Content& operator=(const Content& other);
    Content& operator=(Content&& other) noexcept;
    ~Content();

    /// Adds `value` under `name`, which is best the file's path within the content folder. `source` is the text that
    /// decides its behaviour: saves and replays notice when that changes. Fails if the name is taken, is empty or
    /// starts with `#`.
    template <class T>
    Result<Ref<T>> add(std::string_view name, T value, std::string_view source = {}) {
        REPRISE_TRY(insert(name, &detail::content_tag<T>, detail::share(std::move(value)), source));
        return Ref<T>(name);
    }

    /// Null unless `ref` names a `T` here.
    template <class T>
    [[nodiscard]] const T* find(Ref<T> ref) const {
        const Item* found = item(ref.id());
        return found != nullptr ? found->as<T>() : nullptr;
    }

    /// The `T` that `ref` names. A `Ref` in a save may name nothing, so that is no broken precondition: this throws a
    /// `std::runtime_error`, which within a tick is a fault.
    template <class T>
    [[nodiscard]] const T& operator[](Ref<T> ref) const {
        const T* value = find(ref);
        if (value == nullptr)
            throw_missing(ref.id());
        return *value;
    }

    /// The one `T` here; null if there is none, or several.
    template <class T>
    [[nodiscard]] const T* only() const {
        return static_cast<const T*>(only(&detail::content_tag<T>));
    }

    /// The item with this id, of whatever type, or null.
    [[nodiscard]] const Item* item(ContentId id) const;
    /// All items, by id.
    [[nodiscard]] std::span<const Item> items() const;
    /// Covers every item's name and source, whatever the order of adding.
    [[nodiscard]] std::uint64_t hash() const;

private:
    Result<> insert(std::string_view name, const void* tag, const std::shared_ptr<void>& value,
                    std::string_view source);
    [[noreturn]] void throw_missing(ContentId id) const;
    [[nodiscard]] const void* only(const void* tag) const;

    std::vector<Item> items_;
};

} // namespace reprise
