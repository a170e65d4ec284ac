#include "core/internal/format.hpp"
#include "ecs/internal/world_writer.hpp"
#include "ecs/world_core.hpp"

namespace reprise {

std::string to_string(Entity entity) {
    return entity ? detail::format("{}v{}", entity.index, entity.generation) : "null";
}

Children::Iterator& Children::Iterator::operator++() {
    child_ = world_->roster.at(world_->roster.family(child_.index).next_sibling);
    return *this;
}

bool ReadEntities::alive(Entity entity) const {
    return world_->roster.exists(entity) && !world_->roster.is_doomed(entity);
}

std::size_t ReadEntities::count() const {
    return world_->roster.living();
}

Entity ReadEntities::parent(Entity entity) const {
    return world_->roster.exists(entity) ? world_->roster.at(world_->roster.family(entity.index).parent) : Entity{};
}

Children ReadEntities::children(Entity entity) const {
    const detail::Roster& roster = world_->roster;
    return Children({world_, roster.exists(entity) ? roster.at(roster.family(entity.index).first_child) : Entity{}});
}

bool ReadEntities::disabled(Entity entity, const Type& type) const {
    return detail::WorldReader(*world_).is_disabled(entity, type);
}

Tick ReadEntities::clock(Entity entity) const {
    return world_->roster.exists(entity) ? world_->roster.clock(entity.index).read_on(now_->tick) : 0;
}

bool ReadEntities::look_up_frozen(Entity entity) const {
    return world_->roster.exists(entity) && world_->roster.clock(entity.index).frozen_on(now_->tick);
}

detail::Staged Entities::stage_create(std::initializer_list<const Type*> types) const {
    return world_->structure.stage_create({types.begin(), types.size()});
}

bool Entities::destroy(Entity entity) const {
    return world_->structure.destroy(entity);
}

std::byte* Entities::stage_add(Entity entity, const Type& type) const {
    return world_->structure.stage_add(entity, type);
}

void Entities::change(detail::Change kind, Entity entity, const Type& type) const {
    world_->structure.change(kind, entity, type);
}

void Entities::set_parent(Entity child, Entity parent) const {
    world_->structure.set_parent(child, parent);
}

void Entities::freeze(Entity entity, Tick ticks) const {
    if (!world_->expect_entity(entity, "freeze") || ticks <= 0)
        return;
    // A clock reads 0 on its first tick, so that one cannot be frozen, even from `initialize`.
    const Tick next = world_->now.tick + 1;
    detail::Clock& clock = world_->roster.write_clock(entity.index);
    if (clock.frozen_until < next) {
        clock.origin += clock.frozen_until - clock.frozen_from;
        clock.frozen_from = next;
    }
    clock.frozen_until = std::max(clock.frozen_until, next + std::min(ticks, std::numeric_limits<Tick>::max() - next));
    world_->now.all_thawed = std::max(world_->now.all_thawed, clock.frozen_until);
}

void Entities::thaw(Entity entity) const {
    const Tick next = world_->now.tick + 1;
    if (world_->expect_entity(entity, "thaw") && world_->roster.clock(entity.index).frozen_until > next)
        world_->roster.write_clock(entity.index).frozen_until = next;
}

void Views::show(Entity entity, const Type& kind, std::uint64_t key) const {
    View view = detail::WorldWriter(*world_).next_view(kind, key);
    world_->structure.add(entity, detail::part_of(view));
}

} // namespace reprise
