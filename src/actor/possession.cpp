#include "actor/inside.hpp"

namespace reprise::actor {
namespace detail {
namespace {

/// A stack may still list controllers that have died. They count for nothing, and go when it next changes.
struct Stacks {
    const Entities& entities;
    const Write<Actor>& actors;
    const Write<Controller>& controllers;
    const Faults& faults;

    [[nodiscard]] Entity actor_under(Entity controller) const {
        const Controller* link = controllers.read().find(controller);
        return link != nullptr && actors.has(link->attached()) ? link->attached() : Entity{};
    }

    [[nodiscard]] Vector<Entity>& tidy_stack(Entity actor) const {
        Vector<Entity>& stack = Inside::stack(actors[actor]);
        stack.erase_if([&](Entity controller) { return actor_under(controller) != actor; });
        return stack;
    }

    void detach(Entity controller) const {
        const Entity actor = actor_under(controller);
        Inside::attached(controllers[controller]) = {};
        if (actor)
            static_cast<void>(tidy_stack(actor));
    }

    void place(Entity controller, Entity actor, bool replace) const {
        if (!actors.has(actor)) {
            if (entities.alive(actor))
                faults.report(format("cannot possess entity {}: it has no Actor", to_string(actor)));
            return;
        }
        Vector<Entity>& stack = tidy_stack(actor);
        if (replace && !stack.empty())
            detach(std::as_const(stack).back());
        if (stack.size() >= max_controllers && actor_under(controller) != actor)
            return faults.report(
                format("cannot possess entity {}: it has {} controllers already", to_string(actor), max_controllers));
        detach(controller);
        stack.push_back(controller);
        Inside::attached(controllers[controller]) = actor;
    }

    void swap(Entity first, Entity second) const {
        const std::array<Entity, 2> owners{actor_under(first), actor_under(second)};
        for (std::size_t index = 0; index < (owners[0] == owners[1] ? 1U : 2U); ++index)
            if (owners[index])
                for (Entity& each : tidy_stack(owners[index]))
                    each = each == first ? second : each == second ? first : each;
        Inside::attached(controllers[first]) = owners[1];
        Inside::attached(controllers[second]) = owners[0];
    }

    void apply(const PossessionRequest& request) const {
        if (!controllers.has(request.controller))
            return;
        if (request.step == PossessionStep::detach)
            detach(request.controller);
        else if (request.step != PossessionStep::swap)
            place(request.controller, request.other, request.step == PossessionStep::attach);
        else if (controllers.has(request.other))
            swap(request.controller, request.other);
    }
};

void make_controller(const Entities& entities, const Read<Controller>& controllers, Entity entity) {
    if (entities.alive(entity) && !controllers.has(entity) && !entities.disabled<Controller>(entity))
        entities.add<Controller>(entity);
}

} // namespace

bool Inside::drives(const Possession& possession, Entity controller, Entity actor) {
    const Actor* found = possession.actors_.read().find(actor);
    if (found == nullptr || stack(*found).empty() || stack(*found).back() != controller)
        return possession.controller_of(actor) == controller;
    return possession.entities_.alive(actor) && (controller == actor || possession.entities_.alive(controller));
}

void Inside::settle(const Possession& possession) {
    if (std::exchange(possession.phase_->possessions_settled, true) || possession.requests_.read().waiting.empty())
        return;
    const Stacks stacks{possession.entities_, possession.actors_, possession.controllers_, possession.faults_};
    for (const PossessionRequest& request : possession.requests_.read().waiting)
        stacks.apply(request);
    possession.requests_->waiting.clear();
}

} // namespace detail

void Possession::attach(Entity controller, Entity actor) const {
    detail::make_controller(entities_, controllers_, controller);
    requests_->waiting.push_back({detail::PossessionStep::attach, controller, actor});
}

void Possession::push(Entity controller, Entity actor) const {
    detail::make_controller(entities_, controllers_, controller);
    requests_->waiting.push_back({detail::PossessionStep::push, controller, actor});
}

void Possession::detach(Entity controller) const {
    requests_->waiting.push_back({detail::PossessionStep::detach, controller});
}

void Possession::swap(Entity first, Entity second) const {
    detail::make_controller(entities_, controllers_, first);
    detail::make_controller(entities_, controllers_, second);
    requests_->waiting.push_back({detail::PossessionStep::swap, first, second});
}

Entity Possession::controller_of(Entity actor) const {
    const Actor* found = actors_.read().find(actor);
    if (found == nullptr || !entities_.alive(actor))
        return {};
    const Vector<Entity>& stack = detail::Inside::stack(*found);
    for (std::size_t index = stack.size(); index-- != 0;) {
        const Controller* link = controllers_.read().find(stack[index]);
        if (link != nullptr && link->attached() == actor && entities_.alive(stack[index]))
            return stack[index];
    }
    return {};
}

Entity Possession::actor_of(Entity controller) const {
    const Controller* link = controllers_.read().find(controller);
    return link != nullptr && detail::Inside::drives(*this, controller, link->attached()) ? link->attached() : Entity{};
}

} // namespace reprise::actor
