#include <gmock/gmock.h>

#include <reprise/fsm.hpp>
#include <reprise/sim.hpp>

#include "fsm/test_match.hpp"

namespace reprise::exception_test {

struct Tally {
    bool throws = false;
    int acted = 0;
};
REPRISE_FIELDS(Tally, throws, acted);

struct Reach {
    Write<Tally> tallies;
};
REPRISE_BUNDLE(Reach, tallies);
using Self = fsm::Self<Reach>;

struct Maker {
    Entities entities;
};
REPRISE_BUNDLE(Maker, entities);

struct Clumsy {
    void enter(Self) const { throw std::runtime_error("tripped"); }
};
REPRISE_FIELDS(Clumsy);

TEST(Exceptions, FromAHandlerAreFaultsAndLeaveEveryMachineSound) {
    fsm::Builder<Self> states;
    states.state("busy", [](Self self) {
        ++self.get<Tally>().acted;
        if (self.get<Tally>().throws) {
            self.transit("clumsy");
            throw std::runtime_error("slipped");
        }
    });
    states.state("clumsy", Clumsy{}).timeout(2, "done");
    states.state("done");
    Content content;
    const fsm::Machine machine(must(states.add_to(content, "worker")));

    test_support::TestMatch<Maker, fsm::System<Reach>> match(content);
    std::array<Entity, 3> workers;
    match.step([&](const Maker& maker) {
        for (Entity& worker : workers)
            worker = maker.entities.create(machine, Tally{});
    });
    // Now that they have started, their actions run in one sweep.
    match.step([&](const Maker& maker) { maker.entities.add(workers[1], Tally{true}); });
    const auto state = [&](Entity worker) { return match.world.find<fsm::Machine>(worker)->state(content); };
    EXPECT_EQ(state(workers[1]), "clumsy");
    EXPECT_THAT(match.faults(), testing::AllOf(testing::HasSubstr("threw an exception: slipped"),
                                               testing::HasSubstr("threw an exception: tripped")));

    match.steps(2);
    EXPECT_EQ(state(workers[1]), "done");
    for (const Entity other : {workers[0], workers[2]}) {
        EXPECT_EQ(state(other), "busy");
        EXPECT_EQ(match.world.find<Tally>(other)->acted, 4);
    }
}

} // namespace reprise::exception_test
