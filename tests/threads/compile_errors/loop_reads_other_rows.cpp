// error: cannot read other rows
#include <reprise/ecs.hpp>

using namespace reprise;

struct Health {
    int current;
};
REPRISE_FIELDS(Health, current);

struct Heal {
    ParallelLoop loop;
    Group<Write<Health>> living;
    Read<Health> all;

    void run() {
#ifdef MISTAKE
        loop.each(
            living, [](Health&, const Read<Health>&) {}, all);
#else
        loop.each(living, [](Health&) {});
#endif
    }
};
REPRISE_SYSTEM(Heal, loop, living, all);
