#include "ecs/view_tracker.hpp"

#include <algorithm>
#include <tuple>

#include "ecs/internal/world_reader.hpp"

namespace reprise::detail {

void ViewTracker::notice(Entity entity, const CueKey& key) {
    if (entity.index >= known_.size())
        known_.resize(std::size_t{entity.index} + 1);
    Known& known = known_[entity.index];
    if (known.entity != entity || known.key != key) {
        if (known.entity)
            changes_.push_back({ViewEvent::Change::vanished, known.key, known.entity});
        changes_.push_back({ViewEvent::Change::appeared, key, entity});
    }
    known = {key, entity, poll_};
}

std::span<const ViewEvent> ViewTracker::poll(const WorldReader& world) {
    ++poll_;
    changes_.clear();
    constexpr std::size_t usual = 64; // So that a rare busy moment needs no allocation.
    known_.reserve(usual);
    changes_.reserve(usual);
    events_.reserve(usual);
    world.each_with(type_of<View>(),
                    [&](Entity entity, const void* view) { notice(entity, static_cast<const View*>(view)->key); });
    for (Known& known : known_)
        if (known.entity && known.seen_in_poll != poll_)
            changes_.push_back({ViewEvent::Change::vanished, known.key, std::exchange(known.entity, {})});

    // A key that vanished from one handle and appeared on another is the same view, so it is reported as rebound.
    std::sort(changes_.begin(), changes_.end(), [](const ViewEvent& a, const ViewEvent& b) {
        return std::tie(a.key, a.change, a.entity) < std::tie(b.key, b.change, b.entity);
    });
    events_.clear();
    for (const ViewEvent& change : changes_) {
        if (change.change == ViewEvent::Change::appeared && !events_.empty() &&
            events_.back().change == ViewEvent::Change::vanished && events_.back().key == change.key)
            events_.back() = {ViewEvent::Change::rebound, change.key, change.entity};
        else
            events_.push_back(change);
    }
    std::sort(events_.begin(), events_.end(), [](const ViewEvent& a, const ViewEvent& b) {
        return std::tie(a.change, a.key, a.entity) < std::tie(b.change, b.key, b.entity);
    });
    return events_;
}

} // namespace reprise::detail
