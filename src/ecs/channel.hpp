#pragma once

#include <reprise/ecs/messages.hpp>

namespace reprise::detail {

/// Everyone who listens to one type of message, in the schedule's order.
struct Channel {
    struct Reaction {
        std::size_t system;
        Callback<void(void* system, const void* message)> react;
    };
    struct Inbox {
        std::string name;
        Column* cell;
        Callback<bool(void* queue, const void* message)> push;
    };

    const Type* type = nullptr;
    WorldCore* world = nullptr;
    std::vector<Reaction> reactions;
    std::vector<Inbox> inboxes;
};

void emit_about(Channel& channel, Entity entity);

/// Emits a built-in message, whose one field is the entity, if anyone listens.
inline void announce(Channel* channel, Entity entity) {
    if (channel != nullptr)
        emit_about(*channel, entity);
}

} // namespace reprise::detail
