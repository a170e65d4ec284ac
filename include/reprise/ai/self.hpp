#pragma once

#include <reprise/actor/actors.hpp>

namespace reprise::ai {

/// How a node stands after its turn.
enum class Status : std::uint8_t { success, failure, running };

namespace detail {

class Run;

/// The part of a running tree that inline code reads.
struct Turn {
    const void* access = nullptr;
    const actor::Actors* actors = nullptr;
    const Random* random = nullptr;
    Entity controller;
    Entity actor;
    Tick elapsed = 0;
    bool sends_first = false;
    Run* takes_over = nullptr; ///< Set while an action runs whose writes may displace another.
};

void before_write(Run& run);

template <class Senses>
concept HasBlackboard = requires {
    typename Senses::Blackboard;
};

template <class Senses>
struct Access {
    Senses senses;
    friend REPRISE_BUNDLE(Access, senses);
};
template <HasBlackboard Senses>
struct Access<Senses> {
    Senses senses;
    Write<typename Senses::Blackboard> blackboards;
    friend REPRISE_BUNDLE(Access, senses, blackboards);
};

} // namespace detail

/// What any leaf can do. It lasts until the leaf returns.
class Control {
public:
    explicit Control(const detail::Turn& turn) : turn_(&turn) {}

    /// The actor, read-only. In `halt` it may be dead.
    [[nodiscard]] actor::ActorView actor() const { return (*turn_->actors)[turn_->actor]; }
    /// The entity that has the `Agent`.
    [[nodiscard]] Entity controller() const { return turn_->controller; }
    /// Ticks of the actor's clock since this action started; 0 in a condition or an input.
    [[nodiscard]] Tick elapsed() const { return turn_->elapsed; }
    /// The system's own generator, which is in the world.
    [[nodiscard]] RandomGenerator& random() const { return **turn_->random; }

    /// Sends the actor a command, as `actor::Actors` does. When an action is halted because something else has taken
    /// over, what it sends goes before its successor's commands.
    bool send(const actor::Payload& command, actor::Options options = {}) const;

protected:
    [[nodiscard]] const void* access() const { return turn_->access; }
    void before_write() const {
        if (turn_->takes_over != nullptr) [[unlikely]]
            detail::before_write(*turn_->takes_over);
    }

private:
    const detail::Turn* turn_;
};

/// What a game's leaves take: `Control`, and `Senses` through `->`. That is a read-only bundle. With
/// `using Blackboard = B;` in it, each agent's entity also has a component `B`, which its leaves share.
template <class Senses>
class Self : public Control {
public:
    using Control::Control;
    [[nodiscard]] const Senses* operator->() const { return &all().senses; }

    /// The agent's blackboard, to read.
    [[nodiscard]] const auto& blackboard() const { return all().blackboards.read()[controller()]; }
    /// The same to change, which journals it.
    [[nodiscard]] auto& write_blackboard() const {
        before_write();
        return all().blackboards[controller()];
    }

private:
    [[nodiscard]] const auto& all() const { return *static_cast<const detail::Access<Senses>*>(access()); }
};

} // namespace reprise::ai
