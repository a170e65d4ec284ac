#include "core/internal/format.hpp"
#include "ecs/unrun.hpp"
#include "ecs/world_core.hpp"

namespace reprise::detail {

bool Structure::admits_reaction() {
    if (allowance_ == 0) {
        world_->fault("reactions keep changing entities in answer to their own changes; the rest was refused");
        return false;
    }
    --allowance_;
    return true;
}

Component* Structure::declared(const Type& type, std::string_view operation) {
    Component* component = world_->tables.component(type);
    if (component != nullptr)
        return component;
    if (const auto items = items_followed_by(type, world_->options.content); !items.empty())
        world_->fault(format("cannot {} {}: no system runs this component, so add one such as {} to the schedule",
                             operation, type.name, items.front()->runner.system()));
    else
        world_->fault(format("cannot {} {}: no system's field names this component, so declare it with "
                             "Schedule::declare<{}>()",
                             operation, type.name, type.name));
    return nullptr;
}

Structure::Batch& Structure::open(Change kind, Component* component) {
    open_batch_ = {true, kind, component != nullptr ? component->type : nullptr};
    return batches_.emplace_back(Batch{kind, subject_count_, value_bytes_, 0, component});
}

void Structure::open_create(std::span<const Type* const> types) {
    Batch& batch = open(Change::create, nullptr);
    batch.first_type = types_.size();
    batch.type_count = types.size();
    for (const Type* type : types) {
        types_.push_back(type);
        batch.value_bytes += staged_size(type->size);
        if (declared(*type, "create an entity with") == nullptr)
            open_batch_.is_open = false; // No request may join this one, so that each gets its own fault.
    }
}

inline void Structure::add_subject(Entity entity) {
    if (subject_count_ == subjects_.size()) [[unlikely]]
        subjects_.resize(2 * subject_count_ + 1);
    subjects_[subject_count_++] = entity;
}

inline std::byte* Structure::take_room(std::size_t bytes) {
    const std::size_t at = std::exchange(value_bytes_, value_bytes_ + bytes);
    if (value_bytes_ >= values_.size() * sizeof(Chunk)) [[unlikely]]
        values_.resize(2 * value_bytes_ / sizeof(Chunk) + 1);
    return value_at(at);
}

Staged Structure::stage_create(std::span<const Type* const> types) {
    if (!admits())
        return {};
    const Entity entity = world_->roster.allocate(world_->now.tick);
    if (!entity) [[unlikely]] {
        world_->fault(format("cannot create an entity: there are {} already", Roster::max_entities));
        return {};
    }
    // The last batch's types are at the end of `types_`. Comparing backwards also keeps the compiler from calling
    // memcmp.
    if (!continues(Change::create, nullptr) || batches_.back().type_count != types.size() ||
        !std::equal(types.rbegin(), types.rend(), types_.rbegin()))
        open_create(types);
    add_subject(entity);
    return {entity, take_room(batches_.back().value_bytes)};
}

REPRISE_DETAIL_ALWAYS_INLINE inline bool Structure::join(Change kind, Entity entity, const Type& type) {
    if (!continues(kind, &type) || applying_ || !world_->roster.exists(entity) || subject_count_ == subjects_.size())
        return false;
    subjects_[subject_count_++] = entity;
    return true;
}

std::byte* Structure::stage_add(Entity entity, const Type& type) {
    const std::size_t end = value_bytes_ + staged_size(type.size);
    if (end < values_.size() * sizeof(Chunk) && join(Change::add, entity, type))
        return value_at(std::exchange(value_bytes_, end));
    return stage_any_add(entity, type);
}

std::byte* Structure::stage_any_add(Entity entity, const Type& type) {
    const bool joins = continues(Change::add, &type);
    Component* component = joins ? nullptr : declared(type, "add");
    if (!joins && component == nullptr)
        return nullptr;
    if (!world_->expect_entity(entity, "add ", type.name) || !admits())
        return nullptr;
    if (!joins)
        open(Change::add, component).value_bytes = staged_size(type.size);
    add_subject(entity);
    return take_room(staged_size(type.size));
}

Entity Structure::create(std::span<const Part> parts) {
    part_types_.clear();
    for (const Part& part : parts)
        part_types_.push_back(part.type);
    auto [entity, room] = stage_create(part_types_);
    if (room != nullptr)
        for (const Part& part : parts)
            part.move(std::exchange(room, room + staged_size(part.type->size)), part.value);
    return entity;
}

void Structure::add(Entity entity, const Part& part) {
    if (std::byte* room = stage_add(entity, *part.type))
        part.move(room, part.value);
}

bool Structure::destroy(Entity entity) {
    if (!world_->roster.exists(entity) || world_->roster.is_doomed(entity) || !admits())
        return false;
    world_->roster.doom(entity);
    if (!continues(Change::destroy, nullptr))
        open(Change::destroy, nullptr);
    add_subject(entity);
    return true;
}

void Structure::change(Change kind, Entity entity, const Type& type) {
    if (!join(kind, entity, type))
        stage_any_change(kind, entity, type);
}

void Structure::stage_any_change(Change kind, Entity entity, const Type& type) {
    if (!world_->roster.exists(entity)) [[unlikely]] {
        const char* verb = kind == Change::remove ? "remove " : kind == Change::enable ? "enable " : "disable ";
        static_cast<void>(world_->expect_entity(entity, verb, type.name));
        return;
    }
    const bool joins = continues(kind, &type);
    Component* component = joins ? nullptr : world_->tables.component(type);
    if ((!joins && component == nullptr) || !admits())
        return;
    if (!joins)
        open(kind, component);
    add_subject(entity);
}

void Structure::set_parent(Entity child, Entity parent) {
    if (world_->expect_entity(child, "set a parent") && (!parent || world_->expect_entity(parent, "attach a child")) &&
        admits()) {
        open(Change::set_parent, nullptr).parent = parent;
        add_subject(child);
    }
}

} // namespace reprise::detail
