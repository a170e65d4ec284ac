// error: read-only|const
#include <reprise/ecs.hpp>

using namespace reprise;

struct Health {
    int current;
};
REPRISE_FIELDS(Health, current);

struct Heal {
#ifdef MISTAKE
    Group<Read<Health>> living;
#else
    Group<Write<Health>> living;
#endif
    void run() {
        for (auto [health] : living)
            health.current = 10;
    }
};
REPRISE_SYSTEM(Heal, living);
