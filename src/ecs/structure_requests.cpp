#include "core/format.hpp"
#include "ecs/world_core.hpp"

namespace reprise::detail {

bool Structure::admits() {
    if (!applying_)
        return true;
    if (allowance_ == 0) {
        world_->fault("reactions keep changing entities in answer to their own changes; the rest was refused");
        return false;
    }
    --allowance_;
    return true;
}

Component* Structure::declared(const Type& type, std::string_view operation) {
    Component* component = world_->tables.component(type);
    if (component == nullptr)
        world_->fault(format("cannot {} {}: no system's field names this component, so declare it with "
                             "Schedule::declare<{}>()",
                             operation, type.name, type.name));
    return component;
}

void Structure::push_value(Change kind, Entity entity, Component& component, const Part& part) {
    const std::size_t at = values_used_;
    values_used_ += (part.type->size + sizeof(Chunk) - 1) / sizeof(Chunk);
    if (values_used_ > values_.size())
        values_.resize(2 * values_used_);
    part.move(&values_[at], part.value);
    requests_.push_back({kind, entity, {}, &component, at});
}

void Structure::doom(Entity entity) {
    if (entity.index >= doomed_.size())
        doomed_.resize(2 * std::size_t{world_->roster.indices()});
    if (!doomed_[entity.index])
        ++doomed_count_;
    doomed_[entity.index] = true;
}

Entity Structure::create(std::span<const Part> parts) {
    if (!admits())
        return {};
    const Entity entity = world_->roster.allocate(world_->now.tick);
    if (!entity) {
        world_->fault(format("cannot create an entity: there are {} already", Roster::max_entities));
        return {};
    }
    const std::size_t head = requests_.size();
    requests_.push_back({Change::create, entity});
    for (const Part& part : parts)
        if (Component* component = declared(*part.type, "create an entity with"))
            push_value(Change::part, entity, *component, part);
    requests_[head].extra = requests_.size() - head - 1;
    return entity;
}

bool Structure::destroy(Entity entity) {
    if (!world_->roster.exists(entity) || doomed(entity) || !admits())
        return false;
    doom(entity);
    requests_.push_back({Change::destroy, entity});
    return true;
}

void Structure::add(Entity entity, const Part& part) {
    Component* component = declared(*part.type, "add");
    if (component != nullptr && world_->expect_entity(entity, "add ", part.type->name) && admits())
        push_value(Change::add, entity, *component, part);
}

void Structure::change(Change kind, Entity entity, const Type& type) {
    const std::string_view verb = kind == Change::remove ? "remove " : kind == Change::enable ? "enable " : "disable ";
    Component* component = world_->tables.component(type);
    if (world_->expect_entity(entity, verb, type.name) && component != nullptr && admits())
        requests_.push_back({kind, entity, {}, component});
}

void Structure::set_parent(Entity child, Entity parent) {
    if (world_->expect_entity(child, "set a parent") && (!parent || world_->expect_entity(parent, "attach a child")) &&
        admits())
        requests_.push_back({Change::set_parent, child, parent});
}

} // namespace reprise::detail
