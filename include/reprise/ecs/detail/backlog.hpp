#pragma once

#include <cstddef>
#include <new>
#include <utility>

#include <reprise/core/diagnostics.hpp>

namespace reprise::detail {

class WorldCore;

/// Actions that one thread defers, so that they can run in a fixed order. They wait in the running world's heap, so
/// each must be applied within its tick.
class Backlog {
public:
    Backlog() = default;
    Backlog(Backlog&& other) noexcept
        : first_(std::exchange(other.first_, nullptr)), last_(std::exchange(other.last_, nullptr)) {}
    /// Actions are left only when the world has stopped.
    ~Backlog() {
        if (first_ != nullptr)
            discard();
    }

    template <class Action>
    void push(Action action) {
        static_assert(alignof(Action) <= 16, "a deferred value may be aligned to at most 16 bytes");
        ::new (reserve(sizeof(Action))) Action(std::move(action));
        commit(sizeof(Action), [](void* at, bool runs) {
            Action taken(std::move(*static_cast<Action*>(at)));
            static_cast<Action*>(at)->~Action();
            if (runs)
                taken();
        });
    }

    /// Runs the actions in order. If one throws, that is a fault, and the rest still run.
    void apply(WorldCore& world) { apply(world, 0); }

private:
    struct Entry;
    struct Block;

    [[nodiscard]] void* reserve(std::size_t bytes);
    void commit(std::size_t bytes, void (*take)(void* action, bool runs));
    /// Removes the oldest action and returns it; null if there is none.
    [[nodiscard]] Entry* next();
    void discard();
    /// False if actions were nested too deep, and dropped.
    bool apply(WorldCore& world, int depth);

    Block* first_ = nullptr;
    Block* last_ = nullptr;
};

} // namespace reprise::detail
