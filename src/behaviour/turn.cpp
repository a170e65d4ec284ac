#include <reprise/behaviour/detail/turn.hpp>

namespace reprise::detail {

void* Turn::locate(const Component& component, Column*& column) {
    const Component::Found found = component.find(entity);
    if (found.column == nullptr)
        return component.missing(entity);
    column = found.column;
    row = found.row;
    return nullptr;
}

} // namespace reprise::detail
