#include "core/internal/format.hpp"
#include "ecs/world_core.hpp"

namespace reprise::detail {

// A message is first copied to every receiver's queue. Then the reactions run at once, on this thread and within the
// emitter's turn. They may emit in their turn, so the nesting has a limit.
void emit(Channel& channel, const void* message) {
    constexpr int deepest_reaction = 64;
    WorldCore& world = *channel.world;
    Lane& lane = world.dispatcher.lane();
    REPRISE_EXPECTS(!lane.is_in_loop, "the body of a parallel loop can emit only through a Deferred");
    for (const Channel::Inbox& inbox : channel.inboxes)
        if (!inbox.push(inbox.cell->write(0), message))
            world.fault(
                format("{} is full, so a {} was dropped; pop what it receives", inbox.name, channel.type->name));
    if (channel.reactions.empty() || lane.reactions_halted)
        return;
    if (lane.reaction_depth == deepest_reaction) {
        world.fault(format("reactions to {} are nested {} deep; no more run until the first emit returns",
                           channel.type->name, deepest_reaction));
        // Refusing this one alone would leave a chain that branches with 2^64 calls to make.
        lane.reactions_halted = true;
        return;
    }
    ++lane.reaction_depth;
    for (const Channel::Reaction& reaction : channel.reactions)
        if (!lane.reactions_halted)
            world.call(reaction.system, [&](void* system) { reaction.react(system, message); });
    if (--lane.reaction_depth == 0)
        lane.reactions_halted = false;
}

void emit_about(Channel& channel, Entity entity) {
    alignas(Entity) std::array<std::byte, sizeof(Entity)> message{};
    channel.type->lifetime.construct(message.data());
    std::memcpy(message.data(), &entity, sizeof entity);
    emit(channel, message.data());
}

} // namespace reprise::detail
