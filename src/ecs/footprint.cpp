#include "ecs/footprint.hpp"

#include "core/internal/format.hpp"
#include "ecs/world_core.hpp"

namespace reprise::detail {
namespace {

bool changes_entities(const Use& use) {
    return use.of == Use::Of::everything || (use.of == Use::Of::entities && use.access == Access::write);
}

std::vector<const Channel*> built_in_channels(WorldCore& world) {
    std::vector<const Channel*> channels{world.created, world.destroyed};
    for (const Component& component : world.tables.components())
        channels.insert(channels.end(), {component.added, component.removed});
    std::erase(channels, nullptr);
    return channels;
}

std::string action_text(const Use& use) {
    const bool writes = use.access == Access::write;
    switch (use.of) {
    case Use::Of::data: return (writes ? "writes " : "reads ") + use.name;
    case Use::Of::queue: return use.field == use.name ? "takes from its queue" : "adds to the queue " + use.name;
    case Use::Of::scratch: return writes ? "writes a Scratch" : "reads a Scratch";
    case Use::Of::entities: return writes ? "changes entities" : "looks at entities";
    default: return "can touch the whole world";
    }
}

std::string use_text(const Use& use, const std::string& route) {
    return format("{}{} {}", route, use.field, action_text(use));
}

} // namespace

// A breadth-first search from the system. A turn also runs the reactions to every message that it emits, so the fields
// of the reacting systems count as well, and so do the reactions to what those emit. A system that changes entities can
// cause all of the built-in messages. `route` keeps the chain of messages in words, for the text that explains a
// conflict.
Footprint::Footprint(WorldCore& world, std::size_t system) {
    std::vector<Visit> visits{{system, {}}};
    for (std::size_t next = 0; next < visits.size(); ++next) {
        const Visit visit = visits[next]; // A copy, since following a message appends.
        const Declared& declared = world.systems[visit.system].declared;
        for (const Use& use : declared.uses) {
            reach(use, visit.route);
            if (changes_entities(use) && !std::exchange(restructures_, true))
                for (const Channel* channel : built_in_channels(world))
                    follow(*channel, use.field, visit.route, visits);
        }
        for (const Declared::Emission& emission : declared.emissions)
            follow(*emission.channel, emission.field, visit.route, visits);
    }
    std::stable_sort(reached_.begin(), reached_.end(),
                     [](const Reached& a, const Reached& b) { return a.use.of < b.use.of; });
}

void Footprint::reach(const Use& use, const std::string& route) {
    const auto known = std::find_if(reached_.begin(), reached_.end(),
                                    [&](const Reached& reached) { return reached.use.thing == use.thing; });
    if (known == reached_.end())
        reached_.push_back({use, route});
    else if (known->use.access < use.access)
        *known = {use, route};
}

void Footprint::follow(const Channel& channel, const std::string& field, const std::string& route,
                       std::vector<Visit>& visits) {
    for (const Channel::Inbox& inbox : channel.inboxes)
        reach({Use::Of::queue, inbox.cell, Access::write, inbox.name, field}, route);
    for (const Channel::Reaction& reaction : channel.reactions)
        if (std::none_of(visits.begin(), visits.end(),
                         [&](const Visit& seen) { return seen.system == reaction.system; }))
            visits.push_back({reaction.system, format("{}{} emits {}, on which ", route, field, channel.type->name)});
}

std::optional<std::string> Footprint::conflict_with(const Footprint& other) const {
    std::optional<std::string> reason;
    std::size_t shortest = std::string::npos;
    // Of several reasons, the one that goes through the fewest messages is the easiest to follow.
    for (const auto& [mine, my_route] : reached_) {
        for (const auto& [theirs, their_route] : other.reached_) {
            if (mine.thing == theirs.thing && (mine.access == Access::write || theirs.access == Access::write) &&
                my_route.size() + their_route.size() < shortest) {
                shortest = my_route.size() + their_route.size();
                reason = format("{}, and {}", use_text(mine, my_route), use_text(theirs, their_route));
            }
        }
    }
    for (const Footprint* one : {this, &other}) {
        for (const auto& [use, route] : one->reached_) {
            if (use.of == Use::Of::everything && route.size() < shortest) {
                shortest = route.size();
                reason = use_text(use, route);
            }
        }
    }
    return reason;
}

} // namespace reprise::detail
