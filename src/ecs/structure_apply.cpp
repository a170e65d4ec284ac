#include "core/internal/format.hpp"
#include "core/internal/reflect.hpp"
#include "ecs/unrun.hpp"
#include "ecs/world_core.hpp"

namespace reprise::detail {
namespace {

/// Rows move in groups that are small enough for them to stay in the cache from one column to the next.
constexpr std::size_t most_moved_together = 512;

void destroy_rows(Column& column, const Type& type, std::span<const std::uint32_t> rows) {
    if (type.lifetime.destroy == nullptr)
        return column.swap_remove(rows, nullptr);
    for (const std::uint32_t& row : rows) {
        type.lifetime.destroy(column.write(row));
        column.swap_remove({&row, 1}, nullptr);
    }
}

void expect_runner(const Component& component, std::span<const Entity> entities) {
    if (!component.unrun.empty()) [[unlikely]]
        report_unrun(component, entities);
}

bool has_listeners(const Table& table, const Channel* whole, Channel* Component::*part) {
    return whole != nullptr || std::any_of(table.slots.begin(), table.slots.end(),
                                           [&](const Table::Slot& slot) { return slot.component->*part != nullptr; });
}

/// Removes entities from `table`'s column of handles, filling each gap with the last row. It stops at the first entity
/// that is in another table, or for which `stays` is true. It passes each entity to `take` and writes its row to
/// `rows`, so that the caller can make the same moves in the other columns. Returns how many it removed.
template <class Take, class Stays>
std::size_t take_handles(Roster& roster, const Table& table, std::span<const Entity> entities, std::uint32_t* rows,
                         Take take, Stays stays) {
    const Column::Editor<Place> places = roster.edit_places();
    const Column::Editor<Entity> handles = table.entities->edit<Entity>();
    const std::uint32_t index = table.index;
    std::uint32_t size = table.entities->size();
    std::size_t count = 0;
    for (const Entity entity : entities) {
        const Place place = places.rows[entity.index];
        if (place.generation != entity.generation || place.table != index || stays(entity))
            break;
        rows[count++] = place.row;
        const Entity last = handles.write(--size);
        if (place.row != size) {
            handles.write(place.row) = last;
            places.write(last.index).row = place.row;
        }
        take(entity);
    }
    table.entities->drop(count);
    return count;
}

} // namespace

void Structure::apply() {
    if (batches_.empty())
        return;
    // Reactions may make this many requests: enough to answer each of the system's, but an endless chain soon stops.
    constexpr std::size_t base_allowance = 65536;
    constexpr std::size_t allowance_per_request = 64;
    allowance_ = base_allowance + allowance_per_request * subject_count_;
    applying_ = true;
    for (std::size_t index = 0; index < batches_.size(); ++index) {
        Batch batch = batches_[index]; // A copy, since reactions append.
        const bool is_last = index + 1 == batches_.size();
        const std::size_t end = is_last ? subject_count_ : batches_[index + 1].subject;
        if (is_last)
            open_batch_ = {};
        while (batch.subject != end) {
            const std::size_t done = apply_some(batch, std::min(end - batch.subject, most_moved_together));
            batch.subject += done;
            batch.value += done * batch.value_bytes;
        }
    }
    applying_ = false;
    batches_.clear();
    subject_count_ = 0;
    types_.clear();
    value_bytes_ = 0;
}

void Structure::release_spare_memory() {
    constexpr std::size_t always_kept = 8192;
    const auto release = []<class T>(std::vector<T>& buffer) {
        if (buffer.capacity() > always_kept)
            buffer = std::vector<T>();
    };
    release(batches_);
    release(subjects_);
    release(types_);
    release(values_);
}

std::size_t Structure::apply_some(const Batch& batch, std::size_t count) {
    if (batch.kind == Change::create)
        return apply_create(batch, count);
    if (!world_->roster.exists(subjects_[batch.subject])) {
        if (batch.kind == Change::add)
            destroy_value(*batch.component->type, value_at(batch.value));
        return 1;
    }
    switch (batch.kind) {
    case Change::destroy: return apply_destroy(batch, count);
    case Change::add: return apply_add(batch, count);
    case Change::set_parent: apply_set_parent(subjects_[batch.subject], batch.parent); return 1;
    default: return apply_change(batch, count);
    }
}

Table& Structure::table_of(Entity entity) const {
    return world_->tables[world_->roster.place(entity.index).table];
}

Table& Structure::table_to_create_in(std::span<const Type* const> types) {
    std::uint64_t key = 0;
    for (const Type* type : types)
        if (const Component* component = world_->tables.component(*type))
            key += Tables::slot_key(*component, true);
    if (Table* known = world_->tables.find(key))
        return *known;
    std::vector<Table::Slot> slots;
    for (const Type* type : types)
        if (Component* component = world_->tables.component(*type))
            slots.push_back({component});
    return world_->tables.with_slots(std::move(slots));
}

std::size_t Structure::apply_create(const Batch& batch, std::size_t count) {
    const auto types = std::span(types_).subspan(batch.first_type, batch.type_count);
    const Table& table = table_to_create_in(types);
    if (has_listeners(table, world_->created, &Component::added))
        count = 1;

    const auto entities = std::span(subjects_).subspan(batch.subject, count);
    for (std::uint32_t row = table.entities->size(); const Entity entity : entities)
        world_->roster.set_place(entity, table.index, row++);
    table.entities->append(entities.data(), sizeof(Entity), count);
    std::byte* value = value_at(batch.value);
    for (const Type* type : types) {
        if (const Component* component = world_->tables.component(*type); component == nullptr)
            destroy_value(*type, value); // Such a request is a batch of its own.
        else if (Column* column = component->by_table[table.index]; column != table.entities)
            column->append(value, batch.value_bytes, count);
        value += staged_size(type->size);
    }

    for (const Table::Slot& slot : table.slots)
        expect_runner(*slot.component, entities);
    const Entity first = entities.front();
    announce(world_->created, first);
    for (const Table::Slot& slot : table.slots)
        announce(slot.component->added, first);
    return count;
}

std::size_t Structure::apply_add(const Batch& batch, std::size_t count) {
    Component& component = *batch.component;
    const Entity first = subjects_[batch.subject];
    const Table& from = table_of(first);
    if (const Table::Slot* slot = from.slot_of(component)) {
        if (slot->column != nullptr) {
            void* old = slot->column->write(world_->roster.place(first.index).row);
            destroy_value(*component.type, old);
            std::memcpy(old, value_at(batch.value), component.type->size);
            expect_runner(component, {&first, 1});
        }
        return 1;
    }
    Table& to = world_->tables.changed(from, component, true);
    count = move_out({&subjects_[batch.subject], component.added != nullptr ? 1 : count}, &to);
    if (Column* column = to.slot_of(component)->column)
        column->append(value_at(batch.value), batch.value_bytes, count);
    expect_runner(component, {&subjects_[batch.subject], count});
    announce(component.added, first);
    return count;
}

std::size_t Structure::apply_change(const Batch& batch, std::size_t count) {
    Component& component = *batch.component;
    const Table& from = table_of(subjects_[batch.subject]);
    const Table::Slot* slot = from.slot_of(component);
    const auto enabled = batch.kind == Change::remove ? std::nullopt : std::optional(batch.kind == Change::enable);
    if (slot == nullptr || enabled == slot->enabled)
        return 1;
    if (!enabled && component.removed != nullptr) {
        announce(component.removed, subjects_[batch.subject]);
        count = 1;
    }
    return move_out({&subjects_[batch.subject], count}, &world_->tables.changed(from, component, enabled));
}

std::size_t Structure::apply_destroy(const Batch& batch, std::size_t count) {
    const Entity first = subjects_[batch.subject];
    if (!world_->roster.has_children(first.index) &&
        !has_listeners(table_of(first), world_->destroyed, &Component::removed))
        return move_out({&subjects_[batch.subject], count}, nullptr);
    destroy_tree(first);
    return 1;
}

void Structure::apply_set_parent(Entity child, Entity parent) {
    Roster& roster = world_->roster;
    if (!parent)
        return roster.detach(child.index);
    // An earlier request destroyed the parent. In the opposite order the child would have gone with it, so it goes too.
    if (!roster.exists(parent))
        return destroy_tree(child);
    if (roster.descends_from(parent.index, child.index))
        return world_->fault(format("cannot make entity {} the parent of {}: that would be a cycle", to_string(parent),
                                    to_string(child)));
    roster.detach(child.index);
    roster.attach(child.index, parent.index);
}

// Destroys children before their parent: it walks down to a leaf, destroys that, and steps back up. It does not
// recurse, because a chain may be as deep as the world is large.
void Structure::destroy_tree(Entity root) {
    Roster& roster = world_->roster;
    for (Entity at = root; roster.exists(root);) {
        roster.doom(at);
        const Family family = roster.family(at.index);
        if (family.first_child == Family::none) {
            announce(world_->destroyed, at);
            for (const Table::Slot& slot : table_of(at).slots)
                announce(slot.component->removed, at);
            move_out({&at, 1}, nullptr);
        }
        at = roster.at(family.first_child != Family::none ? family.first_child : family.parent);
    }
}

// Moves entities to `to`, or destroys them if that is null, up to the first that is not in the same table or would
// leave children behind. Gives their number. A component that only `to` has is left for the caller to append.
std::size_t Structure::move_out(std::span<const Entity> entities, Table* to) {
    Roster& roster = world_->roster;
    const Table& from = table_of(entities.front());
    std::array<std::uint32_t, most_moved_together> rows; // NOLINT(*-member-init)
    std::size_t count = 0;
    if (to != nullptr) {
        auto settle = [places = roster.edit_places(), table = to->index,
                       row = to->entities->size()](Entity entity) mutable {
            places.write(entity.index) = {entity.generation, table, row++};
        };
        count = take_handles(roster, from, entities, rows.data(), settle, [](Entity) { return false; });
        to->entities->append(entities.data(), sizeof(Entity), count);
    } else {
        const auto release = [&](Entity entity) { roster.release(entity); };
        const auto is_parent = [&](Entity entity) { return roster.has_children(entity.index); };
        count = take_handles(roster, from, entities, rows.data(), release, is_parent);
    }

    for (const Table::Slot& slot : from.slots) {
        if (slot.column == nullptr)
            continue;
        if (const Table::Slot* target = to != nullptr ? to->slot_of(*slot.component) : nullptr)
            slot.column->swap_remove({rows.data(), count}, target->column);
        else
            destroy_rows(*slot.column, *slot.component->type, {rows.data(), count});
    }
    return count;
}

} // namespace reprise::detail
