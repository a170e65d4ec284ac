#include <reprise/behaviour/detail/turn.hpp>

#include "behaviour/internal/running_time.hpp"

namespace reprise::detail {

void* Turn::locate(const Component& component, Column*& column) {
    const Component::Found found = component.find(entity);
    if (found.column == nullptr)
        return component.missing(entity);
    column = found.column;
    row = found.row;
    return nullptr;
}

Tick running_time_with_freeze(const Clock& clock, Tick tick) {
    return clock.frozen_on(tick) ? -1 : clock.read_on(tick);
}

} // namespace reprise::detail
