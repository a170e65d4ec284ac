// A whole game with a command line. Try: example_walker synctest --p1 stroll.trace
#include <reprise/core/vec.hpp>
#include <reprise/harness.hpp>

using namespace reprise;

namespace {

struct Controls {
    Vec2 stick;
};
REPRISE_FIELDS(Controls, stick);

struct Walker {
    Vec2 position;
};
REPRISE_FIELDS(Walker, position);

struct Walk {
    Entities entities;
    Input<Controls> input;
    Group<Write<Walker>> walkers;

    void initialize() { entities.create(Walker{}); }
    void run() {
        for (auto [walker] : walkers)
            walker.position += input[0].stick * 0.25_fx;
    }
};
REPRISE_SYSTEM(Walk, entities, input, walkers);

} // namespace

int main(int argc, char** argv) {
    harness::Program program{.game = {"walker", Schedule().add<Walk>()}};
    program.summary = [](const World& world) {
        std::string text;
        world.each<Walker>([&](Entity, const Walker& walker) { text = to_text(type_of<Walker>(), &walker); });
        return text;
    };
    return harness::run(program, argc, argv);
}
