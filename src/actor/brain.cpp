#include <reprise/actor/brain.hpp>

#include "fsm/run.hpp"

namespace reprise::actor::detail {

void think(const void* tag, const fsm::detail::WorldAccess& world, const Seats& seats, const BrainGroup& brains,
           const void* senses) {
    Thought thought{senses};
    const fsm::detail::Host host{tag, &thought, &*world.content, &*world.activity, &world};
    fsm::detail::Run run(host);
    for (const auto [entity, machine] : brains) {
        run.change_table();
        if (!run.open({entity, &machine}))
            continue;
        const Seats::Turn turn = seats.take_turn(entity);
        if (turn.released) {
            thought.seat = &*turn.released;
            run.now = turn.released->actor().clock();
            run.stop();
        }
        if (!turn.seat || turn.seat->actor().frozen())
            continue;
        const ActorView actor = turn.seat->actor();
        thought.seat = &*turn.seat;
        run.now = actor.clock();
        run.start();
        // By index and by copy, since a reaction to a change of state may make the actor inform again.
        for (std::size_t index = 0; index < actor.informs().size(); ++index) {
            const Payload inform = actor.informs()[index].payload;
            run.deliver(inform);
        }
        run.act();
    }
}

void dismiss_brain(const void* tag, const fsm::detail::WorldAccess& world, const Seats& seats, const BrainGroup& brains,
                   Entity brain, const void* senses) {
    if (!brains.contains(brain))
        return;
    Thought thought{senses};
    const fsm::detail::Host host{tag, &thought, &*world.content, &*world.activity, &world};
    fsm::detail::Run run(host);
    if (!run.open({brain, world.machines.read().find(brain)}))
        return;
    if (const std::optional<Seat> seat = seats.dismiss(brain)) {
        thought.seat = &*seat;
        run.now = seat->actor().clock();
        run.stop();
    }
}

} // namespace reprise::actor::detail
