#include <reprise/actor/seat.hpp>

#include "actor/inside.hpp"

namespace reprise::actor {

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
    detail::Inside::settle(possession_);
    const Write<Controller>& controllers = detail::Inside::controllers(possession_);
    const Controller* link = controllers.read().find(controller);
    if (link == nullptr)
        return {};
    const Entity before = link->driving();
    const Entity now = detail::Inside::drives(possession_, controller, link->attached()) ? link->attached() : Entity{};
    if (now && now == before) [[likely]]
        return {std::nullopt, false, Seat(*this, controller, now, false)};
    Turn turn;
    if (now != before) {
        detail::Inside::driving(controllers[controller]) = now;
        turn.possessed = static_cast<bool>(now);
        if (before)
            turn.released = Seat(*this, controller, before, true);
    }
    if (now)
        turn.seat = Seat(*this, controller, now, false);
    return turn;
}

std::optional<Seat> Seats::dismiss(Entity controller) const {
    const Write<Controller>& controllers = detail::Inside::controllers(possession_);
    const Controller* link = controllers.read().find(controller);
    if (link == nullptr || !link->driving())
        return std::nullopt;
    return Seat(*this, controller, std::exchange(detail::Inside::driving(controllers[controller]), {}), true);
}

std::optional<Seat> Seats::driver_of(Entity actor) const {
    detail::Inside::settle(possession_);
    const Entity controller = possession_.controller_of(actor);
    return controller ? std::optional(Seat(*this, controller, actor, false)) : std::nullopt;
}

} // namespace reprise::actor
