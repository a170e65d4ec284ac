#pragma once

#include <functional>

#include <reprise/ecs/cues.hpp>
#include <reprise/ecs/deferred.hpp>
#include <reprise/ecs/faults.hpp>
#include <reprise/ecs/group.hpp>
#include <reprise/ecs/players.hpp>
#include <reprise/ecs/resources.hpp>

// In what form the jobs of a parallel loop may share each thing.
namespace reprise::detail {

template <Bundle T>
using FieldsOf = decltype(reprise_bundle(Tag<T>{}));

/// Whether any number of jobs can use a field or a term as it is. Cues and faults put themselves in order.
template <class T>
struct Shareable : std::disjunction<std::is_same<T, ReadEntities>, std::is_same<T, ReadContent>,
                                    std::is_same<T, CurrentTick>, std::is_same<T, Faults>, std::is_same<T, Players>> {};
template <class T>
struct Shareable<Read<T>> : std::true_type {};
template <class T>
struct Shareable<ReadResource<T>> : std::true_type {};
template <class T>
struct Shareable<Setup<T>> : std::true_type {};
template <class T>
struct Shareable<Immutable<T>> : std::true_type {};
template <class T>
struct Shareable<Input<T>> : std::true_type {};
template <class T>
struct Shareable<Events<T>> : std::true_type {};
template <class T>
struct Shareable<Cues<T>> : std::true_type {};
template <class T>
struct Shareable<Scratch<T>> : std::is_const<T> {};

/// The component whose values a term reads or writes, or void.
template <class T>
struct Subject {
    using Seen = void;
    using Written = void;
};
template <class T>
struct Subject<Read<T>> {
    using Seen = T;
    using Written = void;
};
template <class T>
struct Subject<Write<T>> {
    using Seen = T;
    using Written = T;
};
template <class T>
struct Subject<Maybe<T>> : Subject<T> {};

template <class... Terms>
struct Shareable<Group<Terms...>> : std::conjunction<std::is_void<typename Subject<Terms>::Written>...> {};
template <auto... Members>
struct Shareable<Listed<Members...>> : std::conjunction<Shareable<MemberType<Members>>...> {};
template <Bundle T>
struct Shareable<T> : Shareable<FieldsOf<T>> {};

/// Whether a field can read the values of component `C`.
template <class T, class C>
struct Sees : std::bool_constant<!std::is_void_v<C> && std::is_same_v<typename Subject<T>::Seen, C>> {};
template <class... Terms, class C>
struct Sees<Group<Terms...>, C> : std::disjunction<Sees<Terms, C>...> {};
template <auto... Members, class C>
struct Sees<Listed<Members...>, C> : std::disjunction<Sees<MemberType<Members>, C>...> {};
template <Bundle T, class C>
struct Sees<T, C> : Sees<FieldsOf<T>, C> {};

template <class T, class... Terms>
inline constexpr bool sees_what_is_written = Shareable<T>::value &&
                                             (Sees<T, typename Subject<Terms>::Written>::value || ...);

/// Whether a const `T` that is no field could lead to something that is written, unchecked.
template <class T>
inline constexpr bool is_loophole = std::is_pointer_v<T> || requires {
    reprise_system(Tag<T>{});
};
template <class T, std::size_t Extent>
inline constexpr bool is_loophole<std::span<T, Extent>> = !std::is_const_v<T>;
template <class T>
inline constexpr bool is_loophole<std::reference_wrapper<T>> = true;

/// The memory that a job reaches through what is shared.
template <class T>
std::span<const std::byte> reached_through(const T& shared) {
    return {reinterpret_cast<const std::byte*>(&shared), sizeof(T)};
}
template <class T, std::size_t Extent>
std::span<const std::byte> reached_through(const std::span<T, Extent>& shared) {
    return std::as_bytes(shared);
}

inline bool overlap(std::span<const std::byte> first, std::span<const std::byte> second) {
    const std::less<> before;
    return !first.empty() && before(first.data(), second.data() + second.size()) &&
           before(second.data(), first.data() + first.size());
}

/// A small value is copied, so it may come from a row that the loop writes, and can stay in a register.
template <class T>
using Kept = std::conditional_t<!InjectableField<T> && std::is_trivially_copy_constructible_v<T> && sizeof(T) <= 64,
                                const T, const T&>;

template <class T>
inline constexpr bool is_deferred = InjectableField<T> && !Shareable<T>::value;

template <class T>
using Given = std::conditional_t<is_deferred<T>, const Deferred<T>, Kept<T>>;

template <class T>
Given<T> give(const T& shared, [[maybe_unused]] Backlog& backlog) {
    if constexpr (is_deferred<T>)
        return {shared, backlog};
    else
        return shared;
}

} // namespace reprise::detail
