#pragma once

#include <gmock/gmock.h>

#include <reprise/actor.hpp>

#include "gate/rules/game.hpp"
#include "gate/rules/parts.hpp"
#include "support/scripted.hpp"

namespace gate::testing_court {

struct Hands {
    actor::Actors actors;
    actor::Possession possession;
    Write<Body> bodies;
    Entities entities;
};
REPRISE_BUNDLE(Hands, actors, possession, bodies, entities);

/// The whole game, and after it a system that does what the test says.
struct Court {
    explicit Court(int guards, Game rules = make_game(), std::uint64_t seed = 1)
        : game{rules.name, rules.schedule.add<test_support::Scripted<Hands>>()},
          world(World::create(game.schedule, {1, seed, Settings{guards}, content(), 64}).value()),
          input(world.blank_input()) {}

    Content content() const {
        Content loaded = load_content(default_content_folder()).value();
        loaded.add("script", script).value();
        return loaded;
    }

    void hold(const Held& held, int ticks = 1) {
        input.held<Held>(0) = held;
        for (int done = 0; done < ticks; ++done)
            world.step(input);
    }
    void wait(int ticks) { hold({}, ticks); }
    /// One tick, which `action` ends.
    void act(std::function<void(Hands&)> action) {
        *script.next = std::move(action);
        wait(1);
        *script.next = nullptr;
    }
    /// Gives the number of ticks that it took, or `limit`.
    int wait_until(const std::function<bool()>& done, int limit = 1000) {
        int ticks = 0;
        for (; !done() && ticks < limit; ++ticks)
            wait(1);
        return ticks;
    }
    void finish_opening() {
        wait_until([&] { return attempt().stage == Stage::sneaking; });
    }

    [[nodiscard]] const Attempt& attempt() const { return world.resource<Attempt>(); }
    [[nodiscard]] const Score& score() const { return world.resource<Score>(); }
    [[nodiscard]] Vec2 place(Entity entity) const { return world.find<Body>(entity)->position; }
    [[nodiscard]] std::string_view state(Entity entity) const {
        return world.find<fsm::Machine>(entity)->state(world.content());
    }
    [[nodiscard]] std::vector<Entity> guards() const {
        std::vector<Entity> all;
        world.each<Guard>([&](Entity guard, const Guard&) { all.push_back(guard); });
        return all;
    }

    test_support::Script<Hands> script;
    Game game;
    World world;
    TickInput input;
};

} // namespace gate::testing_court
