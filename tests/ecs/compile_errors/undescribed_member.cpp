// error: Health has a member that REPRISE_FIELDS leaves out
#include <reprise/ecs.hpp>

using namespace reprise;

struct Health {
    int current;
#ifdef MISTAKE
    int maximum;
#endif
};
REPRISE_FIELDS(Health, current);
