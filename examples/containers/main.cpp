// Containers in a world rewind with it.
#include <cstdio>

#include <reprise/ecs.hpp>

using namespace reprise;

namespace {

struct Pantry {
    Map<String, int> stock;
    Ring<Tick, 2> latest_deliveries;
};
REPRISE_FIELDS(Pantry, stock, latest_deliveries);

struct Deliver {
    CurrentTick tick;
    WriteResource<Pantry> pantry;

    void run() {
        pantry->stock[*tick % 2 == 0 ? "pears" : "apples"] += 10;
        pantry->latest_deliveries.push_back(*tick);
    }
};
REPRISE_SYSTEM(Deliver, tick, pantry);

} // namespace

int main() {
    Result<World> world = World::create(Schedule().add<Deliver>(), {.history = 3});
    if (!world)
        return 1;
    while (world->tick() < 3)
        world->step();
    do
        std::printf("%d: %s\n", world->tick(), to_text(type_of<Pantry>(), &world->resource<Pantry>()).c_str());
    while (world->rewind(world->tick() - 1));
}
