#pragma once

#include <reprise/state/detail/sorted.hpp>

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
public:
    /// The value at `key`, or null.
    [[nodiscard]] const T* find(const Key& key) const {
        const auto place = this->place_of(key);
        return place.found ? &this->items_[place.index].value : nullptr;
    }
    [[nodiscard]] T* find(const Key& key) {
        const auto place = this->place_of(key);
        return place.found ? &this->items_[place.index].value : nullptr;
    }

    /// Gives `key` this value, which may be a copy of another entry's.
    void set(Key key, T value) { (*this)[key] = std::move(value); }

    /// The value at `key`, which is given a default one if it has none. That moves other entries, so for
    /// `map[new_key] = map[old_key]` use `set`.
    T& operator[](const Key& key) {
        const auto place = this->place_of(key);
        if (!place.found)
            this->items_.insert(place.index, {key, T{}});
        return this->items_[place.index].value;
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
