// error: a controller only reads the world
#include <reprise/actor/controller.hpp>

using namespace reprise;

struct Body {
    int x = 0;
};
REPRISE_FIELDS(Body, x);

struct Eyes {
#ifdef MISTAKE
    Group<Entity, Maybe<Write<Body>>> bodies;
#else
    Group<Entity, Maybe<Read<Body>>> bodies;
#endif
    Random random;
};
REPRISE_BUNDLE(Eyes, bodies, random);

struct Bot {
    using Senses = Eyes;
    void decide(actor::Seat, const Senses&) {}
};
REPRISE_FIELDS(Bot);

actor::Controllers<Bot> system_of_bots;
