// Searches a replay for the tick on which something went wrong, and shows what that tick changed.
#include <cstdio>

#include <reprise/core/files.hpp>
#include <reprise/debug.hpp>

using namespace reprise;

namespace {

struct Diver {
    int depth = 0;
    int air = 100;
};
REPRISE_FIELDS(Diver, depth, air);

struct Dive {
    Entities entities;
    Group<Write<Diver>> divers;

    void initialize() {
        entities.create(Diver{.depth = 0});
        entities.create(Diver{.depth = 30});
    }
    void run() {
        for (auto [diver] : divers) {
            diver.depth += 1;
            diver.air -= diver.depth / 10;
        }
    }
};
REPRISE_SYSTEM(Dive, entities, divers);

std::string record_replay(const Game& game) {
    const char* const path = "example_debug.replay";
    World world = must(World::create(game.schedule));
    Recorder recorder = must(Recorder::start(game, world, path));
    for (const TickInput input = world.blank_input(); world.tick() < 60;) {
        world.step(input);
        must(recorder.record(input, world));
    }
    must(recorder.finish(world));
    std::string bytes = must(read_file(path));
    std::remove(path);
    return bytes;
}

} // namespace

int main() {
    const Game game{"dive", Schedule().add<Dive>()};
    const std::string replay = record_replay(game);
    debug::Run run = must(debug::Run::open_replay(game, {"dive.replay", replay}));

    const debug::Breakpoint short_of_air{"Diver.air < 2 * Diver.depth"};
    const debug::Search search = must(run.find({&short_of_air, 1}, run.first_tick(), run.last_tick()));
    if (!search.hit)
        return 1;
    const std::string diver = to_string(search.hit->entity);
    std::printf("tick %d: %s is %s\n", run.tick(), diver.c_str(),
                must(run.field(diver + ".Diver")).value_or("gone").c_str());

    debug::Run before = must(debug::Run::open_replay(game, {"dive.replay", replay}));
    must(before.seek(run.tick() - 1));
    for (const debug::Change& change : debug::changes(before, run))
        if (change.owner == search.hit->entity)
            std::printf("%s: %s -> %s\n", change.path.c_str(), change.left.value_or("absent").c_str(),
                        change.right.value_or("absent").c_str());
}
