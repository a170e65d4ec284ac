#include <reprise/actor/seat.hpp>

#include <algorithm>

#include "core/internal/format.hpp"
#include "ecs/internal/world_reader.hpp"

namespace reprise::actor {
namespace {

detail::TickPhase& phase_of(reprise::detail::Binder& binder) {
    Scratch<detail::TickPhase> phase;
    binder.inject(phase);
    return *phase;
}

} // namespace

void detail::SeatsNote::bind(reprise::detail::Binder& binder) {
    ++phase_of(binder).seats_fields;
}

void detail::note_controller_kind(reprise::detail::Binder& binder, const Type& kind) {
    phase_of(binder).controller_kinds.push_back(&binder.read_component(kind));
}

void Possession::expect_system_for(Entity controller, Entity actor) const {
    const auto& kinds = phase_->controller_kinds;
    const auto is_of = [&](const reprise::detail::Component* kind) { return kind->find(controller).column != nullptr; };
    if (phase_->seats_fields > kinds.size() || std::any_of(kinds.begin(), kinds.end(), is_of))
        return;
    const reprise::detail::WorldReader world(entities_);
    std::string names;
    for (const reprise::detail::NamedValue& value : world.values_of(controller)) {
        // A kind that is disabled is so on purpose, and a machine or a tree without its system has had its own fault.
        const reprise::detail::Component* component = world.component(*value.type);
        if (std::find(kinds.begin(), kinds.end(), component) != kinds.end() || !component->unrun.empty())
            return;
        if (value.type != &type_of<Controller>())
            names += (names.empty() ? "" : ", ") + value.type->name;
    }
    if (!names.empty())
        faults_.report(reprise::detail::format(
            "nothing will run entity {} ({}) as the controller of entity {}: add the system for its kind, such as "
            "actor::Controllers<KIND> or actor::PlayerControllers, to the schedule",
            to_string(controller), names, to_string(actor)));
}

// A stack may still list controllers that have died, since nothing reacts to their death. They are skipped when it is
// read, and removed when it next changes.

Entity Possession::actor_under(Entity controller) const {
    const Controller* link = controllers_.read().find(controller);
    return link != nullptr && actors_.has(link->attached()) ? link->attached() : Entity{};
}

Vector<Entity>& Possession::tidy_stack(Entity actor) const {
    Vector<Entity>& stack = actors_[actor].controllers_;
    stack.erase_if([&](Entity controller) { return actor_under(controller) != actor; });
    return stack;
}

void Possession::detach_now(Entity controller) const {
    const Entity actor = actor_under(controller);
    controllers_[controller].attached_ = {};
    if (actor)
        static_cast<void>(tidy_stack(actor));
}

void Possession::place_now(Entity controller, Entity actor, bool replace) const {
    if (!actors_.has(actor)) {
        if (entities_.alive(actor))
            faults_.report(reprise::detail::format("cannot possess entity {}: it has no Actor", to_string(actor)));
        return;
    }
    Vector<Entity>& stack = tidy_stack(actor);
    if (replace && !stack.empty())
        detach_now(std::as_const(stack).back());
    if (stack.size() >= max_controllers && actor_under(controller) != actor)
        return faults_.report(reprise::detail::format("cannot possess entity {}: it has {} controllers already",
                                                      to_string(actor), max_controllers));
    detach_now(controller);
    stack.push_back(controller);
    controllers_[controller].attached_ = actor;
    expect_system_for(controller, actor);
}

void Possession::swap_now(Entity first, Entity second) const {
    const std::array<Entity, 2> owners{actor_under(first), actor_under(second)};
    for (std::size_t index = 0; index < (owners[0] == owners[1] ? 1U : 2U); ++index)
        if (owners[index])
            for (Entity& each : tidy_stack(owners[index]))
                each = each == first ? second : each == second ? first : each;
    controllers_[first].attached_ = owners[1];
    controllers_[second].attached_ = owners[0];
    if (owners[1] && !owners[0])
        expect_system_for(first, owners[1]);
    if (owners[0] && !owners[1])
        expect_system_for(second, owners[0]);
}

bool Possession::drives(Entity controller, Entity actor) const {
    const Actor* found = actors_.read().find(actor);
    if (found == nullptr || found->controllers_.empty() || found->controllers_.back() != controller)
        return controller_of(actor) == controller; // Those above it may have died.
    return entities_.alive(actor) && (controller == actor || entities_.alive(controller));
}

void Possession::settle() const {
    if (std::exchange(phase_->possessions_settled, true) || requests_.read().waiting.empty())
        return;
    for (const auto& [step, controller, other] : requests_.read().waiting) {
        if (!controllers_.has(controller))
            continue;
        if (step == detail::PossessionStep::detach)
            detach_now(controller);
        else if (step != detail::PossessionStep::swap)
            place_now(controller, other, step == detail::PossessionStep::attach);
        else if (controllers_.has(other))
            swap_now(controller, other);
    }
    requests_->waiting.clear();
}

void Possession::request(detail::PossessionStep step, Entity controller, Entity other) const {
    const auto make_controller = [&](Entity entity) {
        if (entities_.alive(entity) && !controllers_.has(entity) && !entities_.disabled<Controller>(entity))
            entities_.add<Controller>(entity);
    };
    if (step != detail::PossessionStep::detach)
        make_controller(controller);
    if (step == detail::PossessionStep::swap)
        make_controller(other);
    requests_->waiting.push_back({step, controller, other});
}

Entity Possession::controller_of(Entity actor) const {
    const Actor* found = actors_.read().find(actor);
    if (found == nullptr || !entities_.alive(actor))
        return {};
    const Vector<Entity>& stack = found->controllers_;
    for (std::size_t index = stack.size(); index-- != 0;) {
        const Controller* link = controllers_.read().find(stack[index]);
        if (link != nullptr && link->attached() == actor && entities_.alive(stack[index]))
            return stack[index];
    }
    return {};
}

Entity Possession::actor_of(Entity controller) const {
    const Controller* link = controllers_.read().find(controller);
    return link != nullptr && drives(controller, link->attached()) ? link->attached() : Entity{};
}

bool Seat::send(const Payload& command, Options options) const {
    if (released_) {
        options.interrupt = Interrupt::jump;
        options.replace = false;
    }
    return seats_->actors_.send(actor_, command, options);
}

void Seat::flush() const {
    if (!released_)
        seats_->actors_.flush(actor_);
}

void Seat::leave() const {
    if (!released_)
        seats_->possession_.detach(controller_);
}

Seats::Turn Seats::take_turn(Entity controller) const {
    possession_.settle();
    const Controller* link = possession_.controllers_.read().find(controller);
    return link != nullptr ? take_turn(controller, *link) : Turn();
}

// A controller learns of a change by comparing the actor that it drove on its last turn with the one that it drives
// now. So no change of possession has to call into a controller, and an actor that is lost and regained between turns
// counts as kept.
Seats::Turn Seats::take_turn(Entity controller, const Controller& link) const {
    possession_.settle();
    const Entity before = link.driving();
    const Entity now = possession_.drives(controller, link.attached()) ? link.attached() : Entity{};
    if (now == before) [[likely]]
        return {std::nullopt, false, seat_on(controller, now, false)};
    possession_.controllers_[controller].driving_ = now;
    return {seat_on(controller, before, true), static_cast<bool>(now), seat_on(controller, now, false)};
}

std::optional<Seat> Seats::dismiss(Entity controller) const {
    const Controller* link = possession_.controllers_.read().find(controller);
    if (link == nullptr || !link->driving())
        return std::nullopt;
    return seat_on(controller, std::exchange(possession_.controllers_[controller].driving_, {}), true);
}

std::optional<Seat> Seats::driver_of(Entity actor) const {
    possession_.settle();
    return seat_on(possession_.controller_of(actor), actor, false);
}

} // namespace reprise::actor
