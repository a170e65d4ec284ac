// error: Deferred for a field that can write
#include <reprise/ecs.hpp>

using namespace reprise;

struct Health {
    int current;
};
REPRISE_FIELDS(Health, current);

struct Heal {
    ParallelLoop loop;
    Group<Write<Health>> living;
    Entities entities;

    void run() {
#ifdef MISTAKE
        loop.each(
            living, [](Health&, const Entities&) {}, entities);
#else
        loop.each(
            living, [](Health&, Deferred<Entities>) {}, entities);
#endif
    }
};
REPRISE_SYSTEM(Heal, loop, living, entities);
