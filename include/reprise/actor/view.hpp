#pragma once

#include <reprise/actor/actor.hpp>
#include <reprise/ecs/components.hpp>
#include <reprise/ecs/entities.hpp>
#include <reprise/ecs/resources.hpp>
#include <reprise/ecs/system.hpp>

namespace reprise::actor {
namespace detail {

struct ViewAccess {
    Read<Actor> actors;
    Read<fsm::Machine> machines;
    ReadEntities entities;
    ReadContent content;
};
REPRISE_BUNDLE(ViewAccess, actors, machines, entities, content);

} // namespace detail

/// A read-only view of an actor, as its controller gets it. For an entity that is dead or is not an actor, every
/// answer is empty. Spans and pointers last until the actor is next sent a command or gives an inform.
class ActorView {
public:
    ActorView(const detail::ViewAccess& access, Entity entity) : access_(&access), entity_(entity) {}

    /// The actor, to which this also converts: `bodies[seat.actor()]`.
    [[nodiscard]] Entity entity() const { return entity_; }
    operator Entity() const { return entity_; } // NOLINT(google-explicit-constructor)

    /// See `ReadEntities`.
    [[nodiscard]] bool alive() const { return access_->entities.alive(entity_); }
    [[nodiscard]] bool frozen() const { return access_->entities.frozen(entity_); }
    [[nodiscard]] Tick clock() const { return access_->entities.clock(entity_); }

    /// See `fsm::Machine`.
    [[nodiscard]] std::string_view state() const;
    [[nodiscard]] bool in(std::string_view state) const;
    /// The types that its instructions know, among them its `commands` and `informs`.
    [[nodiscard]] const fsm::Catalogue& catalogue() const;

    /// What waits in its buffer.
    [[nodiscard]] std::span<const Command> commands() const;
    /// The informs of its last tick. Empty while it is frozen, so that each inform shows on exactly one tick.
    [[nodiscard]] std::span<const Inform> informs() const;
    /// The first `T` among those, or null.
    template <class T>
    [[nodiscard]] const T* informed() const {
        for (const Inform& inform : informs())
            if (const T* found = inform.payload.as<T>())
                return found;
        return nullptr;
    }

private:
    const detail::ViewAccess* access_;
    Entity entity_;
};

} // namespace reprise::actor
