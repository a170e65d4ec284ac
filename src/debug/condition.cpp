#include "debug/condition.hpp"

#include "core/float_text.hpp"

namespace reprise::debug::detail {
namespace {

using script::detail::Datum;
using script::detail::to_datum;
using Use = Operand::Use;

/// Negative, zero or positive; nothing unless both are numbers. Integers are compared exactly, at any size.
std::optional<int> compare_numbers(std::string_view left, std::string_view right) {
    const auto order = [](auto first, auto second) { return first < second ? -1 : first == second ? 0 : 1; };
    if (std::int64_t first = 0, second = 0; parse_number(left, first) && parse_number(right, second))
        return order(first, second);
    if (std::uint64_t first = 0, second = 0; parse_number(left, first) && parse_number(right, second))
        return order(first, second);
    if (double first = 0, second = 0;
        reprise::detail::parse_float(left, first) && reprise::detail::parse_float(right, second))
        return order(first, second);
    return std::nullopt;
}

} // namespace

/// Evaluates a condition in one world, for one entity after another. Operands that are the same for all are read once.
class Condition::Evaluation {
public:
    Evaluation(const Condition& condition, const World& world)
        : condition_(&condition), world_(&world), texts_(condition.operands_.size()) {
        shared_.reserve(texts_.size());
        for (std::size_t index = 0; index < texts_.size(); ++index)
            shared_.push_back(read(index, condition.operands_[index].field.owner()));
    }

    [[nodiscard]] const World& world() const { return *world_; }

    /// `has_changed(index)` answers each `changes`.
    template <class HasChanged>
    [[nodiscard]] bool holds(Entity entity, const HasChanged& has_changed) {
        const auto input = [&](std::uint32_t index) -> std::optional<Datum> {
            const Operand& operand = condition_->operands_[index];
            if (operand.use == Use::change)
                return to_datum(has_changed(index));
            return entity && operand.is_per_entity() ? read(index, entity) : shared_[index];
        };
        return condition_->predicate_.holds(std::cref(input));
    }

private:
    /// Without an owner the field is absent.
    std::optional<Datum> read(std::size_t index, std::optional<Entity> owner) {
        const Operand& operand = condition_->operands_[index];
        if (operand.use == Use::constant)
            return operand.constant;
        if (operand.use == Use::presence)
            return to_datum(owner && operand.field.is_set(*world_, *owner));
        if (!owner || operand.use == Use::change)
            return std::nullopt;
        if (operand.use == Use::value)
            return operand.field.value(*world_, *owner, condition_->buttons_, texts_[index]);
        const std::optional<std::string> line = operand.field.line(*world_, *owner, condition_->buttons_, false);
        const std::optional<int> order = line ? compare_numbers(*line, operand.literal) : std::nullopt;
        if (line && operand.use == Use::equality)
            return to_datum(order == 0 || *line == operand.literal ? 0 : 1);
        return order ? std::optional(to_datum(*order)) : std::nullopt;
    }

    const Condition* condition_;
    const World* world_;
    std::vector<std::string> texts_; ///< By operand: the text of its latest value.
    std::vector<std::optional<Datum>> shared_;
};

// The null entity comes first, for the world.
std::vector<Entity> Condition::candidates(const World& world) const {
    std::vector<Entity> entities(1);
    for (const Operand& operand : operands_) {
        if (!operand.is_per_entity())
            continue;
        if (&operand.field.root() == &type_of<EntityFacts>()) {
            entities = entities_of(world);
            entities.insert(entities.begin(), Entity());
            return entities;
        }
        WorldReader(world).each_with(operand.field.root(),
                                     [&](Entity entity, const void*) { entities.push_back(entity); });
    }
    std::sort(entities.begin(), entities.end());
    entities.erase(std::unique(entities.begin(), entities.end()), entities.end());
    return entities;
}

// Whom the world's own answer is about: the first entity that the condition names, unless it asks about any entity.
Entity Condition::subject() const {
    if (std::none_of(operands_.begin(), operands_.end(), std::mem_fn(&Operand::is_per_entity)))
        for (const Operand& operand : operands_)
            if (const std::optional<Entity>& owner = operand.field.owner())
                return *owner;
    return {};
}

std::vector<Entity> Condition::matching(const World& world) const {
    Evaluation evaluation(*this, world);
    std::vector<Entity> entities;
    const auto holds_for = [&](Entity entity) {
        return evaluation.holds(entity, [&](std::size_t index) { return entity || !operands_[index].is_per_entity(); });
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
std::vector<Condition::Reading> Condition::read(Evaluation& evaluation) const {
    const std::vector<Entity> entities = candidates(evaluation.world());
    std::vector<Reading> readings;
    readings.reserve(entities.size());
    for (const Entity entity : entities) {
        Reading reading{entity, evaluation.holds(entity, [](std::size_t) { return false; })};
        for (std::size_t index = 0; index < operands_.size(); ++index) {
            const Operand& operand = operands_[index];
            if (operand.use != Use::change || operand.is_per_entity() != static_cast<bool>(entity))
                continue;
            reading.watched.resize(operands_.size());
            reading.watched[index] =
                operand.field.line(evaluation.world(), operand.field.owner().value_or(entity), buttons_, true);
        }
        readings.push_back(std::move(reading));
    }
    return readings;
}

void Condition::start(const World& world) {
    Evaluation evaluation(*this, world);
    readings_ = read(evaluation);
}

// A condition comes true for an entity if it holds, and either a field that it watches has changed or it did not hold
// on the tick before. That looks back just one tick, so a search finds the same hits wherever it starts. An entity that
// becomes a candidate, or stops being one, changes all its own fields, and has the world's answer while it is none.
std::optional<Entity> Condition::follow(const World& world) {
    Evaluation evaluation(*this, world);
    const std::vector<Reading> before = std::exchange(readings_, read(evaluation));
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
            return evaluation.holds(entity, has_changed);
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
