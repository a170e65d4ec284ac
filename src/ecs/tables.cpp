#include "ecs/tables.hpp"

#include "ecs/unrun.hpp"
#include "ecs/world_core.hpp"

#include <algorithm>
#include <tuple>

namespace reprise::detail {
namespace {

/// Orders slots by their component's stored name, and an enabled one before a disabled one.
bool slot_precedes(const Table::Slot& a, const Table::Slot& b) {
    return std::tie(a.component->type->stored_name, b.enabled) < std::tie(b.component->type->stored_name, a.enabled);
}

void insert_in_order(std::vector<const Table*>& tables, const Table& table) {
    const auto precedes = [&](const Table* other) {
        return std::lexicographical_compare(other->slots.begin(), other->slots.end(), table.slots.begin(),
                                            table.slots.end(), slot_precedes);
    };
    tables.insert(std::partition_point(tables.begin(), tables.end(), precedes), &table);
}

} // namespace

Tables::Tables(Store& store, WorldCore& world, const Column& places)
    : store_(&store), world_(&world), places_(&places) {
    by_index_.push_back(std::make_unique<OwnedTable>());
}

Component& Tables::declare(const Type& type) {
    Component*& known = components_by_id_[type.id];
    if (known == nullptr) {
        known = &components_.emplace_back(Component{&type, world_, places_, std::vector<Column*>(by_index_.size())});
        known->unrun = items_followed_by(type, world_->options.content);
    }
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
    query.by_index[table.index] = accepted ? &table : nullptr;
    if (accepted)
        insert_in_order(query.tables, table);
}

std::uint32_t Tables::take_index() {
    if (!free_indices_.empty()) {
        const std::uint32_t index = free_indices_.back();
        free_indices_.pop_back();
        return index;
    }
    for (Component& component : components_)
        component.by_table.push_back(nullptr);
    for (Query& query : queries_)
        query.by_index.push_back(nullptr);
    by_index_.emplace_back();
    return static_cast<std::uint32_t>(by_index_.size() - 1);
}

Table& Tables::with_slots(std::vector<Table::Slot> slots) {
    std::uint64_t key = 0;
    for (const Table::Slot& slot : slots)
        key += slot_key(*slot.component, slot.enabled);
    if (Table* known = find(key))
        return *known;

    std::sort(slots.begin(), slots.end(), slot_precedes);
    const std::uint32_t index = take_index();
    by_index_[index] = std::make_unique<OwnedTable>(OwnedTable{{index, key, nullptr, std::move(slots)}, {}});
    OwnedTable& table = *by_index_[index];
    const auto add_column = [&](const Type& type, std::uint64_t id) {
        const Column::Hashing hashing{&type, combine(key, id)};
        return table.columns.emplace_back(std::make_unique<Column>(*store_, type.size, hashing)).get();
    };
    table.entities = add_column(type_of<Entity>(), 0);
    for (Table::Slot& slot : table.slots) {
        const Type& type = *slot.component->type;
        const bool is_tag = type.kind == Kind::structure && type.fields.empty();
        slot.column = is_tag ? nullptr : add_column(type, type.id);
        if (slot.enabled)
            slot.component->by_table[index] = is_tag ? table.entities : slot.column;
    }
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

// Looking for unused tables visits all of them, so it waits until some steps have passed or their number has doubled.
void Tables::count_step() {
    constexpr int steps_between_looks = 64;
    if (++steps_since_look_ < steps_between_looks && ordered_.size() <= 2 * tables_at_look_)
        return;
    free_unused();
    steps_since_look_ = 0;
    tables_at_look_ = ordered_.size();
}

void Tables::free_unused() {
    const auto is_unused = [&](const Table* table) {
        const auto& columns = by_index_[table->index]->columns;
        return std::all_of(columns.begin(), columns.end(),
                           [&](const auto& column) { return store_->is_unused(*column); });
    };
    // Some are kept, so that a game which goes round a modest set of combinations never allocates for them again.
    constexpr std::size_t always_kept = 128;
    const std::size_t kept = std::max(always_kept, ordered_.size() / 4);
    if (ordered_.size() <= kept ||
        static_cast<std::size_t>(std::count_if(ordered_.begin(), ordered_.end(), is_unused)) <= kept)
        return;

    std::vector<std::unique_ptr<OwnedTable>> freed;
    std::vector<Column*> columns;
    tables_by_key_.clear();
    for (const Table* table : ordered_) {
        if (!is_unused(table)) {
            tables_by_key_[table->key] = by_index_[table->index].get();
            continue;
        }
        for (const Table::Slot& slot : table->slots)
            slot.component->by_table[table->index] = nullptr;
        free_indices_.push_back(table->index);
        for (const auto& column : freed.emplace_back(std::move(by_index_[table->index]))->columns)
            columns.push_back(column.get());
    }
    store_->release(columns);
    const auto is_freed = [&](const Table* table) { return by_index_[table->index] == nullptr; };
    std::erase_if(ordered_, is_freed);
    for (Query& query : queries_)
        std::erase_if(query.tables, is_freed);
}

} // namespace reprise::detail
