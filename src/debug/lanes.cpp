#include "debug/internal/lanes.hpp"

#include <reprise/fsm/machine.hpp>

#include "ecs/internal/world_reader.hpp"

namespace reprise::debug::detail {

void Lanes::record(const World& world) {
    constexpr std::size_t most_spans = 4'000'000;
    if (full_at_)
        return;
    const Tick tick = world.tick() - 1;
    world.each<fsm::Machine>([&](Entity entity, const fsm::Machine& machine) {
        if (const std::string_view state = machine.state(world.content()); !state.empty())
            note(entity, {.name = state}, tick);
    });
    std::vector<script::detail::ActiveNode> active;
    const reprise::detail::WorldReader reader(world);
    reader.each_with(script::detail::instances_type(), [&](Entity entity, const void* instances) {
        active.clear();
        script::detail::list_active(instances, world.content(), active);
        for (const script::detail::ActiveNode& node : active)
            note(entity, node, tick);
    });
    if (spans_ > most_spans)
        full_at_ = tick;
}

// Lengthens the lane's latest span if the same state was active on the tick before, and otherwise starts a new one.
void Lanes::note(Entity entity, const script::detail::ActiveNode& state, Tick tick) {
    if (entity.index >= by_index_.size())
        by_index_.resize(std::size_t{entity.index} + 1);
    // Entities that had this index earlier keep their lanes, so the search goes backwards and stops at the first of
    // theirs.
    std::vector<Lane>& lanes = by_index_[entity.index];
    auto lane = std::find_if(lanes.rbegin(), lanes.rend(), [&](const Lane& known) {
        return known.entity != entity || (known.node == state.id && known.graph == state.graph);
    });
    if (lane == lanes.rend() || lane->entity != entity) {
        lanes.push_back({entity, state.graph, state.id});
        lane = lanes.rbegin();
    }
    std::vector<Span>& spans = lane->spans;
    if (!spans.empty() && spans.back().to >= tick - 1 && spans.back().name == state.name) {
        spans.back().to = tick;
    } else {
        spans.push_back({tick, tick, state.name});
        ++spans_;
    }
}

std::vector<const Lanes::Lane*> Lanes::of(Entity entity) const {
    std::vector<const Lane*> found;
    if (entity.index < by_index_.size())
        for (const Lane& lane : by_index_[entity.index])
            if (lane.entity == entity)
                found.push_back(&lane);
    return found;
}

} // namespace reprise::debug::detail
