#pragma once

#include <reprise/core/content.hpp>
#include <reprise/ecs/entity.hpp>
#include <reprise/state/detail/column.hpp>

// The parts of a world that inline code reads on its hot paths.
namespace reprise::detail {

class WorldCore;
struct Channel;
struct Component;

/// Where an entity's components are. Table 0 has none: it stands for the dead and for those still being created.
struct Place {
    std::uint32_t generation = 0;
    std::uint32_t table = 0;
    std::uint32_t row = 0;
};

/// The entities that have one set of components, each enabled or not.
struct Table {
    struct Slot {
        Component* component = nullptr;
        bool enabled = true;
        Column* column = nullptr; ///< Null for a tag.
    };

    std::uint32_t index = 0; ///< Is reused, and depends on discarded ticks, so nothing logical may use it.
    std::uint64_t key = 0;
    Column* entities = nullptr;
    std::vector<Slot> slots; ///< By the component's name.

    [[nodiscard]] const Slot* slot_of(const Component& component) const {
        for (const Slot& slot : slots)
            if (slot.component == &component)
                return &slot;
        return nullptr;
    }
};

/// One component type in one world.
struct Component {
    struct Found {
        Column* column = nullptr;
        std::uint32_t row = 0;
    };

    const Type* type = nullptr;
    WorldCore* world = nullptr;
    const Column* places = nullptr;
    /// Null where it is absent or disabled. A tag has no bytes, and borrows the table's entities to show it is there.
    std::vector<Column*> by_table;
    Channel* added = nullptr;
    Channel* removed = nullptr;
    /// The items that this component can follow, but that no system of the schedule runs. See `Runner`.
    std::vector<const Content::Item*> unrun;

    [[nodiscard]] Found find(Entity entity) const {
        if (entity.index >= places->size())
            return {};
        const Place& place = places->rows<Place>()[entity.index];
        if (place.generation != entity.generation)
            return {};
        return {by_table[place.table], place.row};
    }

    /// Reports the fault, and gives a default value that lasts until the running system returns.
    [[nodiscard]] void* missing(Entity entity) const;
};

/// The tables that a group's terms accept.
struct Query {
    struct Clause {
        std::vector<const Component*> components;
        bool wanted = true; ///< A table must have one of them, or must have none.
    };

    std::vector<Clause> clauses;
    std::vector<const Table*> tables;   ///< In iteration order.
    std::vector<const Table*> by_index; ///< Null for the tables that it does not accept.
    const Column* places = nullptr;

    [[nodiscard]] const Place* find(Entity entity) const {
        if (entity.index >= places->size())
            return nullptr;
        const Place& place = places->rows<Place>()[entity.index];
        return place.generation == entity.generation && by_index[place.table] != nullptr ? &place : nullptr;
    }
};

/// The present, as systems see it.
struct Now {
    Tick tick = 0;
    Tick all_thawed =
        0; ///< No entity is frozen from this tick on. A value that is too high is harmless, so it need not rewind.
};

} // namespace reprise::detail
