#pragma once

#include <reprise/ecs/cues.hpp>
#include <reprise/ecs/entities.hpp>

namespace reprise::detail {

/// Remembers which views the application knows. Comparing with the present, rather than logging changes, makes it right
/// after any rewind, load or restore.
class ViewTracker {
public:
    [[nodiscard]] std::span<const ViewEvent> poll(const WorldReader& world);

private:
    struct Known {
        CueKey key;
        Entity entity;
        std::uint64_t seen_in_poll = 0;
    };

    void notice(Entity entity, const CueKey& key);

    std::vector<Known> known_; ///< By entity index.
    std::uint64_t poll_ = 0;
    std::vector<ViewEvent> changes_;
    std::vector<ViewEvent> events_;
};

} // namespace reprise::detail
