// error: Counter has a field that is not listed, so it would not roll back
#include <reprise/ecs.hpp>

using namespace reprise;

struct Counter {
    Entities entities;
#ifdef MISTAKE
    bool hidden = false;
#endif
    void run() {}
};
REPRISE_SYSTEM(Counter, entities);
