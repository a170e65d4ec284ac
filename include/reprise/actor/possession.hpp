#pragma once

#include <reprise/actor/actors.hpp>

namespace reprise::actor {
namespace detail {

enum class PossessionStep : std::uint8_t { attach, push, detach, swap };
REPRISE_ENUM(PossessionStep, attach, push, detach, swap);

struct PossessionRequest {
    PossessionStep step = PossessionStep::attach;
    Entity controller;
    Entity other;
    static std::string reprise_name() { return "reprise.PossessionRequest"; }
};
REPRISE_FIELDS(PossessionRequest, step, controller, other);

struct PossessionRequests {
    Vector<PossessionRequest> waiting;
    static std::string reprise_name() { return "reprise.PossessionRequests"; }
};
REPRISE_FIELDS(PossessionRequests, waiting);

} // namespace detail

class Seats;

/// The component that `Possession` gives to an entity when it first serves as a controller.
class Controller {
public:
    /// The actor on whose stack it was put; null after it was detached.
    [[nodiscard]] Entity attached() const { return attached_; }
    /// The actor that it drove on its last turn, or null.
    [[nodiscard]] Entity driving() const { return driving_; }

    static std::string reprise_name() { return "reprise.Controller"; }

private:
    friend class Possession;
    friend class Seats;

    Entity attached_;
    Entity driving_;

    friend REPRISE_FIELDS(Controller, attached_, driving_);
};

/// A system's field: assigns controllers to actors. Each actor has a stack of controllers, whose top drives it, and
/// each controller is on at most one stack. An entity may be its own controller.
///
/// Changes take effect together, in order, just before the first controller's or actor's turn of a tick, so they may
/// name entities that were only just created. A change that names a dead entity does nothing. A dead controller
/// leaves its stack at once, and a dead actor leaves its controllers idle. Giving an actor a controller that no
/// system runs is a fault, unless it is an entity without components, which leaves its actor idle.
class Possession {
public:
    /// Makes `controller` drive `actor` in place of the present driver, which is detached.
    void attach(Entity controller, Entity actor) const { request(detail::PossessionStep::attach, controller, actor); }
    /// Makes `controller` drive `actor` until it is detached; then the present driver resumes. More than
    /// `max_controllers` is a fault, and changes nothing.
    void push(Entity controller, Entity actor) const { request(detail::PossessionStep::push, controller, actor); }
    /// Takes `controller` off its stack.
    void detach(Entity controller) const { request(detail::PossessionStep::detach, controller, {}); }
    /// Puts each of two controllers where the other is.
    void swap(Entity first, Entity second) const { request(detail::PossessionStep::swap, first, second); }

    /// The controller that drives `actor`, or null.
    [[nodiscard]] Entity controller_of(Entity actor) const;
    /// The actor that `controller` drives, or null.
    [[nodiscard]] Entity actor_of(Entity controller) const;

private:
    friend class Seats;
    friend struct detail::Services;

    void request(detail::PossessionStep step, Entity controller, Entity other) const;
    /// Precondition: `controller` is attached to `actor`.
    [[nodiscard]] bool drives(Entity controller, Entity actor) const;
    /// Makes the changes that were asked for, unless that was done on this tick.
    void settle() const;
    /// The actor on whose stack `controller` is, or null.
    [[nodiscard]] Entity actor_under(Entity controller) const;
    /// The actor's stack, after removing the controllers that have died or left.
    [[nodiscard]] Vector<Entity>& tidy_stack(Entity actor) const;
    void expect_system_for(Entity controller, Entity actor) const;
    void detach_now(Entity controller) const;
    void place_now(Entity controller, Entity actor, bool replace) const;
    void swap_now(Entity first, Entity second) const;

    Entities entities_;
    Write<Actor> actors_;
    Write<Controller> controllers_;
    WriteResource<detail::PossessionRequests> requests_;
    Faults faults_;
    Scratch<detail::TickPhase> phase_;

    friend REPRISE_BUNDLE(Possession, entities_, actors_, controllers_, requests_, faults_, phase_);
};

} // namespace reprise::actor

REPRISE_DETAIL_COMPILED_TYPE(reprise::actor::Controller);
REPRISE_DETAIL_COMPILED_FIELD(reprise::actor::Possession);
