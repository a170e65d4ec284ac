#pragma once

#include <array>
#include <concepts>
#include <cstring>
#include <functional>
#include <optional>
#include <utility>

#include <reprise/state/detail/heap.hpp>

namespace reprise::detail {

/// The argument of a map's `[]` and `find`, to which a key converts.
///
/// In `map[a] = map[b]` the reference to `b` is taken first, and inserting `a` would then move that entry. This
/// argument is a temporary, which lasts until the end of the expression, so the living ones tell which references are
/// still in use. If there are any, the map moves to a new block before it inserts, and the old one stays until the
/// expression ends. A value that was changed in the old block is then carried over.
template <class Map, class Key, class Entry>
class Subscript {
public:
    Subscript(const Key& key) : key_(&key) {}
    template <std::convertible_to<Key> Other>
    requires(!std::same_as<std::remove_cvref_t<Other>, Key>) Subscript(Other&& other) // NOLINT(*-reference-overload)
        : made_(static_cast<Key>(std::forward<Other>(other))), key_(&*made_) {}
    /// For `map[{x, y}]`.
    template <class... Members>
    requires(sizeof...(Members) != 1) Subscript(Members&&... members)
        : made_(Key{std::forward<Members>(members)...}), key_(&*made_) {}
    Subscript(const Subscript&) = delete;
    Subscript& operator=(const Subscript&) = delete;

    ~Subscript() {
        innermost() = outer_;
        if (detached_from_ != nullptr) [[unlikely]]
            carry_over();
    }

    [[nodiscard]] const Key& key() const { return *key_; }
    [[nodiscard]] auto& hold(Entry& entry) { return (entry_ = &entry)->value; }

    /// Prepares the other subscripts that refer into `map` for its move. Returns the longest-lived of them, or null.
    [[nodiscard]] Subscript* detach_others(Map& map) const {
        const std::less<const Entry*> precedes;
        Subscript* outermost = nullptr;
        for (Subscript* other = outer_; other != nullptr; other = other->outer_) {
            if (precedes(other->entry_, map.begin()) || !precedes(other->entry_, map.end()))
                continue;
            other->detached_from_ = &map;
            std::memcpy(other->before_.data(), other->value_bytes(), other->before_.size());
            outermost = other;
        }
        return outermost;
    }
    void keep(void* block) { old_block_ = block; }

private:
    static Subscript*& innermost() {
        thread_local Subscript* subscript = nullptr;
        return subscript;
    }

    [[nodiscard]] const void* value_bytes() const { return &entry_->value; }

    // The two copies of the value share its containers, so its bytes are moved, and neither is destroyed.
    void carry_over() {
        if (std::memcmp(before_.data(), value_bytes(), before_.size()) != 0)
            if (void* value = detached_from_->find(entry_->key))
                std::memcpy(value, value_bytes(), before_.size());
        release_block(old_block_);
    }

    std::optional<Key> made_;
    const Key* key_;
    Subscript* outer_ = std::exchange(innermost(), this);
    Entry* entry_ = nullptr;
    Map* detached_from_ = nullptr;
    void* old_block_ = nullptr;
    std::array<std::byte, sizeof(Entry::value)> before_; // NOLINT(*-member-init): set with `detached_from_`.
};

} // namespace reprise::detail
