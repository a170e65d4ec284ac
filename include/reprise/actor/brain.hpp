#pragma once

#include <reprise/actor/controller.hpp>
#include <reprise/actor/system.hpp>

namespace reprise::actor {
namespace detail {

using Brains = LifeCycle<fsm::Machine>;

void run_brains(const fsm::detail::Environment& environment, const Brains& brains);
void dismiss_brain(const fsm::detail::Environment& environment, const Brains& brains, Entity brain);
[[nodiscard]] const Seat& seat_of_brain(const fsm::detail::Turn& turn);

} // namespace detail

/// What the handlers of a machine that is a controller take: everything in `fsm::Self`, and its seat. `Senses` is a
/// read-only bundle with `using Informs = Messages<A, B>;`, which reach the machine as messages.
template <class Senses>
class Brain : public reprise::detail::BasicSelf<fsm::Control, const Senses> {
    static_assert(detail::expect_read_only<Senses>());

public:
    using Brain::BasicSelf::BasicSelf;
    /// The handle to the actor. `entity()` is the controller.
    [[nodiscard]] const Seat& seat() const { return detail::seat_of_brain(this->turn()); }

    // The rest is no promise to users.
    using Handled = decltype(detail::informs_of<Senses>());
    static void describe(fsm::Catalogue& catalogue) { fsm::detail::add_messages(catalogue, "informs", Handled{}); }
    static std::string system_name() { return reprise::detail::system_name<Senses>("actor::BrainControllers"); }
};

/// The system of controllers that are a `fsm::Machine` built for `Brain<Senses>`. Such a machine starts when it gains
/// an actor, counts that actor's clock, and leaves all its states when it loses it, also by being destroyed.
template <class Senses>
class BrainControllers {
public:
    void run() { detail::run_brains(environment(), brains_); }
    void react(const Removed<fsm::Machine>& removed) { detail::dismiss_brain(environment(), brains_, removed.entity); }
    static std::string reprise_name() {
        return reprise::detail::template_name("reprise.BrainControllers", reprise::detail::bundle_name<Senses>());
    }

private:
    [[nodiscard]] fsm::detail::Environment environment() const {
        return fsm::detail::environment_of<Brain<Senses>>(world_, senses_);
    }

    fsm::detail::WorldAccess world_;
    detail::Brains brains_;
    Senses senses_;
    reprise::detail::Claim<fsm::Machine, Brain<Senses>> claim_;

    friend REPRISE_SYSTEM(BrainControllers, world_, brains_, senses_, claim_);
};

} // namespace reprise::actor
