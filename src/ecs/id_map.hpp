#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace reprise::detail {

/// Finds values by a well-mixed 64-bit id. It offers no iteration, so its order can reach no result.
template <class T>
class IdMap {
public:
    /// The default value if the id has none.
    [[nodiscard]] T find(std::uint64_t id) const {
        const Slot& slot = slots_[slot_of(id)];
        return slot.round == round_ ? slot.value : T{};
    }

    T& operator[](std::uint64_t id) {
        if (2 * (used_ + 1) > slots_.size())
            grow();
        Slot& slot = slots_[slot_of(id)];
        if (slot.round != round_) {
            slot = {id, round_, T{}};
            ++used_;
        }
        return slot.value;
    }

    /// Takes constant time, and keeps the memory.
    void clear() {
        ++round_;
        used_ = 0;
    }

private:
    struct Slot {
        std::uint64_t id = 0;
        std::uint64_t round = 0;
        T value{};
    };

    [[nodiscard]] std::size_t slot_of(std::uint64_t id) const {
        const std::size_t mask = slots_.size() - 1;
        auto index = static_cast<std::size_t>(id ^ id >> 32) & mask;
        while (slots_[index].round == round_ && slots_[index].id != id)
            index = (index + 1) & mask;
        return index;
    }

    void grow() {
        std::vector<Slot> old(slots_.size() * 2);
        old.swap(slots_);
        for (const Slot& slot : old)
            if (slot.round == round_)
                slots_[slot_of(slot.id)] = slot;
    }

    std::vector<Slot> slots_ = std::vector<Slot>(64);
    std::size_t used_ = 0;
    std::uint64_t round_ = 1;
};

} // namespace reprise::detail
