// error: only 1 name
#include <reprise/ecs.hpp>

using namespace reprise;

struct Health {
    int current;
#ifdef MISTAKE
    int maximum;
#endif
};
REPRISE_FIELDS(Health, current);
