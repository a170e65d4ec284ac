// error: a controller only reads the world
#include <reprise/actor/controller.hpp>
#include <reprise/ecs/cues.hpp>

using namespace reprise;

struct Eyes {
#ifdef MISTAKE
    Views views;
#else
    ReadEntities views;
#endif
};
REPRISE_BUNDLE(Eyes, views);

struct Bot {
    using Senses = Eyes;
    void decide(actor::Seat, const Senses&) {}
};
REPRISE_FIELDS(Bot);

actor::Controllers<Bot> system_of_bots;
