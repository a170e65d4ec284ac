#pragma once

#include <reprise/core/changes.hpp>
#include <reprise/ecs/detail/system_type.hpp>

/// Makes a structure a system, listing all of its fields. Each must be an injectable or a bundle. A system has at
/// least one of `initialize()`, `run()`, `dispose()` and `react(const M&)`.
///
/// The macro's placement and the system's name follow the rules of `REPRISE_FIELDS`. Saves identify a system's state by
/// these names.
#define REPRISE_SYSTEM(Name, ...)                                                                                      \
    constexpr auto reprise_system(::reprise::detail::Tag<Name>) {                                                      \
        static_assert(::reprise::detail::HasPhase<Name> || ::reprise::detail::NamesReact<Name> ||                      \
                          !::reprise::detail::PhasesCallable<Name>,                                                    \
                      #Name " would do nothing: give it run(), initialize(), dispose() or react(const M&)");           \
        static_assert(::reprise::detail::PhasesCallable<Name>,                                                         \
                      #Name "'s run(), initialize() and dispose() must be public and take no arguments");              \
        static_assert(::reprise::detail::lists_every_reaction<Name>(::reprise::detail::reactions_of<Name>()),          \
                      #Name " must list what it reacts to: using Reactions = Messages<A, B>;");                        \
        REPRISE_DETAIL_CHECKED_FIELDS(Name, __VA_ARGS__);                                                              \
    }                                                                                                                  \
    static_assert(true)

/// Makes a structure of injectables usable as one field of a system, so that helpers can share their access. Its
/// name follows the rules of `REPRISE_FIELDS`, and is part of the name of a system such as `actor::System<Name>`.
#define REPRISE_BUNDLE(Name, ...)                                                                                      \
    constexpr auto reprise_bundle(::reprise::detail::Tag<Name>) {                                                      \
        static_assert(!std::is_empty_v<Name>, #Name " is a bundle, and needs a field");                                \
        REPRISE_DETAIL_CHECKED_FIELDS(Name, __VA_ARGS__);                                                              \
    }                                                                                                                  \
    static_assert(true)
