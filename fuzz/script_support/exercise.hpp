#pragma once

#include <cstdlib>

#include <reprise/sim/save.hpp>

#include "../../tests/script/game.hpp"

namespace reprise::script_game {

/// Starts the graph `main`, and destroys everything on the sixth tick.
struct Starter {
    Entities entities;
    script::Scripts scripts;
    CurrentTick tick;
    Local<script::Instance> instance;

    void initialize() const {
        *instance = scripts.start(entities.create(Body{}, Health{}, Intent{}), Ref<script::Graph>("main"));
    }
    void run() const {
        if (*tick == 2)
            scripts.pulse(*instance, "Go");
        if (*tick == 5)
            entities.destroy(instance->entity);
    }
};
REPRISE_SYSTEM(Starter, entities, scripts, tick, instance);

/// Loads `main`. If it has no errors it must run alike after a rewind and after a save.
inline void exercise(std::vector<std::pair<std::string, std::string>> files) {
    static const Game game{"fuzz", Schedule().add<Starter, script::System>()};
    static const script::Library library = make_library();
    Content content;
    if (!library.add_to(content) || !script::Graph::add_to(content, script::Files::in_memory(std::move(files)), "main"))
        return;
    World world = World::create(game.schedule, {.content = content, .history = 8}).value();
    // Graphs that spawn graphs may multiply without end, as any game's rules may.
    const auto run_to = [](World& any, Tick tick) {
        while (any.tick() < tick && any.entities().count() < 16)
            any.step();
        return any.checksum();
    };
    run_to(world, 4);
    const Tick saved = world.tick();
    World copy = std::move(load(game, save(game, world), {content}).value().world);
    const std::uint64_t expected = run_to(world, 7);
    if (run_to(copy, 7) != expected || !world.rewind(saved / 2) || run_to(world, 7) != expected)
        std::abort();
}

} // namespace reprise::script_game
