// error: may capture nothing
#include <reprise/ecs.hpp>

using namespace reprise;

struct Health {
    int current;
};
REPRISE_FIELDS(Health, current);

struct Heal {
    ParallelLoop loop;
    Group<Write<Health>> living;
    Random random;

    void run() {
#ifdef MISTAKE
        loop.each(living, [this](Health& health) { health.current = random->between(1, 9); });
#else
        loop.each(
            living, [](Health& health, int roll) { health.current = roll; }, random->between(1, 9));
#endif
    }
};
REPRISE_SYSTEM(Heal, loop, living, random);
