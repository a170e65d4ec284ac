#pragma once

#include <reprise/state/detail/sorted.hpp>

namespace reprise {

/// Distinct keys in rising order (by `<`) that can live in a world, under the rules of `Vector`. Look-up is a binary
/// search; inserting and erasing move the later keys.
template <class Key>
class Set : public detail::Sorted<Key, Key> {
public:
    Set() = default;
    /// Holds each of `keys` once.
    Set(std::initializer_list<Key> keys) {
        for (const Key& key : keys)
            insert(key);
    }

    /// Adds the key, and returns whether it is new.
    bool insert(Key key) {
        const auto place = this->place_of(key);
        if (!place.found)
            this->items_.insert(place.index, std::move(key));
        return !place.found;
    }
};

template <class Key>
struct detail::Describe<Set<Key>> : DescribeSorted<Set<Key>, Key> {};

} // namespace reprise
