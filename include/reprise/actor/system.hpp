#pragma once

#include <reprise/actor/possession.hpp>
#include <reprise/fsm/detail/host.hpp>

namespace reprise::actor {
namespace detail {

/// What an actor's handlers reach besides the game's own context.
struct Services {
    Actors actors;
    Emitter<Informed> informed;
};
REPRISE_BUNDLE(Services, actors, informed);

template <class Context>
struct Stage {
    Context game;
    Services services;
    friend REPRISE_BUNDLE(Stage, game, services);
};

struct Troupe {
    Group<Entity, Read<fsm::Machine>, Maybe<Read<Actor>>> all;
    Possession possession;
    Emitter<Executed> executed;
    Emitter<Ignored> ignored;
};
REPRISE_BUNDLE(Troupe, all, possession, executed, ignored);

template <class Context>
auto informs_of() {
    if constexpr (requires { typename Context::Informs; })
        return typename Context::Informs{};
    else
        return Messages<>{};
}

void inform(const Services& services, Entity actor, const Payload& inform);
void take_turns(const fsm::detail::Host& host, const Services& services, const Troupe& troupe);

} // namespace detail

/// What the handlers of an actor's states take: `fsm::Control`, and the game's `Context` through `->`. That is a bundle
/// with `using Commands = Messages<A, B>;`, and likewise any `Informs`, and any `Events` for `fsm::Machines::deliver`.
template <class Context>
class Self : public fsm::Control {
    using Events = decltype(fsm::detail::events_of<Context>());
    using Informs = decltype(detail::informs_of<Context>());

public:
    using Control::Control;
    [[nodiscard]] Context* operator->() const { return &stage().game; }
    /// See `fsm::Self`.
    template <class T>
    [[nodiscard]] T& get() const {
        return fsm::detail::own<T>(turn(), stage().game);
    }

    /// Tells the controller. More than `max_informs` on one tick are dropped, and that is a fault.
    template <class T>
    void inform(const T& what) const {
        static_assert(fsm::detail::is_listed<T>(Informs{}), "the context does not list this among its Informs");
        detail::inform(stage().services, entity(), what);
    }
    /// Sends this actor a command, as `Actors::send` does.
    bool send(const Payload& command, Options options = {}) const {
        return stage().services.actors.send(entity(), command, options);
    }

    // The rest is no promise to users.
    using Access = detail::Stage<Context>;
    using Handled = typename fsm::detail::Joined<typename Context::Commands, Events>::type;
    static void describe(fsm::Catalogue& catalogue) {
        fsm::detail::add_messages(catalogue, "commands", typename Context::Commands{});
        fsm::detail::add_messages(catalogue, "informs", Informs{});
        fsm::detail::add_messages(catalogue, "events", Events{});
    }

private:
    [[nodiscard]] Access& stage() const { return *static_cast<Access*>(turn().access); }
};

/// The system that gives each actor built for `Self<Context>` its turn, unless it is frozen: its commands are offered
/// to whichever state is current by then, and then its machine acts.
template <class Context>
class System {
public:
    void run() { detail::take_turns(fsm::detail::host_of<Self<Context>>(world_, stage_), stage_.services, troupe_); }
    static std::string reprise_name() {
        return reprise::detail::template_name("reprise.Actors", reprise_bundle(reprise::detail::Tag<Context>{}).name);
    }

private:
    fsm::detail::WorldAccess world_;
    detail::Stage<Context> stage_;
    detail::Troupe troupe_;

    friend REPRISE_SYSTEM(System, world_, stage_, troupe_);
};

} // namespace reprise::actor

REPRISE_DETAIL_COMPILED_FIELD(reprise::actor::detail::Services);
REPRISE_DETAIL_COMPILED_FIELD(reprise::actor::detail::Troupe);
