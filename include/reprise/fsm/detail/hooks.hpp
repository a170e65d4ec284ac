#pragma once

#include <reprise/behaviour/detail/method.hpp>
#include <reprise/ecs/detail/system_type.hpp>
#include <reprise/fsm/detail/batch.hpp>
#include <reprise/fsm/detail/draft.hpp>

// Turns a game's functions and state classes into hooks.
namespace reprise::fsm::detail {

/// Calls a function of the game's. One that returns nothing counts as having returned true.
template <class F, class... Arguments>
bool outcome_of(const F& function, Arguments&... arguments) {
    if constexpr (std::is_void_v<decltype(function(arguments...))>) {
        function(arguments...);
        return true;
    } else {
        return function(arguments...);
    }
}

template <class SelfType, class F, class M = void>
inline bool call_function(Turn& turn, const void* closure, void*) {
    SelfType self(turn);
    if constexpr (std::is_invocable_v<const F&, SelfType&>) {
        return outcome_of(*static_cast<const F*>(closure), self);
    } else {
        static_assert(!std::is_void_v<M>, "this function must be callable with the builder's Self, and not mutable");
        return outcome_of(*static_cast<const F*>(closure), self, *static_cast<const M*>(turn.cause->data()));
    }
}

template <class SelfType, class M = void, class F>
Method method_of(F function) {
    Method method{.call = &call_function<SelfType, F, M>,
                  .closure = new F(std::move(function)),
                  .destroy = [](void* closure) { delete static_cast<F*>(closure); }};
    if constexpr (reprise::detail::ListedStructure<F>)
        method.type = &type_of<F>;
    return method;
}

template <class SelfType, class F>
Method action_of(F function) {
    Method action = method_of<SelfType>(std::move(function));
    action.sweep = &Batch::sweep<&call_function<SelfType, F>>;
    return action;
}

template <class SelfType, class S, class Member>
inline bool call_method(Turn& turn, const void*, [[maybe_unused]] void* data) {
    SelfType self(turn);
    if constexpr (std::is_empty_v<S>) {
        S state{};
        return outcome_of(Member{}, state, self);
    } else {
        return outcome_of(Member{}, *static_cast<S*>(data), self);
    }
}

struct Update;

/// `Member` calls one member of a state class, and is callable only if there is one.
template <class SelfType, class S, class Member>
constexpr Method member_method() {
    if constexpr (std::is_invocable_v<Member, S&, SelfType&>) {
        Method method{&call_method<SelfType, S, Member>};
        method.writes = !std::is_empty_v<S> && !std::is_invocable_v<Member, const S&, SelfType&>;
        if constexpr (std::is_empty_v<S> && std::is_same_v<Member, Update>)
            method.sweep = &Batch::sweep<&call_method<SelfType, S, Member>>;
        return method;
    } else {
        static_assert(!Member::template named<S>(),
                      "enter, exit, update, suspend and resume are public, and take the builder's Self");
        Member::template expect_absent<S, SelfType>();
        return {};
    }
}

REPRISE_DETAIL_METHOD(Enter, enter, on_entry, begin, start);
REPRISE_DETAIL_METHOD(Exit, exit, on_leave, end, halt);
REPRISE_DETAIL_METHOD(Update, update, tick, on_tick, act);
REPRISE_DETAIL_METHOD(Suspend, suspend, on_suspended, on_pause);
REPRISE_DETAIL_METHOD(Resume, resume, on_resumed);

template <class T, class... Arguments>
inline constexpr bool has_misnamed_handler = reprise::detail::any_true(
    REPRISE_DETAIL_LIST(REPRISE_DETAIL_CALLS, , On, on_message, onMessage, OnMessage, on_event, on_command, react));
template <class T>
inline constexpr bool has_misnamed_timeout =
    reprise::detail::any_true(REPRISE_DETAIL_LIST(REPRISE_DETAIL_HAS, , on_timeout, onTimeout, OnTimeout));

/// As what `REPRISE_DETAIL_METHOD` defines. `expect_state_class` finds the mistakes in an `on`.
template <class M>
struct On {
    template <class S>
    static constexpr bool named() {
        return false;
    }
    template <class S, class SelfType>
    static constexpr void expect_absent() {}
    template <class S, class SelfType>
    auto operator()(S& state, SelfType& self) const -> decltype(state.on(self, std::declval<const M&>())) {
        return state.on(self, *static_cast<const M*>(self.cause().data()));
    }
};

// These find mistakes in an overloaded `on`, whose address cannot be taken. In `OverlapOn` the name is ambiguous
// exactly if `S` has it. In `FallbackOn`, a message that the context does not list must reach only the fallback.
struct NamesOn {
    void on();
};
template <class S>
struct OverlapOn : S, NamesOn {};
template <class S>
struct FallbackOn : S {
    using S::on;
    NamesOn on(...);
};

/// False if `S` has an `on` that could never be called.
template <class SelfType, class S, class... M>
constexpr bool handles_only() {
    using Other = reprise::detail::OtherMessage<Payload, M...>;
    if constexpr (requires { &OverlapOn<S>::on; })
        return true;
    else
        return (std::is_invocable_v<On<M>, S&, SelfType&> || ...) && requires(FallbackOn<S> & state, SelfType & self) {
            { state.on(self, Other{}) } -> std::same_as<NamesOn>;
        };
}

// A function, since Clang would follow an assertion that fails within the class with a second error.
template <class SelfType, class S, class... M>
void expect_state_class(Messages<M...>) {
    static_assert((reprise::detail::expect_plain_data<S>(), true));
    static_assert(handles_only<SelfType, S, Timeout, M...>(),
                  "each on(Self, const M&) must take the builder's Self and a message that its context lists");
    if constexpr (requires { &OverlapOn<S>::on; })
        static_assert(!(has_misnamed_handler<S, SelfType, const M> || ...),
                      "a hook is misnamed, and would never be called: a message's handler must be named on");
    static_assert(!has_misnamed_timeout<S> || std::is_invocable_v<On<Timeout>, S&, SelfType&>,
                  "a hook is misnamed, and would never be called: write on(Self, const fsm::Timeout&)");
}

template <class SelfType, class S, class Handled = typename SelfType::Handled>
struct ClassOf;

template <class SelfType, class S, class... M>
struct ClassOf<SelfType, S, Messages<M...>> {
    static constexpr std::array<StateClass::On, sizeof...(M) + 1> handlers{
        {{&type_of<Timeout>, member_method<SelfType, S, On<Timeout>>()},
         {&type_of<M>, member_method<SelfType, S, On<M>>()}...}};
    static constexpr StateClass members{&type_of<S>,
                                        member_method<SelfType, S, Enter>(),
                                        member_method<SelfType, S, Exit>(),
                                        member_method<SelfType, S, Update>(),
                                        member_method<SelfType, S, Suspend>(),
                                        member_method<SelfType, S, Resume>(),
                                        handlers};
};

template <class SelfType, class S>
const StateClass& class_of() {
    expect_state_class<SelfType, S>(typename SelfType::Handled{});
    return ClassOf<SelfType, S>::members;
}

template <class SelfType, class... M>
void set_self(Draft& draft, Messages<M...>) {
    draft.set_self(&reprise::detail::content_tag<SelfType>, {&type_of<M>...});
    draft.system = &SelfType::system_name;
    SelfType::describe(draft.catalogue);
}

} // namespace reprise::fsm::detail
