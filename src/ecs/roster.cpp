#include "ecs/internal/roster.hpp"

#include <reprise/core/hash.hpp>

#include "state/internal/store.hpp"

namespace reprise::detail {

Roster::Roster(Store& store)
    : places_(&store.add_column(sizeof(Place))), free_(&store.add_column(type_of<Entity>(), name_id("reprise.free"))),
      families_(&store.add_column(type_of<Family>(), name_id("reprise.families"))),
      clocks_(&store.add_column(type_of<Clock>(), name_id("reprise.clocks"))) {}

void Roster::add_index() {
    places_->push(Place{});
    families_->push(Family{});
    clocks_->push(Clock{});
}

// Climbs from `index` towards the top. If `index` is beneath `root`, the climb takes no more steps than `root`'s tree
// has nodes. So each step up also takes one step of a depth-first tour of that tree, and the answer is no if the tour
// ends first. Joining two trees thus costs no more than the size of the smaller one.
bool Roster::descends_from(std::uint32_t index, std::uint32_t root) const {
    bool is_leaving = false;
    for (std::uint32_t tour = root; index != root && index != Family::none; index = family(index).parent) {
        const Family& at = family(tour);
        if (!is_leaving && at.first_child != Family::none) {
            tour = at.first_child;
        } else if (tour == root) {
            return false;
        } else {
            is_leaving = at.next_sibling == Family::none;
            tour = is_leaving ? at.parent : at.next_sibling;
        }
    }
    return index == root;
}

void Roster::attach(std::uint32_t child, std::uint32_t parent) {
    auto& above = families_->write<Family>(parent);
    auto& below = families_->write<Family>(child);
    below.parent = parent;
    below.previous_sibling = above.last_child;
    (above.last_child != Family::none ? families_->write<Family>(above.last_child).next_sibling : above.first_child) =
        child;
    above.last_child = child;
}

void Roster::unlink(std::uint32_t child) {
    auto& below = families_->write<Family>(child);
    auto& above = families_->write<Family>(below.parent);
    const std::uint32_t previous = below.previous_sibling;
    const std::uint32_t next = below.next_sibling;
    (previous != Family::none ? families_->write<Family>(previous).next_sibling : above.first_child) = next;
    (next != Family::none ? families_->write<Family>(next).previous_sibling : above.last_child) = previous;
    below.parent = below.previous_sibling = below.next_sibling = Family::none;
}

} // namespace reprise::detail
