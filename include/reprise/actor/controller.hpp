#pragma once

#include <reprise/actor/detail/read_only.hpp>
#include <reprise/actor/seat.hpp>

namespace reprise::actor {
namespace detail {

template <class C>
struct SensesOf {
    using type = CurrentTick; // Some field there must be.
};
template <class C>
requires requires {
    typename C::Senses;
}
struct SensesOf<C> {
    using type = typename C::Senses;
};

#define REPRISE_DETAIL_METHOD(Name, method)                                                                            \
    struct Name {                                                                                                      \
        template <class C>                                                                                             \
        static constexpr bool named = requires {                                                                       \
            &C::method;                                                                                                \
        };                                                                                                             \
        template <class C, class... Arguments>                                                                         \
        auto operator()(C& controller, const Arguments&... arguments) const                                            \
            -> decltype(controller.method(arguments...)) {                                                             \
            return controller.method(arguments...);                                                                    \
        }                                                                                                              \
    }
REPRISE_DETAIL_METHOD(Decide, decide);
REPRISE_DETAIL_METHOD(Possessed, possessed);
REPRISE_DETAIL_METHOD(Released, released);
#undef REPRISE_DETAIL_METHOD

} // namespace detail

/// The system that gives every controller of kind `C` its turn. Schedule it before the actors' system.
///
/// `C` is a component, which holds the controller's own state, with these members:
///
///     void decide(Seat seat);      // on each tick that it drives an actor that is not frozen
///     void possessed(Seat seat);   // optional: before that, when it gains or regains an actor
///     void released(Seat seat);    // optional: when it loses one, also by being destroyed or removed
///     using Senses = Read<Body>;   // optional: read-only access, which each may take as a second parameter
///     static constexpr bool decides_while_frozen = true;   // optional
///
/// A const member leaves the component unjournalled. A throw is a fault that ends one call.
template <class C>
class Controllers {
    using Senses = typename detail::SensesOf<C>::type;
    static_assert(detail::expect_read_only<Senses>());

public:
    void run() {
        for (const auto [entity, controller] : all_) {
            const Seats::Turn turn = seats_.take_turn(entity);
            if (turn.released)
                call<detail::Released>(controller, *turn.released);
            if (turn.possessed)
                call<detail::Possessed>(controller, *turn.seat);
            if (turn.seat && (decides_while_frozen() || !turn.seat->actor().frozen()))
                call<detail::Decide>(controller, *turn.seat);
        }
    }
    void react(const Removed<C>& removed) {
        const Read<C>& controllers = states_;
        if (const C* controller = controllers.find(removed.entity))
            if (const std::optional<Seat> seat = seats_.dismiss(removed.entity))
                call<detail::Released>(*controller, *seat);
    }
    static std::string reprise_name() {
        return reprise::detail::template_name("reprise.Controllers", type_of<C>().name);
    }

private:
    static constexpr bool decides_while_frozen() {
        if constexpr (requires { C::decides_while_frozen; })
            return C::decides_while_frozen;
        else
            return false;
    }

    template <class Method>
    void call(const C& controller, const Seat& seat) {
        if constexpr (std::is_invocable_v<Method, C&, Seat, Senses>)
            invoke<Method>(controller, seat, senses_);
        else if constexpr (std::is_invocable_v<Method, C&, Seat>)
            invoke<Method>(controller, seat);
        else
            static_assert(!Method::template named<C> && !std::is_same_v<Method, detail::Decide>,
                          "a controller has decide; it, possessed and released take (Seat) or (Seat, const Senses&)");
    }

    template <class Method, class... More>
    void invoke([[maybe_unused]] C const& controller, const Seat& seat, const More&... more) {
        reprise::detail::catch_as_fault(faults_, [&] {
            if constexpr (std::is_empty_v<C>) {
                C stateless{};
                Method{}(stateless, seat, more...);
            } else if constexpr (std::is_invocable_v<Method, const C&, Seat, More...>) {
                Method{}(controller, seat, more...);
            } else {
                Method{}(states_[seat.controller()], seat, more...);
            }
        });
    }

    Seats seats_;
    Group<Entity, Read<C>, AllOf<Controller>> all_;
    std::conditional_t<std::is_empty_v<C>, Read<C>, Write<C>> states_;
    Senses senses_;
    Faults faults_;

    friend REPRISE_SYSTEM(Controllers, seats_, all_, states_, senses_, faults_);
};

} // namespace reprise::actor
