#include "debug/condition.hpp"

#include <reprise/fsm/machine.hpp>

#include "core/reflect.hpp"

namespace reprise::debug {
namespace {

/// The field as one line, or nothing if it is absent.
std::optional<std::string> read_field(const World& world, Entity owner, const Condition::Term& term, const Lens& lens) {
    const auto line_at = [](const Item& item, std::string_view path) {
        const Item* found = item.follow(path);
        return found != nullptr ? std::optional(found->line()) : std::nullopt;
    };
    if (term.part == entity_facts || term.part == world_facts)
        return exists(world, owner) ? line_at(describe_facts(world, owner, lens), term.path) : std::nullopt;
    const std::vector<Part> parts = parts_of(world, owner);
    const Part* whole = reprise::detail::find_named(parts, term.part);
    if (whole == nullptr || (!whole->enabled && term.test != Condition::Test::changes))
        return std::nullopt;
    if (whole->type == &type_of<fsm::Machine>() && term.path == ".state")
        return std::string(static_cast<const fsm::Machine*>(whole->value)->state(world.content()));

    // A search reads this on every tick, perhaps of every entity, so describe no more than is asked for.
    Part part = *whole;
    std::string_view path = term.path;
    for (bool went_deeper = true; went_deeper && part.type->stored.type == nullptr;) {
        went_deeper = false;
        for (const Field& field : part.type->fields) {
            if (const std::optional<std::string_view> rest = after_step(path, field.name)) {
                part = {field.name, field.type, reprise::detail::offset_by(part.value, field.offset)};
                path = *rest;
                went_deeper = true;
                break;
            }
        }
    }
    return line_at(describe(world, owner, part, lens), path);
}

/// Negative, zero or positive; nothing unless both are numbers.
std::optional<int> compare_numbers(std::string_view left, std::string_view right) {
    const auto compare = [&](auto first, auto second) -> std::optional<int> {
        if (!parse_number(left, first) || !parse_number(right, second))
            return std::nullopt;
        return first < second ? -1 : first == second ? 0 : 1;
    };
    if (const std::optional<int> order = compare(std::int64_t{}, std::int64_t{}))
        return order;
    const std::optional<int> order = compare(std::uint64_t{}, std::uint64_t{});
    return order ? order : compare(0.0, 0.0);
}

bool passes(const Condition::Term& term, const std::optional<std::string>& field) {
    using Test = Condition::Test;
    if (!field || term.test == Test::holds)
        return field && *field != "false";
    const std::optional<int> order = compare_numbers(*field, term.value);
    switch (term.test) {
    case Test::equal: return order == 0 || *field == term.value;
    case Test::unequal: return order != 0 && *field != term.value;
    case Test::less: return order == -1;
    case Test::greater: return order == 1;
    case Test::at_most: return order && order != 1;
    default: return order && order != -1;
    }
}

} // namespace

std::vector<Condition::Reading> Condition::read(const World& world, const Lens& lens) const {
    const auto add_term = [&](Reading& reading, const Term& term, Entity owner) {
        if (term.test == Test::changes)
            reading.watched.push_back(read_field(world, owner, term, lens));
        else
            reading.holds = reading.holds && passes(term, read_field(world, owner, term, lens));
    };
    Reading shared;
    std::vector<Entity> candidates;
    bool asks_any = false;
    for (const Term& term : terms_) {
        if (term.owner) {
            add_term(shared, term, *term.owner);
            continue;
        }
        asks_any = true;
        if (const auto* component = WorldCore::of(world).tables.component(name_id(term.part)))
            each_with(world, *component->type, [&](Entity entity, const void*) { candidates.push_back(entity); });
        else
            candidates = entities_of(world);
    }
    if (!asks_any) {
        shared.entity = terms_.front().owner.value_or(Entity());
        return {shared};
    }
    std::sort(candidates.begin(), candidates.end());
    candidates.erase(std::unique(candidates.begin(), candidates.end()), candidates.end());
    std::vector<Reading> readings(candidates.size(), shared);
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        readings[index].entity = candidates[index];
        for (const Term& term : terms_)
            if (!term.owner)
                add_term(readings[index], term, candidates[index]);
    }
    return readings;
}

std::optional<Entity> Condition::came_true(const std::vector<Reading>& before,
                                           const std::vector<Reading>& after) const {
    const auto reading_of = [](const std::vector<Reading>& readings, Entity entity) -> const Reading* {
        const auto found = std::partition_point(readings.begin(), readings.end(),
                                                [&](const Reading& reading) { return reading.entity < entity; });
        return found != readings.end() && found->entity == entity ? &*found : nullptr;
    };
    for (const Reading& now : after) {
        const Reading* then = reading_of(before, now.entity);
        if (now.holds && (then == nullptr || (now.watched.empty() ? !then->holds : then->watched != now.watched)))
            return now.entity;
    }
    // Vanishing is a change too, though nothing else can be said of what is gone.
    if (std::all_of(terms_.begin(), terms_.end(), [](const Term& term) { return term.test == Test::changes; }))
        for (const Reading& then : before)
            if (reading_of(after, then.entity) == nullptr)
                return then.entity;
    return std::nullopt;
}

} // namespace reprise::debug
