#include <gmock/gmock.h>

#include "netplay/rig.hpp"

namespace netplay_fault_test {
using namespace rig;

struct Misfire {
    Input<Controls> input;
    Faults faults;

    void initialize() const { faults.report("damp"); }
    void run() const {
        if (input[1].fire)
            faults.report("misfired");
    }
};
REPRISE_SYSTEM(Misfire, input, faults);

Options misfiring(Options options) {
    options.game.schedule.add<Misfire>();
    return options;
}

// The host predicts that the second player goes on firing, so its wrong guesses have faults too.
TEST(OnlineFaults, ComeOnceAndOnlyFromConfirmedTicks) {
    for (const Tick history : {0, 300}) {
        Options options = misfiring(defaults());
        options.history = history;
        Rig rig(options, {80ms, 10ms, 0.1});
        rig.admit(options).script = [](Tick tick, int player, TickInput& input) {
            input.held<Controls>(player).fire = tick == 30 || tick == 59;
        };
        rig.admit(with_local(0, options));
        for (int match = 0; match < 2; ++match) {
            ASSERT_TRUE(rig.run_until([&] { return rig.host->is_present(1); }));
            rig.start({.ticks = 60});
            bool has_guessed_wrong = false;
            ASSERT_TRUE(rig.run_until([&] {
                has_guessed_wrong = has_guessed_wrong || rig.host.world().fault_count() > 3;
                return std::all_of(rig.machines.begin(), rig.machines.end(),
                                   [](const Machine& each) { return !each.heard(Event::Kind::ended).empty(); });
            }));
            EXPECT_TRUE(has_guessed_wrong);
            for (Machine& machine : rig.machines) {
                EXPECT_EQ(machine.texts(Event::Kind::fault),
                          "set-up, Misfire: damp\ntick 30, Misfire: misfired\ntick 59, Misfire: misfired\n");
                EXPECT_EQ(machine->faults().count(), 3U);
                EXPECT_EQ(machine.events.back().kind, Event::Kind::ended);
                machine.events.clear();
            }
        }
    }
}

} // namespace netplay_fault_test
