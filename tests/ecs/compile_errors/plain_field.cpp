// error: is no injectable, so it would not roll back
#include <reprise/ecs.hpp>

using namespace reprise;

struct Counter {
#ifdef MISTAKE
    int count;
#else
    Local<int> count;
#endif
    void run() {}
};
REPRISE_SYSTEM(Counter, count);
