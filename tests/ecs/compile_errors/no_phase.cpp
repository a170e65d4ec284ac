// error: Idle would do nothing: give it run
#include <reprise/ecs.hpp>

using namespace reprise;

struct Idle {
#ifndef MISTAKE
    void run() {}
#endif
};
REPRISE_SYSTEM(Idle);
