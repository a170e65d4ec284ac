#include "ai/run.hpp"

namespace reprise::ai::detail {
namespace {

void take_turn(const Host& host, Entity entity, const Agent& agent, const Program* program) {
    const Services& services = *host.services;
    const actor::Seats::Turn turn = services.seats.take_turn(entity);
    if (program == nullptr) {
        if (turn.possessed) {
            services.faults.report(
                format("the content has no tree {}", json_quote(agent.tree().to_stored(*services.content))));
            turn.seat->leave();
        }
        return;
    }
    const bool decides = turn.seat && !turn.seat->actor().frozen();
    if (!decides && !turn.released && !turn.possessed)
        return;

    Memory memory(agent, *program, services.workspace->words);
    if (turn.released)
        Run(host, *program, memory, entity, turn.released->actor()).stop();
    if (turn.possessed)
        memory.forget_all(); // It may be a copy of one that was running.
    if (decides)
        Run(host, *program, memory, entity, turn.seat->actor()).tick(*turn.seat);
    if (!memory.equals(agent))
        memory.copy_to(services.agents[entity]);
}

} // namespace

void take_turns(const Host& host) {
    const Services& services = *host.services;
    // Kinds of agent often alternate, so the last two trees are remembered.
    std::array<std::pair<Ref<Tree>, const Program*>, 2> recent{};
    for (const auto [entities, agents] : services.all.spans()) {
        for (std::size_t row = 0; row < agents.size(); ++row) {
            constexpr std::size_t ahead = 4;
            Memory::prefetch(agents[std::min(row + ahead, agents.size() - 1)]);
            const Agent& agent = agents[row];
            const Ref<Tree> tree = agent.tree();
            if (tree != recent[0].first && tree != recent[1].first)
                recent = {{{tree, Program::of(tree, *services.content)}, recent[0]}};
            const Program* program = recent[tree == recent[0].first ? 0 : 1].second;
            if (program == nullptr || program->tag == host.tag)
                take_turn(host, entities[row], agent, program);
        }
    }
}

void dismiss(const Host& host, Entity controller) {
    const Services& services = *host.services;
    const Agent* agent = services.agents.read().find(controller);
    const Program* program = agent != nullptr ? Program::of(agent->tree(), *services.content) : nullptr;
    if (agent == nullptr || (program != nullptr && program->tag != host.tag))
        return;
    const std::optional<actor::Seat> seat = services.seats.dismiss(controller);
    if (program == nullptr || !seat)
        return;
    Memory memory(*agent, *program, services.workspace->words);
    Run(host, *program, memory, controller, seat->actor()).stop();
}

} // namespace reprise::ai::detail
