// One tick of 100,000 guards in shuffled states: machines as components in a world without history, beside a switch
// over an array, and Boost.MSM.
#include <algorithm>
#include <array>
#include <cstdio>

#include <reprise/core/random.hpp>

#include "guards.hpp"
#include "support/suite.hpp"

int main(int argc, char** argv) {
    using namespace reprise::bench;
    Suite suite(argc, argv);

    reprise::RandomGenerator random(1);
    std::vector<Recruit> recruits(100'000);
    for (Recruit& recruit : recruits)
        recruit = {{.dice = static_cast<std::uint32_t>(random.next())}, static_cast<Duty>(random.below(3))};

    struct Entry {
        const char* name;
        std::unique_ptr<Contestant> contestant;
        int ticks = 0;

        void run_until(int tick) {
            for (; ticks < tick; ++ticks)
                contestant->tick();
        }
    };
    std::array<Entry, 3> entries{
        {{"switch", by_switch(recruits)}, {"reprise", by_reprise(recruits)}, {"msm", by_msm(recruits)}}};
    for (Entry& entry : entries) {
        entry.run_until(200); // By then the timeouts are spread evenly over the ticks.
        suite.add(entry.name, [&entry] { entry.run_until(entry.ticks + 1); });
    }
    suite.measure();

    const int last = std::max({entries[0].ticks, entries[1].ticks, entries[2].ticks});
    for (Entry& entry : entries) {
        entry.run_until(last);
        if (entry.contestant->guards() != entries[0].contestant->guards()) {
            std::fprintf(stderr, "after %d ticks, %s's guards differ from the switch's\n", last, entry.name);
            return 1;
        }
    }

    const double baseline = suite.seconds("switch");
    suite.figure("cost_vs_switch", suite.seconds("reprise") / baseline, "target: at most 2");
    suite.figure("msm_cost_vs_switch", suite.seconds("msm") / baseline);
    suite.figure("machine_tick_ns", suite.seconds("reprise") * 1e9 / static_cast<double>(recruits.size()));
    return suite.report();
}
