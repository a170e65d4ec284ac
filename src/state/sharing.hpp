#pragma once

#include <mutex>

namespace reprise::detail {

/// Guards what the columns and the heap of one store have in common. It locks only while several threads write.
class Sharing {
public:
    /// Precondition: no other thread is using the store.
    void set(bool shared) { shared_ = shared; }
    [[nodiscard]] bool is_on() const { return shared_; }

    template <class Change>
    decltype(auto) guard(Change change) {
        if (!shared_) [[likely]]
            return change();
        const std::scoped_lock lock(mutex_);
        return change();
    }

private:
    bool shared_ = false;
    std::mutex mutex_;
};

} // namespace reprise::detail
