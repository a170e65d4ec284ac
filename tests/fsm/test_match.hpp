#pragma once

#include <functional>
#include <stdexcept>

#include <reprise/sim/game.hpp>

#include "support/scripted.hpp"

namespace reprise::test_support {

/// The value of a result that must be good.
template <class T>
T must(Result<T> result) {
    if (!result)
        throw std::runtime_error(result.error().text());
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

/// The text of a result's error, or `no error`.
template <class T>
std::string error_of(const Result<T>& result) {
    return result ? "no error" : result.error().text();
}

/// A `ScriptedWorld` with content, input that carries over, and a game for its saves.
template <class Hands, class... Systems>
struct TestMatch : ScriptedWorld<Hands, Systems...> {
    explicit TestMatch(const Content& content, int players = 1)
        : ScriptedWorld<Hands, Systems...>({.players = players, .content = content, .history = 16}) {}

    /// One tick, which `script` begins.
    void step(std::function<void(Hands&)> script = {}) {
        this->tick(std::move(script), &input);
        input.clear_events();
    }
    void steps(int count) {
        for (int done = 0; done < count; ++done)
            step();
    }

    /// The messages alone, one to a line.
    [[nodiscard]] std::string faults() const {
        std::string text;
        for (const Fault& fault : this->world.faults())
            text += fault.message + "\n";
        return text;
    }

    Game game{"test", Schedule().add<Scripted<Hands>, Systems...>()};
    TickInput input = this->world.blank_input();
};

} // namespace reprise::test_support
