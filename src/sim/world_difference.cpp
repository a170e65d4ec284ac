#include "sim/world_difference.hpp"

#include "core/format.hpp"
#include "sim/internal/world_differ.hpp"
#include "state/heap.hpp"

namespace reprise {
namespace detail {
namespace {

/// Stops a walk at its first change, and keeps that.
WorldDiffer stopping_at_first(WorldReader left, WorldReader right, std::optional<Difference>& found) {
    const auto keep = [right, &found](WorldChange change) {
        // Another entity may have taken the index, which says more than that this one is absent.
        if (change.name == entity_facts && !change.right && right.at(change.owner.index))
            change.right = "replaced by " + to_string(right.at(change.owner.index));
        found = Difference{.entity = change.owner,
                           .component = std::string(change.name),
                           .field = std::move(change.field),
                           .left = change.left.value_or("absent"),
                           .right = change.right.value_or("absent")};
        return false;
    };
    return {left, right, keep};
}

} // namespace

std::optional<Difference> state_difference(WorldReader left, WorldReader right) {
    const HeapScope ordinary_heap(nullptr);
    const auto is_same = [](const NamedValue& a, const NamedValue& b) { return a.name == b.name && a.type == b.type; };
    const std::vector<NamedValue> lefts = left.values_of({});
    const std::vector<NamedValue> rights = right.values_of({});
    REPRISE_EXPECTS(std::equal(lefts.begin(), lefts.end(), rights.begin(), rights.end(), is_same),
                    "only worlds of one game can be compared");
    std::optional<Difference> found;
    const WorldDiffer differ = stopping_at_first(left, right, found);
    if (differ.compare_all())
        differ.compare_order();
    return found;
}

} // namespace detail

std::optional<Difference> first_difference(const World& left, const World& right) {
    std::optional<Difference> found = state_difference(detail::WorldReader(left), detail::WorldReader(right));
    if (!found && left.tick() != right.tick())
        found = Difference{0, {}, {}, "(world)", "tick", std::to_string(left.tick()), std::to_string(right.tick())};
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
