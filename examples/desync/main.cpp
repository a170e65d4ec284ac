// A sync test names state that does not roll back.
#include <cstdio>

#include <reprise/sim.hpp>

using namespace reprise;

namespace {

struct Coin {
    int serial = 0;
};
REPRISE_FIELDS(Coin, serial);

struct Mint {
    Entities entities;
    CurrentTick tick;

    void run() {
        static int minted = 0; // The mistake: this belongs in a Local<int>.
        if (*tick == 30)
            entities.create(Coin{++minted});
    }
};
REPRISE_SYSTEM(Mint, entities, tick);

} // namespace

int main() {
    const Game game{"mint", Schedule().add<Mint>().declare<Coin>()};
    Result<SyncTest> test = SyncTest::start(game, {}, 8);
    if (!test)
        return 1;
    const TickInput input = test->world().blank_input();
    for (int tick = 0; tick < 60; ++tick)
        test->step(input);
    std::printf("%s\n", test->failure() ? test->failure()->text().c_str() : "in sync");
}
