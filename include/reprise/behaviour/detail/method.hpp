#pragma once

#include <type_traits>

#include <reprise/core/detail/for_each.hpp>

namespace reprise::detail {

/// A name is ambiguous in this exactly if `T` has it as well as `Probe`, even if it is private or overloaded there.
template <class T, class Probe>
struct NameOverlap : T, Probe {};

template <class... Bools>
constexpr bool any_true(Bools... each) {
    return (each || ...);
}

} // namespace reprise::detail

// These two are for a template with the parameters `T` and `Arguments`.
#define REPRISE_DETAIL_HAS(unused, name)                                                                               \
    requires {                                                                                                         \
        requires std::is_member_function_pointer_v<decltype(&T::name)>;                                                \
    }
#define REPRISE_DETAIL_CALLS(unused, name)                                                                             \
    requires(T & object, Arguments & ... arguments) {                                                                  \
        object.name(arguments...);                                                                                     \
    }

// Defines a function object `Name` that calls the member `method` of a game's type, and is invocable only if that call
// compiles. `Name::named<T>()` tells a member that is absent, which is allowed, from one that cannot be called.
//
// For a type without the member, `Name::expect_absent<T, Arguments...>()` refuses what was surely meant to be it:
// a public function with another spelling of its name, or one that has its parameters and a name from `...`. Those are
// the library's other words for such a hook, and names with `on`. An ordinary verb such as `leave` may well be a
// helper.
#define REPRISE_DETAIL_METHOD(Name, method, ...)                                                                       \
    struct Name {                                                                                                      \
        struct Probe {                                                                                                 \
            void method();                                                                                             \
        };                                                                                                             \
        template <class T>                                                                                             \
        static constexpr bool named() {                                                                                \
            if constexpr (std::is_final_v<T>)                                                                          \
                return requires {                                                                                      \
                    &T::method;                                                                                        \
                };                                                                                                     \
            else                                                                                                       \
                return !requires {                                                                                     \
                    &::reprise::detail::NameOverlap<T, Probe>::method;                                                 \
                };                                                                                                     \
        }                                                                                                              \
        template <class T, class... Arguments>                                                                         \
        static constexpr bool misnamed() {                                                                             \
            return ::reprise::detail::any_true(                                                                        \
                REPRISE_DETAIL_LIST(REPRISE_DETAIL_HAS, , on_##method, on##Name, On##Name, Name),                      \
                REPRISE_DETAIL_LIST(REPRISE_DETAIL_CALLS, , on_##method, __VA_ARGS__));                                \
        }                                                                                                              \
        template <class T, class... Arguments>                                                                         \
        static constexpr void expect_absent() {                                                                        \
            static_assert(!misnamed<T, Arguments...>(),                                                                \
                          "a hook is misnamed, and would never be called: its name must be " #method                   \
                          " (if it is only a helper, make it private)");                                               \
        }                                                                                                              \
        template <class T, class... Arguments>                                                                         \
        auto operator()(T& object, Arguments&... arguments) const -> decltype(object.method(arguments...)) {           \
            return object.method(arguments...);                                                                        \
        }                                                                                                              \
    }
