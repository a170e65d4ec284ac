#pragma once

#include <deque>
#include <span>

#include <reprise/core/hash.hpp>
#include <reprise/ecs/detail/storage.hpp>

#include "ecs/id_map.hpp"
#include "state/store.hpp"

namespace reprise::detail {

/// A world's component types, the tables that hold them, and the queries over those. None of this rewinds: a table
/// that only a discarded tick needed stays, empty, where its components' names put it.
class Tables {
public:
    Tables(Store& store, WorldCore& world, const Column& places);

    /// Gives the component that is known by this type's name, which is another type's if two share it.
    Component& declare(const Type& type);
    [[nodiscard]] Component* component(std::uint64_t id) const { return components_by_id_.find(id); }
    [[nodiscard]] Component* component(const Type& type) const {
        Component* named = component(type.id);
        return named != nullptr && named->type == &type ? named : nullptr;
    }
    [[nodiscard]] std::deque<Component>& components() { return components_; }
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

    [[nodiscard]] Table& operator[](std::uint32_t index) const { return *by_index_[index]; }
    [[nodiscard]] std::span<const Table* const> ordered() const { return ordered_; }

private:
    static void offer(Query& query, const Table& table);

    Store* store_;
    WorldCore* world_;
    const Column* places_;
    std::deque<Component> components_;
    IdMap<Component*> components_by_id_;
    std::deque<Table> tables_;
    std::vector<Table*> by_index_;
    std::vector<const Table*> ordered_;
    IdMap<Table*> tables_by_key_;
    std::deque<Query> queries_;
};

/// Whether two tables of any worlds hold the same components, or which is iterated first.
[[nodiscard]] std::strong_ordering compare_tables(const Table& a, const Table& b);

} // namespace reprise::detail
