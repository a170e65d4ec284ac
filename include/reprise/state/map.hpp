#pragma once

#include <reprise/state/detail/sorted.hpp>
#include <reprise/state/detail/subscript.hpp>

namespace reprise {

/// What iterating over a `Map` gives.
template <class Key, class T>
struct MapEntry {
    Key key{};
    T value{};

    friend bool operator==(const MapEntry&, const MapEntry&) = default;
    friend REPRISE_FIELDS(MapEntry, key, value);
};

/// Values by key, in rising order of key (by `<`), that can live in a world, under the rules of `Vector`. Look-up is a
/// binary search; inserting and erasing move the later entries. Iteration only reads.
template <class Key, class T>
class Map : public detail::Sorted<Key, MapEntry<Key, T>> {
    using Subscript = detail::Subscript<Map, Key, MapEntry<Key, T>>;

public:
    /// The value at `key`, or null.
    [[nodiscard]] const T* find(Subscript&& subscript) const {
        const auto place = this->place_of(subscript.key());
        return place.found ? &subscript.hold(const_cast<MapEntry<Key, T>&>(this->items_[place.index])) : nullptr;
    }
    [[nodiscard]] T* find(Subscript&& subscript) {
        const auto place = this->place_of(subscript.key());
        return place.found ? &subscript.hold(this->items_[place.index]) : nullptr;
    }

    /// Gives `key` this value, which may be a copy of another entry's.
    void set(Key key, T value) { (*this)[key] = std::move(value); }

    /// The value at a key; a missing key is inserted with a default value. Inserting invalidates references to other
    /// entries, except those that `[]` or `find` gave in the same expression: `map[a] = map[b]` and `swap(map[a],
    /// map[b])` are safe.
    T& operator[](Subscript&& subscript) {
        const auto place = this->place_of(subscript.key());
        if (!place.found) {
            MapEntry<Key, T> entry{subscript.key(), T{}};
            if (Subscript* keeper = subscript.detach_others(*this))
                keeper->keep(this->items_.move_to_new_block(this->size() + 1));
            this->items_.insert(place.index, std::move(entry));
        }
        return subscript.hold(this->items_[place.index]);
    }

    /// Calls `visit(const Key&, T&)` for every entry, in order. It must not insert or erase.
    template <class Visit>
    void update_each(Visit visit) {
        for (MapEntry<Key, T>& entry : this->items_)
            visit(std::as_const(entry.key), entry.value);
    }
};

template <class Key, class T>
struct detail::Describe<Map<Key, T>> : DescribeSorted<Map<Key, T>, MapEntry<Key, T>> {};

} // namespace reprise
