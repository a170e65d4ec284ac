#pragma once

#include <functional>
#include <stdexcept>

#include <reprise/ecs.hpp>
#include <reprise/sim/game.hpp>

namespace reprise::test_support {

/// The text of a result's error, or `no error`.
template <class T>
std::string error_of(const Result<T>& result) {
    return result ? "no error" : result.error().text();
}

/// Runs what a test has left for it, with the access of the bundle `Hands`.
template <class Hands>
struct Prompter {
    static inline std::function<void(const Hands&)> next;
    Hands hands;

    void run() {
        if (next)
            std::exchange(next, nullptr)(hands);
    }
    friend REPRISE_SYSTEM(Prompter, hands);
};

/// A world whose first system does what the test says. Unlike a `ScriptedWorld` it adds nothing to the content, so its
/// saves open with any, and its ticks allocate nothing.
template <class Hands, class... Systems>
struct TestMatch {
    explicit TestMatch(const Content& content, int players = 1)
        : game{"test", Schedule().add<Prompter<Hands>, Systems...>()},
          world(must(World::create(game.schedule, {.players = players, .content = content, .history = 16}))),
          input(world.blank_input()) {}

    /// One tick, which `script` begins.
    void step(std::function<void(const Hands&)> script = {}) {
        Prompter<Hands>::next = std::move(script);
        world.step(input);
        input.clear_events();
    }
    void steps(int count) {
        for (int done = 0; done < count; ++done)
            step();
    }

    /// The messages alone, one to a line.
    [[nodiscard]] std::string faults() const {
        std::string text;
        for (const Fault& fault : world.faults())
            text += fault.message + "\n";
        return text;
    }

    Game game;
    World world;
    TickInput input;
};

} // namespace reprise::test_support
