#include "core/format.hpp"
#include "ecs/world_core.hpp"

namespace reprise::detail {
namespace {

void destroy_in_row(const Table::Slot& slot, std::uint32_t row) {
    if (slot.column != nullptr && slot.component->type->lifetime.destroy != nullptr)
        slot.component->type->lifetime.destroy(slot.column->write(row));
}

} // namespace

void Structure::apply() {
    if (requests_.empty())
        return;
    // Enough for any reasonable answer to each request, yet an endless or ever-widening chain soon stops.
    allowance_ = 65536 + 64 * requests_.size();
    applying_ = true;
    for (std::size_t index = 0; index < requests_.size(); ++index) {
        const Request request = requests_[index]; // A copy, since reactions append.
        switch (request.kind) {
        case Change::create:
            apply_create(index);
            index += request.extra;
            break;
        case Change::destroy: destroy_tree(request.entity); break;
        case Change::add: apply_add(request); break;
        case Change::set_parent: apply_set_parent(request); break;
        default: apply_change(request);
        }
    }
    applying_ = false;
    requests_.clear();
    values_used_ = 0;
}

void Structure::apply_create(std::size_t index) {
    const Entity entity = requests_[index].entity;
    const std::span<const Request> parts = std::span(requests_).subspan(index + 1, requests_[index].extra);
    std::uint64_t key = 0;
    for (const Request& part : parts)
        key += Tables::slot_key(*part.component, true);
    Table* table = world_->tables.find(key);
    if (table == nullptr) {
        std::vector<Table::Slot> slots;
        for (const Request& part : parts)
            slots.push_back({part.component});
        table = &world_->tables.with_slots(std::move(slots));
    }

    world_->roster.set_place(entity, table->index, table->entities->size());
    table->entities->push(entity);
    for (const Request& part : parts)
        if (Column* column = part.component->by_table[table->index]; column != table->entities)
            std::memcpy(column->push(), &values_[part.extra], part.component->type->size);

    announce(world_->created, entity);
    for (const Table::Slot& slot : table->slots)
        announce(slot.component->added, entity);
}

void Structure::apply_add(const Request& request) {
    const Type& type = *request.component->type;
    void* value = &values_[request.extra];
    if (!world_->roster.exists(request.entity)) {
        if (type.lifetime.destroy != nullptr)
            type.lifetime.destroy(value);
        return;
    }
    const Place place = world_->roster.place(request.entity.index);
    const Table& from = world_->tables[place.table];
    if (const Table::Slot* slot = from.slot_of(*request.component)) {
        destroy_in_row(*slot, place.row);
        if (slot->column != nullptr)
            std::memcpy(slot->column->write(place.row), value, type.size);
        return;
    }
    Table& to = world_->tables.changed(from, *request.component, true);
    move_row(request.entity, to);
    if (Column* column = to.slot_of(*request.component)->column)
        std::memcpy(column->push(), value, type.size);
    announce(request.component->added, request.entity);
}

void Structure::apply_change(const Request& request) {
    if (!world_->roster.exists(request.entity))
        return;
    const Place place = world_->roster.place(request.entity.index);
    const Table& from = world_->tables[place.table];
    const Table::Slot* slot = from.slot_of(*request.component);
    if (slot == nullptr)
        return;
    if (request.kind == Change::remove) {
        announce(request.component->removed, request.entity);
        destroy_in_row(*slot, place.row);
        move_row(request.entity, world_->tables.changed(from, *request.component, std::nullopt));
    } else if (const bool enabled = request.kind == Change::enable; enabled != slot->enabled) {
        move_row(request.entity, world_->tables.changed(from, *request.component, enabled));
    }
}

void Structure::apply_set_parent(const Request& request) {
    Roster& roster = world_->roster;
    if (!roster.exists(request.entity))
        return;
    if (!request.parent)
        return roster.detach(request.entity.index);
    // The parent went earlier in this batch. In the other order the child would have gone with it.
    if (!roster.exists(request.parent))
        return destroy_tree(request.entity);
    if (roster.descends_from(request.parent.index, request.entity.index))
        return world_->fault(format("cannot make entity {} the parent of {}: that would be a cycle",
                                    to_string(request.parent), to_string(request.entity)));
    roster.detach(request.entity.index);
    roster.attach(request.entity.index, request.parent.index);
}

// Without recursion, since a chain may be as deep as the world is large.
void Structure::destroy_tree(Entity root) {
    const Roster& roster = world_->roster;
    for (Entity at = root; roster.exists(root);) {
        doom(at);
        const Family family = roster.family(at.index);
        if (family.first_child == Family::none)
            destroy_leaf(at);
        at = roster.at(family.first_child != Family::none ? family.first_child : family.parent);
    }
}

void Structure::destroy_leaf(Entity entity) {
    const Place place = world_->roster.place(entity.index);
    const Table& table = world_->tables[place.table];
    announce(world_->destroyed, entity);
    for (const Table::Slot& slot : table.slots)
        announce(slot.component->removed, entity);
    for (const Table::Slot& slot : table.slots)
        destroy_in_row(slot, place.row);
    remove_row(place);
    world_->roster.release(entity);
    doomed_[entity.index] = false;
    --doomed_count_;
}

// A component that only `to` has is left for the caller to push.
void Structure::move_row(Entity entity, Table& to) {
    const Place place = world_->roster.place(entity.index);
    for (const Table::Slot& slot : world_->tables[place.table].slots)
        if (const Table::Slot* target = slot.column != nullptr ? to.slot_of(*slot.component) : nullptr)
            std::memcpy(target->column->push(), slot.column->read(place.row), slot.component->type->size);
    remove_row(place);
    world_->roster.set_place(entity, to.index, to.entities->size());
    to.entities->push(entity);
}

void Structure::remove_row(const Place& place) {
    const Table& table = world_->tables[place.table];
    for (const Table::Slot& slot : table.slots)
        if (slot.column != nullptr)
            slot.column->swap_remove(place.row);
    table.entities->swap_remove(place.row);
    if (place.row < table.entities->size())
        world_->roster.set_place(table.entities->rows<Entity>()[place.row], place.table, place.row);
}

} // namespace reprise::detail
