#include "sim/world_difference.hpp"

#include "core/format.hpp"
#include "ecs/world_core.hpp"

namespace reprise {
namespace detail {
namespace {

using Found = std::optional<Difference>;

Found unequal(Entity entity, std::string_view owner, std::string_view field, std::string left, std::string right) {
    if (left == right)
        return {};
    return Difference{0, {}, entity, std::string(owner), std::string(field), std::move(left), std::move(right)};
}

Found value_difference(const WorldCore& world, Entity entity, std::string_view owner, const Type& type,
                       const void* left, const void* right) {
    std::optional<ValueDifference> found = first_difference(type, left, right, world.options.content);
    if (!found)
        return {};
    return Difference{0, {}, entity, std::string(owner), found->path, found->left, found->right};
}

std::string presence_of(const Table::Slot* slot) {
    return slot == nullptr ? "absent" : slot->enabled ? "present" : "disabled";
}

const Table::Slot* slot_like(const Table& table, const Table::Slot& other) {
    for (const Table::Slot& slot : table.slots)
        if (slot.component->type == other.component->type)
            return &slot;
    return nullptr;
}

Found components_difference(const WorldCore& left, const WorldCore& right, Entity entity) {
    const Place& left_place = left.roster.place(entity.index);
    const Place& right_place = right.roster.place(entity.index);
    const Table& lefts = left.tables[left_place.table];
    const Table& rights = right.tables[right_place.table];
    for (const Table* table : {&lefts, &rights})
        for (const Table::Slot& slot : table->slots)
            if (Found found = unequal(entity, slot.component->type->name, "", presence_of(slot_like(lefts, slot)),
                                      presence_of(slot_like(rights, slot))))
                return found;
    for (const Table::Slot& slot : lefts.slots) {
        const Type& type = *slot.component->type;
        if (slot.column != nullptr)
            if (Found found = value_difference(left, entity, type.name, type, slot.column->read(left_place.row),
                                               slot_like(rights, slot)->column->read(right_place.row)))
                return found;
    }
    return {};
}

Found entity_difference(const WorldCore& left, const WorldCore& right, std::uint32_t index) {
    const Entity entity = left.roster.at(index);
    if (const Entity other = right.roster.at(index); entity != other)
        return entity ? unequal(entity, "(entity)", "", "alive", other ? "replaced by " + to_string(other) : "absent")
                      : unequal(other, "(entity)", "", "absent", "alive");
    if (!entity)
        return {};
    if (Found found = components_difference(left, right, entity))
        return found;
    if (Found found = value_difference(left, entity, "(entity)", type_of<Clock>(), &left.roster.clock(index),
                                       &right.roster.clock(index))) {
        found->field.insert(0, "clock.");
        return found;
    }
    for (const auto& [name, link] : {std::pair{"parent", &Family::parent}, {"next_sibling", &Family::next_sibling}})
        if (Found found = unequal(entity, "(entity)", name, to_string(left.roster.at(left.roster.family(index).*link)),
                                  to_string(right.roster.at(right.roster.family(index).*link))))
            return found;
    return {};
}

// Equal entities may still be iterated in another order, or be followed by other handles.
Found order_difference(const WorldCore& left, const WorldCore& right) {
    for (std::uint32_t index = 0; index < left.roster.indices(); ++index)
        if (const Entity entity = left.roster.at(index))
            if (Found found = unequal(entity, "(entity)", "row", std::to_string(left.roster.place(index).row),
                                      std::to_string(right.roster.place(index).row)))
                return found;
    const std::span<const Entity> lefts = left.roster.free_list();
    const std::span<const Entity> rights = right.roster.free_list();
    const auto [a, b] = std::mismatch(lefts.rbegin(), lefts.rend(), rights.rbegin(), rights.rend());
    return unequal({}, "(world)", format("free_handles[{}]", a - lefts.rbegin()),
                   a != lefts.rend() ? to_string(*a) : "absent", b != rights.rend() ? to_string(*b) : "absent");
}

} // namespace

std::optional<Difference> state_difference(const WorldCore& left, const WorldCore& right) {
    const HeapScope ordinary_heap(nullptr);
    const auto same_cell = [](const Cell& a, const Cell& b) { return a.name == b.name && a.type == b.type; };
    REPRISE_EXPECTS(std::equal(left.cells.begin(), left.cells.end(), right.cells.begin(), right.cells.end(), same_cell),
                    "only worlds of one game can be compared");
    if (Found found = unequal({}, "(world)", "players", std::to_string(left.options.players),
                              std::to_string(right.options.players)))
        return found;
    for (std::uint32_t index = 0; index < std::max(left.roster.indices(), right.roster.indices()); ++index)
        if (Found found = entity_difference(left, right, index))
            return found;
    for (std::size_t index = 0; index < left.cells.size(); ++index) {
        const Cell& cell = left.cells[index];
        if (Found found = value_difference(left, {}, cell.name, *cell.type, cell.column->read(0),
                                           right.cells[index].column->read(0)))
            return found;
    }
    return order_difference(left, right);
}

std::optional<Difference> state_difference(WorldReader left, WorldReader right) {
    return state_difference(left.core(), right.core());
}

} // namespace detail

std::optional<Difference> first_difference(const World& left, const World& right) {
    std::optional<Difference> found = state_difference(detail::WorldCore::of(left), detail::WorldCore::of(right));
    if (!found)
        found = detail::unequal({}, "(world)", "tick", std::to_string(left.tick()), std::to_string(right.tick()));
    if (found)
        found->tick = std::min(left.tick(), right.tick()) - 1;
    return found;
}

std::string Difference::text() const {
    std::string place = tick < 0 ? "set-up" : detail::format("tick {}", tick);
    if (!system.empty())
        place += ", system " + system;
    if (entity)
        place += ", entity " + to_string(entity);
    const bool needs_dot = !field.empty() && field.front() != '[';
    return detail::format("{}, {}{}{}: {} against {}", place, component, needs_dot ? "." : "", field, left, right);
}

} // namespace reprise
