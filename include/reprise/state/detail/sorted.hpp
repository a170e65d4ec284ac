#pragma once

#include <reprise/state/vector.hpp>

namespace reprise::detail {

/// What `Set` and `Map` share: items in a vector, in the order of their keys.
template <class Key, class Item>
class Sorted {
public:
    using value_type = Item;

    /// In rising order of key.
    [[nodiscard]] const Item* begin() const { return items_.begin(); }
    [[nodiscard]] const Item* end() const { return items_.end(); }
    [[nodiscard]] std::size_t size() const { return items_.size(); }
    [[nodiscard]] bool empty() const { return items_.empty(); }
    [[nodiscard]] bool contains(const Key& key) const { return place_of(key).found; }

    /// Removes the key, and returns whether it was there.
    bool erase(const Key& key) {
        const Place place = place_of(key);
        if (place.found)
            items_.erase(place.index);
        return place.found;
    }
    /// Removes the items that `predicate` accepts; returns their number.
    template <class Predicate>
    std::size_t erase_if(Predicate predicate) {
        return items_.erase_if(predicate);
    }
    void clear() { items_.clear(); }

    friend bool operator==(const Sorted&, const Sorted&) = default;

protected:
    struct Place {
        std::size_t index;
        bool found;
    };

    [[nodiscard]] Place place_of(const Key& key) const {
        const Item* at = std::partition_point(begin(), end(), [&](const Item& item) { return key_of(item) < key; });
        return {static_cast<std::size_t>(at - begin()), at != end() && !(key < key_of(*at))};
    }

    Vector<Item> items_;

private:
    template <class, class>
    friend struct DescribeSorted;

    static const Key& key_of(const Item& item) {
        if constexpr (std::is_same_v<Key, Item>)
            return item;
        else
            return item.key;
    }

    // Sorts the items after loading, since a game may have renumbered an enumeration since the keys were stored.
    // Returns false if two keys are equal.
    bool settle() {
        const auto before = [](const Item& a, const Item& b) { return key_of(a) < key_of(b); };
        if (!std::is_sorted(begin(), end(), before))
            std::stable_sort(items_.begin(), items_.end(), before);
        return std::adjacent_find(begin(), end(), [&](const Item& a, const Item& b) { return !before(a, b); }) == end();
    }
};

template <class Container, class Item>
struct DescribeSorted {
    static constexpr bool rewinds = Describe<Item>::rewinds;
    static Type type() {
        static_assert(std::is_standard_layout_v<Container>, "the container's address must be its vector's");
        Type type = sequence_type<Vector<Item>, Item>(Kind::list);
        type.list.settle = [](void* list) { return static_cast<Container*>(list)->settle(); };
        return type;
    }
};

} // namespace reprise::detail
