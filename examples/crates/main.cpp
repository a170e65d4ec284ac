// Throws a crate and misses, then rewinds and throws it straight, as a rollback would after a wrong guess.
#include <iostream>

#include "rules.hpp"

using namespace crates;

void throw_and_watch(World& world, Fixed aim) {
    TickInput input = world.blank_input();
    input.held<Hands>(0) = {.throws = true, .aim = aim};
    world.step(input);
    for (int tick = 0; tick < 240; ++tick)
        world.step();
    const Score& score = world.resource<Score>();
    std::cout << "aim " << aim << ": " << score.hard_hits << " hard hits, " << score.fallen << " of 10 crates fell\n";
}

int main() {
    World world = must(World::create(rules(), {.history = 300}));
    for (int tick = 0; tick < 60; ++tick)
        world.step();
    World never_rewound = world.clone();

    throw_and_watch(world, -12);
    must(world.rewind(60));
    throw_and_watch(world, 0);
    throw_and_watch(never_rewound, 0);
    std::cout << (world.digest() == never_rewound.digest() ? "the wrong guess left no trace\n" : "desync\n");
}
