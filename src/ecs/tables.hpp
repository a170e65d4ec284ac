#pragma once

#include <deque>
#include <memory>
#include <span>

#include <reprise/core/hash.hpp>
#include <reprise/ecs/detail/storage.hpp>

#include "ecs/id_map.hpp"
#include "state/internal/store.hpp"

namespace reprise::detail {

/// A world's component types, the tables that hold them, and the queries over those tables. A table (an archetype) has
/// all entities with one set of components, in a column for each component.
///
/// The rows rewind, but the set of tables does not: a mispredicted tick may leave an empty table behind. That cannot
/// affect play, because tables are iterated in the order of their components' names and not of their creation, and an
/// empty one has no effect. So a table can be made or freed at any time.
class Tables {
public:
    Tables(Store& store, WorldCore& world, const Column& places);

    /// Returns the component of this type's name. If two types share a name, it has the type that was declared first.
    Component& declare(const Type& type);
    [[nodiscard]] Component* component(std::uint64_t id) const { return components_by_id_.find(id); }
    [[nodiscard]] Component* component(const Type& type) const {
        Component* named = component(type.id);
        return named != nullptr && named->type == &type ? named : nullptr;
    }
    [[nodiscard]] std::deque<Component>& components() { return components_; }
    [[nodiscard]] const std::deque<Component>& components() const { return components_; }
    const Query& add_query(std::vector<Query::Clause> clauses);

    /// A table's key is the sum of these over its slots.
    [[nodiscard]] static std::uint64_t slot_key(const Component& component, bool enabled) {
        return scramble(component.type->id + (enabled ? 0 : 1));
    }
    [[nodiscard]] Table* find(std::uint64_t key) const { return tables_by_key_.find(key); }
    /// The table with these slots, given in any order and without columns.
    Table& with_slots(std::vector<Table::Slot> slots);
    /// The table like `from` in which `component` is enabled, disabled, or (with no value) absent.
    Table& changed(const Table& from, Component& component, std::optional<bool> enabled);

    /// Call it after each step. From time to time it frees the tables that are empty in all of history.
    void count_step();

    [[nodiscard]] Table& operator[](std::uint32_t index) const { return *by_index_[index]; }
    [[nodiscard]] std::span<const Table* const> ordered() const { return ordered_; }

private:
    struct OwnedTable : Table {
        std::vector<std::unique_ptr<Column>> columns;
    };

    static void offer(Query& query, const Table& table);
    [[nodiscard]] std::uint32_t take_index();
    void free_unused();

    Store* store_;
    WorldCore* world_;
    const Column* places_;
    std::deque<Component> components_;
    IdMap<Component*> components_by_id_;
    std::vector<std::unique_ptr<OwnedTable>> by_index_;
    std::vector<std::uint32_t> free_indices_;
    std::vector<const Table*> ordered_;
    IdMap<Table*> tables_by_key_;
    std::deque<Query> queries_;
    int steps_since_look_ = 0;
    std::size_t tables_at_look_ = 0;
};

} // namespace reprise::detail
