#pragma once

#include <reprise/actor/controller.hpp>
#include <reprise/actor/system.hpp>

namespace reprise::actor {
namespace detail {

struct Thought {
    const void* senses = nullptr;
    const Seat* seat = nullptr;
};

using BrainGroup = Group<Entity, Read<fsm::Machine>, AllOf<Controller>>;

void think(const void* tag, const fsm::detail::WorldAccess& world, const Seats& seats, const BrainGroup& brains,
           const void* senses);
void dismiss_brain(const void* tag, const fsm::detail::WorldAccess& world, const Seats& seats, const BrainGroup& brains,
                   Entity brain, const void* senses);

} // namespace detail

/// What the handlers of a machine that is a controller take: `fsm::Control`, its seat, and `Senses` through `->`. That
/// is a read-only bundle with `using Informs = Messages<A, B>;`, which reach the machine as messages.
template <class Senses>
class Brain : public fsm::Control {
    static_assert(detail::expect_read_only<Senses>());

public:
    using Control::Control;
    [[nodiscard]] const Senses* operator->() const { return static_cast<const Senses*>(thought().senses); }
    /// The hold on the actor. `entity()` is the controller.
    [[nodiscard]] const Seat& seat() const { return *thought().seat; }

    // The rest is no promise to users.
    using Handled = decltype(detail::informs_of<Senses>());
    static void describe(fsm::Catalogue& catalogue) { fsm::detail::add_messages(catalogue, "informs", Handled{}); }

private:
    [[nodiscard]] const detail::Thought& thought() const { return *static_cast<const detail::Thought*>(turn().access); }
};

/// The system of controllers that are a `fsm::Machine` built for `Brain<Senses>`. Such a machine starts when it gains
/// an actor, counts that actor's clock, and leaves all its states when it loses it, also by being destroyed.
template <class Senses>
class BrainControllers {
public:
    void run() { detail::think(&reprise::detail::content_tag<Brain<Senses>>, world_, seats_, all_, &senses_); }
    void react(const Removed<fsm::Machine>& removed) {
        detail::dismiss_brain(&reprise::detail::content_tag<Brain<Senses>>, world_, seats_, all_, removed.entity,
                              &senses_);
    }
    static std::string reprise_name() {
        return reprise::detail::template_name("reprise.BrainControllers",
                                              reprise_bundle(reprise::detail::Tag<Senses>{}).name);
    }

private:
    fsm::detail::WorldAccess world_;
    Seats seats_;
    detail::BrainGroup all_;
    Senses senses_;

    friend REPRISE_SYSTEM(BrainControllers, world_, seats_, all_, senses_);
};

} // namespace reprise::actor
