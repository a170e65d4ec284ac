#pragma once

#include <reprise/actor/detail/life_cycle.hpp>
#include <reprise/behaviour/detail/method.hpp>

namespace reprise::actor {
namespace detail {

template <class C>
typename C::Senses senses_of(const C*);
NoSenses senses_of(const void*);

REPRISE_DETAIL_METHOD(Decide, decide, update);
REPRISE_DETAIL_METHOD(Possessed, possessed, on_possess, OnPossess, enter, on_enter, begin, start);
REPRISE_DETAIL_METHOD(Released, released, on_release, OnUnPossess, exit, on_exit, end);

} // namespace detail

/// The system that gives every controller of kind `C` its turn. Schedule it before the actors' system.
///
/// `C` is a component, which holds the controller's own state, with these members:
///
///     void decide(Seat seat);      // on each tick that it drives an actor that is not frozen
///     void possessed(Seat seat);   // optional: before that, when it gains or regains an actor
///     void released(Seat seat);    // optional: when it loses one, also by being destroyed or removed
///     using Senses = Read<Body>;   // optional: read-only access, which each function may take as a second parameter
///     static constexpr bool decides_while_frozen = true;   // optional
///
/// A const member leaves the component unjournalled. A throw is a fault that ends one call.
template <class C>
class Controllers {
    using Senses = decltype(detail::senses_of(static_cast<const C*>(nullptr)));
    static_assert(detail::expect_read_only<Senses>());

public:
    void run() {
        Driver driver{{}, this};
        controllers_.take_turns(driver);
    }
    void react(const Removed<C>& removed) {
        Driver driver{{}, this};
        controllers_.dismiss(removed.entity, driver);
    }
    static std::string reprise_name() {
        return reprise::detail::template_name("reprise.Controllers", type_of<C>().name);
    }

private:
    struct Driver : reprise::detail::ContextTurn {
        const Controllers* system;
        const C* controller = nullptr;

        bool open(const C& opened) {
            controller = &opened;
            return true;
        }
        static constexpr bool drives_while_frozen() {
            if constexpr (requires { C::decides_while_frozen; })
                return C::decides_while_frozen;
            else
                return false;
        }
        void lose(const Seat& seat) { call<detail::Released>(seat); }
        void gain(const Seat& seat) { call<detail::Possessed>(seat); }
        void drive(const Seat& seat) { call<detail::Decide>(seat); }

        template <class Method>
        void call(const Seat& seat) {
            if constexpr (std::is_invocable_v<Method, C&, const Seat&, const Senses&>)
                invoke<Method>(seat, system->senses_);
            else if constexpr (std::is_invocable_v<Method, C&, const Seat&>)
                invoke<Method>(seat);
            else if constexpr (Method::template named<C>() || std::is_same_v<Method, detail::Decide>)
                static_assert(std::is_void_v<Method>, "a controller has decide; it, possessed and released are public, "
                                                      "and take (Seat) or (Seat, const Senses&)");
            else if constexpr (Method::template misnamed<C, const Seat>())
                Method::template expect_absent<C, const Seat>();
            else
                Method::template expect_absent<C, const Seat, const Senses>();
        }

        template <class Method, class... More>
        void invoke(const Seat& seat, const More&... more) {
            reprise::detail::guarded(system->faults_, [&] {
                if constexpr (std::is_empty_v<C>) {
                    C stateless{};
                    Method{}(stateless, seat, more...);
                } else if constexpr (std::is_invocable_v<Method, const C&, const Seat&, const More&...>) {
                    Method{}(*controller, seat, more...);
                } else {
                    Method{}(state<C>(system->states_), seat, more...);
                }
            });
        }
    };

    detail::LifeCycle<C> controllers_;
    std::conditional_t<std::is_empty_v<C>, Read<C>, Write<C>> states_;
    Senses senses_;
    Faults faults_;

    friend REPRISE_SYSTEM(Controllers, controllers_, states_, senses_, faults_);
};

} // namespace reprise::actor
