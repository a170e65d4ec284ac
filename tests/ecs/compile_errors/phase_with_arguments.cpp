// error: must be public and take no arguments
#include <reprise/ecs.hpp>

using namespace reprise;

struct Physics {
    void initialize() {}
#ifdef MISTAKE
    void run(float seconds) {}
#endif
};
REPRISE_SYSTEM(Physics);
