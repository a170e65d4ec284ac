#include "physics/touches.hpp"

#include <algorithm>
#include <tuple>

namespace reprise::physics {

void PairTracker::start(const Vector<Pair>& known) {
    known_ = known;
    lasts_.assign(known.size(), 0);
    begun.clear();
    ended.clear();
}

bool PairTracker::find_again(Pair pair) {
    const auto found = std::lower_bound(known_.begin(), known_.end(), pair);
    if (found == known_.end() || *found != pair)
        return false;
    lasts_[static_cast<std::size_t>(found - known_.begin())] = 1;
    return true;
}

void PairTracker::finish(const std::function<bool(Pair)>& was_examined) {
    // Of several places where a pair touches, the hardest hit is kept. The rest of the key only breaks ties, because
    // the order in which Jolt finds them depends on what was simulated before.
    const auto key = [](const ContactBegan& c) {
        return std::tuple(c.a.bits(), c.b.bits(), -c.speed, c.point.x, c.point.y, c.point.z, c.normal.x, c.normal.y,
                          c.normal.z);
    };
    std::sort(begun.begin(), begun.end(), [&](const auto& left, const auto& right) { return key(left) < key(right); });
    const auto same = [](const auto& left, const auto& right) { return left.a == right.a && left.b == right.b; };
    begun.erase(std::unique(begun.begin(), begun.end(), same), begun.end());

    for (std::size_t index = 0; index < known_.size(); ++index) {
        if (lasts_[index] == 0 && was_examined(known_[index]))
            ended.push_back(known_[index]);
        else
            lasts_[index] = 1;
    }
}

void PairTracker::store(Vector<Pair>& known) {
    merged_.clear();
    auto next = begun.begin();
    for (std::size_t index = 0; index < known_.size(); ++index) {
        for (; next != begun.end() && Pair{next->a, next->b} < known_[index]; ++next)
            merged_.push_back({next->a, next->b});
        if (lasts_[index] != 0)
            merged_.push_back(known_[index]);
    }
    for (; next != begun.end(); ++next)
        merged_.push_back({next->a, next->b});
    known.assign(merged_);
}

} // namespace reprise::physics
