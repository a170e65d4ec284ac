#include <reprise/actor/brain.hpp>

#include "fsm/internal/run.hpp"

namespace reprise::actor::detail {
namespace {

/// A brain starts on the first tick that its actor is not frozen, so gaining one takes no step of its own.
struct BrainDriver : fsm::detail::Run {
    using Run::Run;

    static bool drives_while_frozen() { return false; }
    void lose(const Seat& lost) {
        take(lost);
        stop();
    }
    static void gain(const Seat&) {}
    void inform(const Seat& held, const Payload& inform) {
        take(held);
        start();
        deliver(inform);
    }
    void drive(const Seat& held) {
        take(held);
        act();
    }

    void take(const Seat& held) {
        seat = &held;
        now = held.actor().clock();
    }

    const Seat* seat = nullptr;
};

} // namespace

void run_brains(const fsm::detail::Environment& environment, const Brains& brains) {
    BrainDriver driver(environment);
    brains.take_turns(driver);
}

void dismiss_brain(const fsm::detail::Environment& environment, const Brains& brains, Entity brain) {
    BrainDriver driver(environment);
    brains.dismiss(brain, driver);
}

const Seat& seat_of_brain(const fsm::detail::Turn& turn) {
    return *static_cast<const BrainDriver&>(turn).seat;
}

} // namespace reprise::actor::detail
