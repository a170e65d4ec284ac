// What a state holds ends with it: a sprint's speed goes when the time is up, and also when the runner trips.
#include <cstdio>

#include <reprise/ecs.hpp>
#include <reprise/script.hpp>

using namespace reprise;

constexpr Ref<script::Graph> sprint("sprint.graph.json");
constexpr script::Variable<int> speed("Speed");

struct Runner {
    Entities entities;
    script::Scripts scripts;
    CurrentTick tick;
    Local<script::Instance> legs;

    void initialize() const { *legs = scripts.start(entities.create(), sprint); }
    void run() const {
        if (*tick == 1 || *tick == 5)
            scripts.pulse(*legs, "Sprint");
        if (*tick == 6)
            scripts.pulse(*legs, "Trip");
    }
};
REPRISE_SYSTEM(Runner, entities, scripts, tick, legs);

int main() {
    WorldOptions options;
    if (const auto added = script::Graph::add_to(options.content, script::Files::in_folder("."), "sprint.graph.json");
        !added) {
        std::fprintf(stderr, "%s\n", added.error().text().c_str());
        return 2;
    }
    World world = must(World::create(Schedule().add<Runner, script::System>(), options));
    for (Tick tick = 0; tick < 7; ++tick) {
        world.step();
        const auto legs = world.local<script::Instance>("Runner.legs");
        std::printf("tick %d: speed %d\n", tick, script::ReadScripts(world).get(legs, speed));
    }
}
