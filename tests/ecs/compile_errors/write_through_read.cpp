// error: read-only|const
#include <reprise/ecs.hpp>

using namespace reprise;

struct Health {
    int current;
};
REPRISE_FIELDS(Health, current);

struct Heal {
#ifdef MISTAKE
    Read<Health> health;
#else
    Write<Health> health;
#endif
    void react(const Created& birth) {
        health[birth.entity].current = 10;
    }
};
REPRISE_SYSTEM(Heal, health);
