#pragma once

#include <reprise/ecs/detail/system_type.hpp>
#include <reprise/fsm/detail/draft.hpp>
#include <reprise/fsm/detail/neighbours.hpp>

// Turns a game's functions and state classes into hooks.
namespace reprise::fsm::detail {

/// Whatever returns nothing has succeeded.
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
Hook hook_of(F function) {
    return {&call_function<SelfType, F, M>, std::make_shared<const F>(std::move(function))};
}

template <class SelfType, class F>
Hook action_of(F function) {
    Hook hook = hook_of<SelfType>(std::move(function));
    hook.sweep = &Neighbours::sweep<&call_function<SelfType, F>>;
    return hook;
}

template <class SelfType, class S, class Method>
inline bool call_method(Turn& turn, const void*, [[maybe_unused]] void* data) {
    SelfType self(turn);
    if constexpr (std::is_empty_v<S>) {
        S state{};
        return outcome_of(Method{}, state, self);
    } else {
        return outcome_of(Method{}, *static_cast<S*>(data), self);
    }
}

struct Update;

/// `Method` calls one member of a state class, and is callable only if there is one.
template <class SelfType, class S, class Method>
Hook method_hook() {
    if constexpr (std::is_invocable_v<Method, S&, SelfType&>) {
        Hook hook{&call_method<SelfType, S, Method>};
        hook.writes = !std::is_empty_v<S> && !std::is_invocable_v<Method, const S&, SelfType&>;
        if constexpr (std::is_empty_v<S> && std::is_same_v<Method, Update>)
            hook.sweep = &Neighbours::sweep<&call_method<SelfType, S, Method>>;
        return hook;
    } else {
        static_assert(!Method::template named<S>, "enter, exit, update, suspend and resume take the builder's Self");
        return {};
    }
}

#define REPRISE_DETAIL_METHOD(Name, method)                                                                            \
    struct Name {                                                                                                      \
        template <class S>                                                                                             \
        static constexpr bool named = requires {                                                                       \
            &S::method;                                                                                                \
        };                                                                                                             \
        template <class S, class SelfType>                                                                             \
        auto operator()(S& state, SelfType& self) const -> decltype(state.method(self)) {                              \
            return state.method(self);                                                                                 \
        }                                                                                                              \
    }
REPRISE_DETAIL_METHOD(Enter, enter);
REPRISE_DETAIL_METHOD(Exit, exit);
REPRISE_DETAIL_METHOD(Update, update);
REPRISE_DETAIL_METHOD(Suspend, suspend);
REPRISE_DETAIL_METHOD(Resume, resume);
#undef REPRISE_DETAIL_METHOD

template <class M>
struct On {
    template <class S>
    static constexpr bool named = false;
    template <class S, class SelfType>
    auto operator()(S& state, SelfType& self) const -> decltype(state.on(self, std::declval<const M&>())) {
        return state.on(self, *static_cast<const M*>(self.cause().data()));
    }
};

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

template <class SelfType, class S, class... M>
Behaviour behaviour_of(const S& data, Messages<M...>) {
    expect_plain_data<S>();
    static_assert(handles_only<SelfType, S, Timeout, M...>(),
                  "each on(Self, const M&) must take the builder's Self and a message that its context lists");
    return {&type_of<S>(),
            prototype_of(type_of<S>(), &data),
            method_hook<SelfType, S, Enter>(),
            method_hook<SelfType, S, Exit>(),
            method_hook<SelfType, S, Update>(),
            method_hook<SelfType, S, Suspend>(),
            method_hook<SelfType, S, Resume>(),
            {{type_of<Timeout>().id, method_hook<SelfType, S, On<Timeout>>()},
             {type_of<M>().id, method_hook<SelfType, S, On<M>>()}...}};
}

template <class... M>
std::vector<std::uint64_t> ids_of(Messages<M...>) {
    return {type_of<M>().id...};
}

} // namespace reprise::fsm::detail
