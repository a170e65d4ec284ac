// The whole soak, which is too long for CI: netplay_soak [MATCHES [FIRST-SEED]]
#include <iostream>

#include "netplay/rig.hpp"

int main(int argc, char** argv) {
    constexpr reprise::Tick minute = 3600;
    const std::uint64_t matches = argc > 1 ? std::strtoull(argv[1], nullptr, 10) : 1000;
    const std::uint64_t first = argc > 2 ? std::strtoull(argv[2], nullptr, 10) : 0;
    if (matches == 0 || argc > 3) {
        std::cerr << "usage: netplay_soak [MATCHES [FIRST-SEED]]\n";
        return 2;
    }
    rig::SoakTotals totals;
    int failures = 0;
    for (std::uint64_t seed = first; seed < first + matches; ++seed) {
        if (const std::string problems = rig::soak(seed, minute, totals); !problems.empty()) {
            std::cerr << "seed " << seed << ": " << problems.substr(0, 500) << "\n";
            ++failures;
        }
        if ((seed - first) % 100 == 99)
            std::cerr << seed - first + 1 << " of " << matches << "\n";
    }
    std::cout << matches << " matches, " << failures << " failed; " << totals.peers << " machines at the end, "
              << totals.spectators << " spectators, " << totals.rejoins << " rejoins, " << totals.partitions
              << " partitions, " << totals.rollbacks << " rollbacks, " << totals.comparisons << " comparisons\n";
    return failures == 0 ? 0 : 1;
}
