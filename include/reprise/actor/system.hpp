#pragma once

#include <reprise/actor/possession.hpp>
#include <reprise/fsm/detail/environment.hpp>

namespace reprise::actor {
namespace detail {

/// What only the actors' system needs, and no handler.
struct TurnAccess {
    Group<Entity, Read<fsm::Machine>, Maybe<Read<Actor>>> all;
    Possession possession;
    Emitter<Executed> executed;
    Emitter<Ignored> ignored;
};
REPRISE_BUNDLE(TurnAccess, all, possession, executed, ignored);

/// What an actor's handlers reach besides the game's own context.
struct Services {
    void inform(Entity actor, const Payload& inform) const;
    void take_turns(const fsm::detail::Environment& environment, const TurnAccess& turns) const;

    Actors actors;
    Emitter<Informed> informed;
};
REPRISE_BUNDLE(Services, actors, informed);

template <class Context>
struct HandlerAccess {
    Context game;
    Services services;
    friend REPRISE_BUNDLE(HandlerAccess, game, services);
};

template <class... A, class... B>
Messages<A..., B...> joined(Messages<A...>, Messages<B...>);

template <class Context>
auto informs_of() {
    if constexpr (requires { typename Context::Informs; })
        return typename Context::Informs{};
    else
        return Messages<>{};
}

} // namespace detail

/// What the handlers of an actor's states take: everything in `fsm::Self`, and more. `Context` is a bundle with
/// `using Commands = Messages<A, B>;`, and likewise any `Informs`, and any `Events` for `fsm::Machines::deliver`.
template <class Context>
class Self : public reprise::detail::BasicSelf<fsm::Control, detail::HandlerAccess<Context>,
                                               &detail::HandlerAccess<Context>::game> {
    using Events = decltype(fsm::detail::events_of<Context>());
    using Informs = decltype(detail::informs_of<Context>());

public:
    using Self::BasicSelf::BasicSelf;

    /// Sends the controller an inform. Those past `max_informs` on one tick are dropped, and that is a fault.
    template <class T>
    void inform(const T& what) const {
        static_assert(fsm::detail::is_listed<T>(Informs{}), "the context does not list this among its Informs");
        this->access().services.inform(this->entity(), what);
    }
    /// Sends this actor a command, as `Actors::send` does.
    bool send(const Payload& command, Options options = {}) const {
        return this->access().services.actors.send(this->entity(), command, options);
    }

    // The rest is no promise to users.
    using Access = detail::HandlerAccess<Context>;
    using Handled = decltype(detail::joined(typename Context::Commands{}, Events{}));
    static void describe(fsm::Catalogue& catalogue) {
        fsm::detail::add_messages(catalogue, "commands", typename Context::Commands{});
        fsm::detail::add_messages(catalogue, "informs", Informs{});
        fsm::detail::add_messages(catalogue, "events", Events{});
    }
    static std::string system_name() { return reprise::detail::system_name<Context>("actor::System"); }
};

/// The system that gives each actor built for `Self<Context>` its turn, unless it is frozen: its commands are offered
/// to whichever state is current by then, and then its machine acts.
template <class Context>
class System {
public:
    void run() { stage_.services.take_turns(fsm::detail::environment_of<Self<Context>>(world_, stage_), turns_); }
    static std::string reprise_name() {
        return reprise::detail::template_name("reprise.Actors", reprise::detail::bundle_name<Context>());
    }

private:
    fsm::detail::WorldAccess world_;
    detail::HandlerAccess<Context> stage_; ///< Saves identify the context's `Local` and `Random` fields by this name.
    detail::TurnAccess turns_;
    reprise::detail::Claim<fsm::Machine, Self<Context>> claim_;

    friend REPRISE_SYSTEM(System, world_, stage_, turns_, claim_);
};

} // namespace reprise::actor

REPRISE_DETAIL_COMPILED_FIELD(reprise::actor::detail::Services);
REPRISE_DETAIL_COMPILED_FIELD(reprise::actor::detail::TurnAccess);
