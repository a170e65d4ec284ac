#include "ecs/unrun.hpp"

#include "core/internal/format.hpp"
#include "core/internal/reflect.hpp"
#include "ecs/world_core.hpp"

namespace reprise::detail {

std::vector<const Content::Item*> items_followed_by(const Type& component, const Content& content) {
    std::vector<const Content::Item*> items;
    for (const Content::Item& item : content.items())
        if (item.runner.system != nullptr && &item.runner.component() == &component)
            items.push_back(&item);
    return items;
}

void report_unrun(const Component& component, std::span<const Entity> entities) {
    for (const Entity entity : entities) {
        const auto [column, row] = component.find(entity);
        if (column == nullptr)
            continue;
        ContentId followed = 0;
        std::memcpy(&followed, offset_by(column->read(row), component.type->fields[0].offset), sizeof followed);
        for (const Content::Item* item : component.unrun)
            if (item->id == followed)
                component.world->fault(format("nothing will run {} for entity {}: add {} to the schedule",
                                              in_quotes(item->name), to_string(entity), item->runner.system()));
    }
}

} // namespace reprise::detail
