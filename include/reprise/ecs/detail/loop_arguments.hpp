#pragma once

#include <functional>

#include <reprise/ecs/deferred.hpp>
#include <reprise/ecs/group.hpp>

// The form in which the jobs of a parallel loop get each shared argument.
namespace reprise::detail {

/// Whether a loop's body gets a field as a `Deferred`. It can use the others as they are, since they only read; cues
/// and faults put themselves in order.
template <class T>
inline constexpr bool is_deferred = Binder::effect_of<T>() != FieldEffect::reads;

/// Whether a field or a term can read the values of component `C`.
template <class T, class C>
inline constexpr bool sees = std::is_convertible_v<const T*, const Read<C>*>;
template <class T, class C>
inline constexpr bool sees<Maybe<T>, C> = sees<T, C>;
template <class... Terms, class C>
inline constexpr bool sees<Group<Terms...>, C> = (sees<Terms, C> || ...);
template <auto... Members, class C>
inline constexpr bool sees<Listed<Members...>, C> = (sees<MemberType<Members>, C> || ...);
template <Bundle T, class C>
inline constexpr bool sees<T, C> = sees<decltype(reprise_bundle(Tag<T>{})), C>;

/// Whether the body could read, through the shared `T`, the component that a term of the loop writes.
template <class T, class LoopTerm>
constexpr bool sees_what_is_written() {
    if constexpr (InjectableField<T> && !is_deferred<T> && Term<LoopTerm>::writes)
        return sees<T, typename Term<LoopTerm>::Element>;
    else
        return false;
}
template <class T, class... Terms>
inline constexpr bool sees_any_written = (sees_what_is_written<T, Terms>() || ...);

/// Whether a const `T` that is not a field could let the body reach something that is written, where no check can see
/// it.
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
using Given = std::conditional_t<is_deferred<T>, const Deferred<T>, Kept<T>>;

template <class T>
Given<T> give(const T& shared, [[maybe_unused]] Backlog& backlog) {
    if constexpr (is_deferred<T>)
        return {shared, backlog};
    else
        return shared;
}

} // namespace reprise::detail
