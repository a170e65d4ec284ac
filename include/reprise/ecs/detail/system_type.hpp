#pragma once

#include <reprise/ecs/messages.hpp>

namespace reprise::detail {

/// A system without its C++ type. A phase that it lacks is null.
struct SystemType {
    using Phase = void (*)(void* system);

    std::string name;
    Callback<void*(Binder& binder)> make;
    void (*destroy)(void* system) = nullptr;
    Phase initialize = nullptr;
    Phase run = nullptr;
    Phase dispose = nullptr;
};

/// A `SystemType` made of constants alone. It is all that a game's file has to instantiate, which keeps compilation
/// quick.
struct SystemOutline {
    const char* name = nullptr;
    NameFunction own_name = nullptr;
    void* (*make)(Binder& binder) = nullptr;
    void (*destroy)(void* system) = nullptr;
    SystemType::Phase initialize = nullptr;
    SystemType::Phase run = nullptr;
    SystemType::Phase dispose = nullptr;
};

template <class S>
concept HasInitialize = requires(S& system) {
    system.initialize();
};
template <class S>
concept HasRun = requires(S& system) {
    system.run();
};
template <class S>
concept HasDispose = requires(S& system) {
    system.dispose();
};

// A name that both bases have is ambiguous, which finds a member whatever its signature or overloads.
struct PhaseNames {
    void initialize();
    void run();
    void dispose();
    void react();
};
template <class S>
struct Overlap : std::conditional_t<std::is_final_v<S>, Tag<S>, S>, PhaseNames {};

template <class S>
concept NamesReact = !requires {
    &Overlap<S>::react;
};
template <class S>
concept PhasesCallable = (HasInitialize<S> || requires { &Overlap<S>::initialize; }) &&
                         (HasRun<S> || requires { &Overlap<S>::run; }) &&
                         (HasDispose<S> || requires { &Overlap<S>::dispose; });

template <class S, class M>
Messages<std::remove_cvref_t<M>> parameter_of(void (S::*)(M));
template <class S, class M>
Messages<std::remove_cvref_t<M>> parameter_of(void (S::*)(M) const);
template <class M>
Messages<std::remove_cvref_t<M>> parameter_of(void (*)(M));

template <class S>
constexpr auto reactions_of() {
    if constexpr (requires { typename S::Reactions; })
        return typename S::Reactions{};
    else if constexpr (requires { parameter_of(&S::react); })
        return decltype(parameter_of(&S::react)){};
    else
        return Messages<>{};
}

// Converts to any message but the listed ones, so it reaches the fallback only if `react` takes no other.
template <class... Known>
struct OtherMessage {
    template <class M, std::enable_if_t<(!std::is_same_v<std::remove_cv_t<M>, Known> && ...), int> = 0>
    operator const M&() const; // NOLINT(google-explicit-constructor)
};
template <class S>
struct WithFallback : S {
    using S::react;
    PhaseNames react(...);
};

template <class S, class... M>
constexpr bool lists_every_reaction(Messages<M...>) {
    if constexpr (NamesReact<S>)
        return requires(WithFallback<S> & system) {
            { system.react(OtherMessage<M...>{}) } -> std::same_as<PhaseNames>;
        };
    else
        return true;
}

template <auto Field>
constexpr bool is_injectable() {
    constexpr bool injectable = InjectableField<MemberType<Field>>;
    static_assert(injectable, "this field is no injectable, so it would not roll back: keep it in a Local<T>");
    return injectable;
}

// Every injectable is made of pointers, so there is no padding to hide another field in.
template <class S, auto... Members>
constexpr bool lists_every_field(Listed<Members...>) {
    if constexpr ((is_injectable<Members>() && ...))
        return std::is_empty_v<S> || sizeof(S) == (sizeof(MemberType<Members>) + ... + 0);
    else
        return true; // The field's own error says more.
}

template <class S, class... M>
void bind_reactions([[maybe_unused]] Binder& binder, Messages<M...>) {
    (declare_subject(binder, Tag<M>{}), ...);
    (binder.reaction(
         type_of<M>(),
         [](void* system, const void* message) { static_cast<S*>(system)->react(*static_cast<const M*>(message)); }),
     ...);
}

template <class S>
SystemOutline outline_of() {
    static_assert(!HasChanges<S>, "a system and its fields are renamed on the schedule: schedule.renamed(old, new)");
    SystemOutline type{reprise_system(Tag<S>{}).name, own_name_of<S>()};
    type.make = [](Binder& binder) -> void* {
        auto* system = new S();
        binder.inject_members(*system, reprise_system(Tag<S>{}));
        bind_reactions<S>(binder, reactions_of<S>());
        return system;
    };
    type.destroy = [](void* system) { delete static_cast<S*>(system); };
    if constexpr (HasInitialize<S>)
        type.initialize = [](void* system) { static_cast<S*>(system)->initialize(); };
    if constexpr (HasRun<S>)
        type.run = [](void* system) { static_cast<S*>(system)->run(); };
    if constexpr (HasDispose<S>)
        type.dispose = [](void* system) { static_cast<S*>(system)->dispose(); };
    return type;
}

[[nodiscard]] SystemType system_type(const SystemOutline& outline);

template <class S>
SystemType system_type_of() {
    return system_type(outline_of<S>());
}

template <class S>
concept HasPhase =
    HasInitialize<S> || HasRun<S> || HasDispose<S> || !std::is_same_v<decltype(reactions_of<S>()), Messages<>>;

} // namespace reprise::detail

#define REPRISE_DETAIL_CHECKED_FIELDS(Name, ...)                                                                       \
    using ReprisesList = ::reprise::detail::Listed<REPRISE_DETAIL_LIST(REPRISE_DETAIL_MEMBER, Name, __VA_ARGS__)>;     \
    static_assert(::reprise::detail::lists_every_field<Name>(ReprisesList{}),                                          \
                  #Name " has a field that is not listed, so it would not roll back: list it, as a Local<T>");         \
    return ReprisesList {                                                                                              \
#Name, #__VA_ARGS__                                                                                            \
    }
