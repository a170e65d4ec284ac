#pragma once

#include <reprise/ecs/entities.hpp>
#include <reprise/ecs/group.hpp>
#include <reprise/ecs/messages.hpp>
#include <reprise/ecs/resources.hpp>

namespace reprise::actor::detail {

/// Whether an injectable, a term or a bundle can change what is not its system's own.
template <class T>
struct Mutates : std::is_base_of<Entities, T> {};
template <class T>
struct Mutates<Write<T>> : std::true_type {};
template <class T>
struct Mutates<WriteResource<T>> : std::true_type {};
template <class T>
struct Mutates<Emitter<T>> : std::true_type {};
template <class T>
struct Mutates<Maybe<T>> : Mutates<T> {};
template <class... T>
struct Mutates<AllOf<T...>> : std::false_type {};
template <class... T>
struct Mutates<AnyOf<T...>> : std::false_type {};
template <class... T>
struct Mutates<NoneOf<T...>> : std::false_type {};
template <class... Terms>
struct Mutates<Group<Terms...>> : std::disjunction<Mutates<Terms>...> {};
template <auto... Members>
struct Mutates<reprise::detail::Listed<Members...>>
    : std::disjunction<Mutates<reprise::detail::MemberType<Members>>...> {};
template <reprise::detail::Bundle T>
struct Mutates<T> : Mutates<decltype(reprise_bundle(reprise::detail::Tag<T>{}))> {};

/// Compiles only if `Senses`, an injectable or a bundle, can change nothing but its own `Local` and `Random` fields.
template <class Senses>
constexpr bool expect_read_only() {
    static_assert(!Mutates<Senses>::value,
                  "a controller only reads the world, and changes its actor by sending commands: its senses may have "
                  "no Write, WriteResource, Entities or Emitter");
    return true;
}

} // namespace reprise::actor::detail
