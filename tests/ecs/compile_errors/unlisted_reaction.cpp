// error: Census must list what it reacts to
#include <reprise/ecs.hpp>

using namespace reprise;

struct Census {
    using Reactions = Messages<Created>;
    void react(const Created&) {}
#ifdef MISTAKE
    void react(const Destroyed&) {}
#endif
};
REPRISE_SYSTEM(Census);
