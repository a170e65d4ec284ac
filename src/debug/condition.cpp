#include "debug/condition.hpp"

#include "core/internal/float_text.hpp"
#include "core/internal/parse_integer.hpp"

namespace reprise::debug::detail {
namespace {

using reprise::detail::parse_integer;
using script::detail::Datum;
using script::detail::to_datum;
using Use = Operand::Use;

/// Negative, zero or positive; nothing unless both are numbers. Integers are compared exactly, at any size.
std::optional<int> compare_numbers(std::string_view left, std::string_view right) {
    const auto order = [](auto first, auto second) { return first < second ? -1 : first == second ? 0 : 1; };
    if (auto first = parse_integer<std::int64_t>(left), second = parse_integer<std::int64_t>(right); first && second)
        return order(*first, *second);
    if (auto first = parse_integer<std::uint64_t>(left), second = parse_integer<std::uint64_t>(right); first && second)
        return order(*first, *second);
    if (double first = 0, second = 0;
        reprise::detail::parse_float(left, first) && reprise::detail::parse_float(right, second))
        return order(first, second);
    return std::nullopt;
}

} // namespace

// Without an owner the field is absent.
std::optional<Datum> Condition::read(Operand& operand, const World& world, std::optional<Entity> owner) const {
    if (operand.use == Use::presence)
        return to_datum(owner && operand.field.is_set(world, *owner));
    if (!owner)
        return std::nullopt;
    if (operand.use == Use::value)
        return operand.field.value(world, *owner, buttons_, operand.storage);
    const std::optional<std::string> line = operand.field.line(world, *owner, buttons_, false);
    const std::optional<int> order = line ? compare_numbers(*line, operand.literal) : std::nullopt;
    if (line && operand.use == Use::equality)
        return to_datum(order == 0 || *line == operand.literal ? 0 : 1);
    return order ? std::optional(to_datum(*order)) : std::nullopt;
}

void Condition::read_shared(const World& world) {
    for (Operand& operand : operands_)
        if (operand.use != Use::constant && operand.use != Use::change)
            operand.shared = read(operand, world, operand.field.owner);
}

// `has_changed(index)` answers each `changes`. Precondition: `read_shared` has seen this world.
template <class HasChanged>
bool Condition::holds(const World& world, Entity entity, const HasChanged& has_changed) {
    const auto input = [&](std::uint32_t index) -> std::optional<Datum> {
        Operand& operand = operands_[index];
        if (operand.use == Use::change)
            return to_datum(has_changed(index));
        return entity && operand.is_per_entity() ? read(operand, world, entity) : operand.shared;
    };
    return predicate_.holds(std::cref(input));
}

// The null entity comes first, for the world.
std::vector<Entity> Condition::candidates(const World& world) const {
    std::vector<Entity> entities;
    entities.reserve(2 * readings_.size());
    for (const Operand& operand : operands_) {
        if (operand.is_per_entity() && operand.field.root == &type_of<EntityFacts>())
            entities = entities_of(world);
        else if (operand.is_per_entity())
            WorldReader(world).each_with(*operand.field.root,
                                         [&](Entity entity, const void*) { entities.push_back(entity); });
    }
    entities.insert(entities.begin(), Entity());
    if (!std::is_sorted(entities.begin(), entities.end()))
        std::sort(entities.begin(), entities.end());
    entities.erase(std::unique(entities.begin(), entities.end()), entities.end());
    return entities;
}

// The entity that is reported when the condition holds for the world: the owner of its first field. It is null if the
// condition asks about any entity.
Entity Condition::subject() const {
    if (std::none_of(operands_.begin(), operands_.end(), std::mem_fn(&Operand::is_per_entity)))
        for (const Operand& operand : operands_)
            if (const std::optional<Entity>& owner = operand.field.owner)
                return *owner;
    return {};
}

std::vector<Entity> Condition::matching(const World& world) {
    read_shared(world);
    std::vector<Entity> entities;
    const auto holds_for = [&](Entity entity) {
        return holds(world, entity, [&](std::size_t index) { return entity || !operands_[index].is_per_entity(); });
    };
    // A condition such as `not Stunned` holds for entities that have none of its components.
    const bool holds_for_world = holds_for(Entity());
    if (holds_for_world)
        entities.push_back(subject());
    if (std::any_of(operands_.begin(), operands_.end(), std::mem_fn(&Operand::is_per_entity)))
        for (const Entity entity : holds_for_world ? entities_of(world) : candidates(world))
            if (entity && holds_for(entity))
                entities.push_back(entity);
    return entities;
}

// The world's reading watches the fields that name their owner, and each entity's reading watches the others.
std::vector<Condition::Reading> Condition::read_all(const World& world) {
    read_shared(world);
    const std::vector<Entity> entities = candidates(world);
    std::vector<Reading> readings;
    readings.reserve(entities.size());
    for (const Entity entity : entities) {
        Reading reading{entity, holds(world, entity, [](std::size_t) { return false; })};
        for (std::size_t index = 0; index < operands_.size(); ++index) {
            const Operand& operand = operands_[index];
            if (operand.use != Use::change || operand.is_per_entity() != static_cast<bool>(entity))
                continue;
            reading.watched.resize(operands_.size());
            reading.watched[index] = operand.field.line(world, operand.field.owner.value_or(entity), buttons_, true);
        }
        readings.push_back(std::move(reading));
    }
    return readings;
}

// A condition comes true for an entity if it holds, and either a field that it watches has changed or it did not hold
// on the tick before. That looks back just one tick, so a search finds the same hits wherever it starts. An entity that
// becomes a candidate, or stops being one, changes all its own fields, and has the world's answer while it is not one.
std::optional<Entity> Condition::follow(const World& world) {
    const std::vector<Reading> before = std::exchange(readings_, read_all(world));
    const auto reading_of = [](const std::vector<Reading>& readings, Entity entity) -> const Reading* {
        const auto found = std::partition_point(readings.begin(), readings.end(),
                                                [&](const Reading& reading) { return reading.entity < entity; });
        return found != readings.end() && found->entity == entity ? &*found : nullptr;
    };
    const auto came_true = [&](Entity entity, const Reading* then, const Reading* now) {
        const auto has_changed = [&](std::size_t index) {
            if (!operands_[index].is_per_entity())
                return before[0].watched[index] != readings_[0].watched[index];
            return entity && (then == nullptr || now == nullptr || then->watched[index] != now->watched[index]);
        };
        bool any_change = false;
        for (std::size_t index = 0; index < operands_.size(); ++index)
            any_change = any_change || (operands_[index].use == Use::change && has_changed(index));
        if (any_change)
            return holds(world, entity, has_changed);
        return (now != nullptr ? *now : readings_[0]).holds && !(then != nullptr ? *then : before[0]).holds;
    };
    for (const Reading& now : readings_)
        if (came_true(now.entity, reading_of(before, now.entity), &now))
            return now.entity ? now.entity : subject();
    for (const Reading& then : before)
        if (reading_of(readings_, then.entity) == nullptr && came_true(then.entity, &then, nullptr))
            return then.entity;
    return std::nullopt;
}

} // namespace reprise::debug::detail
