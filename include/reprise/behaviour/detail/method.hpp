#pragma once

// Defines a function object `Name` that calls the member `method` of a game's type, and is invocable only if that call
// compiles. `Name::named<T>` tells a member that is absent, which is allowed, from one with the wrong parameters.
#define REPRISE_DETAIL_METHOD(Name, method)                                                                            \
    struct Name {                                                                                                      \
        template <class T>                                                                                             \
        static constexpr bool named = requires {                                                                       \
            &T::method;                                                                                                \
        };                                                                                                             \
        template <class T, class... Arguments>                                                                         \
        auto operator()(T& object, Arguments&... arguments) const -> decltype(object.method(arguments...)) {           \
            return object.method(arguments...);                                                                        \
        }                                                                                                              \
    }
