// error: a controller only reads the world
#include <reprise/actor/controller.hpp>
#include <reprise/ecs/resources.hpp>

using namespace reprise;

struct Eyes {
#ifdef MISTAKE
    Scratch<std::vector<int>> found;
#else
    Scratch<const std::vector<int>> found;
#endif
};
REPRISE_BUNDLE(Eyes, found);

struct Bot {
    using Senses = Eyes;
    void decide(actor::Seat, const Senses&) {}
};
REPRISE_FIELDS(Bot);

actor::Controllers<Bot> system_of_bots;
