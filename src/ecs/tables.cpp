#include "ecs/tables.hpp"

namespace reprise::detail {
namespace {

std::strong_ordering compare_slots(const Table::Slot& a, const Table::Slot& b) {
    const auto by_name = a.component->type->name <=> b.component->type->name;
    return by_name != 0 ? by_name : b.enabled <=> a.enabled;
}

void insert_in_order(std::vector<const Table*>& tables, const Table& table) {
    const auto precedes = [&](const Table* other) { return compare_tables(*other, table) < 0; };
    tables.insert(std::partition_point(tables.begin(), tables.end(), precedes), &table);
}

} // namespace

std::strong_ordering compare_tables(const Table& a, const Table& b) {
    return std::lexicographical_compare_three_way(a.slots.begin(), a.slots.end(), b.slots.begin(), b.slots.end(),
                                                  compare_slots);
}

Tables::Tables(Store& store, WorldCore& world, const Column& places)
    : store_(&store), world_(&world), places_(&places) {
    by_index_.push_back(&tables_.emplace_back());
}

Component& Tables::declare(const Type& type) {
    Component*& known = components_by_id_[type.id];
    if (known == nullptr)
        known = &components_.emplace_back(Component{&type, world_, places_, std::vector<Column*>(by_index_.size())});
    return *known;
}

const Query& Tables::add_query(std::vector<Query::Clause> clauses) {
    REPRISE_EXPECTS(ordered_.empty(), "queries are made before any table");
    return queries_.emplace_back(Query{std::move(clauses), {}, {nullptr}, places_});
}

void Tables::offer(Query& query, const Table& table) {
    const auto is_there = [&](const Component* component) { return component->by_table[table.index] != nullptr; };
    const bool accepted = std::all_of(query.clauses.begin(), query.clauses.end(), [&](const Query::Clause& clause) {
        return std::any_of(clause.components.begin(), clause.components.end(), is_there) == clause.wanted;
    });
    query.by_index.push_back(accepted ? &table : nullptr);
    if (accepted)
        insert_in_order(query.tables, table);
}

Table& Tables::with_slots(std::vector<Table::Slot> slots) {
    std::uint64_t key = 0;
    for (const Table::Slot& slot : slots)
        key += slot_key(*slot.component, slot.enabled);
    if (Table* known = find(key))
        return *known;

    std::sort(slots.begin(), slots.end(), [](const auto& a, const auto& b) { return compare_slots(a, b) < 0; });
    Table& table =
        tables_.emplace_back(Table{static_cast<std::uint32_t>(by_index_.size()), key,
                                   &store_->add_column(type_of<Entity>(), combine(key, 0)), std::move(slots)});
    for (Component& component : components_)
        component.by_table.push_back(nullptr);
    for (Table::Slot& slot : table.slots) {
        const Type& type = *slot.component->type;
        const bool is_tag = type.kind == Kind::structure && type.fields.empty();
        slot.column = is_tag ? nullptr : &store_->add_column(type, combine(key, type.id));
        if (slot.enabled)
            slot.component->by_table.back() = is_tag ? table.entities : slot.column;
    }
    by_index_.push_back(&table);
    tables_by_key_[key] = &table;
    insert_in_order(ordered_, table);
    for (Query& query : queries_)
        offer(query, table);
    return table;
}

Table& Tables::changed(const Table& from, Component& component, std::optional<bool> enabled) {
    const Table::Slot* old = from.slot_of(component);
    const std::uint64_t key = from.key - (old != nullptr ? slot_key(component, old->enabled) : 0) +
                              (enabled ? slot_key(component, *enabled) : 0);
    if (Table* known = find(key))
        return *known;
    std::vector<Table::Slot> slots = from.slots;
    std::erase_if(slots, [&](const Table::Slot& slot) { return slot.component == &component; });
    if (enabled)
        slots.push_back({&component, *enabled});
    return with_slots(std::move(slots));
}

} // namespace reprise::detail
