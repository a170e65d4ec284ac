#pragma once

#include <reprise/core/detail/describe.hpp>
#include <reprise/core/detail/for_each.hpp>

/// Describes a structure by its members, so that it can be saved, hashed and compared. Write it after the structure,
/// in the same namespace. In a class with private members, or in a template, write `friend REPRISE_FIELDS(...);` as
/// the last line of the class. Leaving a member out does not compile.
///
/// Files identify the type by `Name`, or by what its `static std::string reprise_name()` returns, and each member by
/// its name without a final underscore.
#define REPRISE_FIELDS(Name, ...)                                                                                      \
    constexpr auto reprise_fields(::reprise::detail::Tag<Name>, const Name* every_member_must_be_listed) {             \
        using ReprisesList = ::reprise::detail::Listed<REPRISE_DETAIL_LIST(REPRISE_DETAIL_MEMBER, Name, __VA_ARGS__)>; \
        __VA_OPT__(static_assert(!::reprise::detail::has_unlisted_member<Name, ReprisesList>, #Name                    \
                                 " has a member that REPRISE_FIELDS leaves out, so it would not be saved: list it");)  \
        if (every_member_must_be_listed != nullptr) {                                                                  \
            __VA_OPT__([[maybe_unused]] const auto& [REPRISE_DETAIL_LIST(REPRISE_DETAIL_BINDING, , __VA_ARGS__)] =     \
                           ::reprise::detail::to_bind(*every_member_must_be_listed, ReprisesList{});)                  \
        }                                                                                                              \
        return ReprisesList{#Name, #__VA_ARGS__};                                                                      \
    }                                                                                                                  \
    static_assert(true)

/// Describes an enumeration, in its namespace. Files store its values by name, so they may be renumbered.
#define REPRISE_ENUM(Name, ...)                                                                                        \
    constexpr auto reprise_enumerators(::reprise::detail::Tag<Name>) {                                                 \
        return ::reprise::detail::Listed<REPRISE_DETAIL_LIST(REPRISE_DETAIL_ENUMERATOR, Name, __VA_ARGS__)>{           \
            #Name, #__VA_ARGS__};                                                                                      \
    }                                                                                                                  \
    static_assert(true)

namespace reprise {

/// A `bool`, integer, `float`, `double`, `Fixed`, array or container, or a type given to `REPRISE_FIELDS` or
/// `REPRISE_ENUM`.
template <class T>
concept Described = requires {
    detail::Describe<T>::type();
};

/// The description of `T`. It never changes or moves.
template <class T>
const Type& type_of() {
    static_assert(Described<T>, "this type has no description: list its members with REPRISE_FIELDS or REPRISE_ENUM "
                                "(a pointer or a reference can have none)");
    if constexpr (Described<T>) {
        static const Type& type = detail::kept(&detail::Describe<T>::type);
        return type;
    } else {
        return type_of<bool>();
    }
}

} // namespace reprise

// Declares that the library holds the description of one of its own types, so that a game's files need not compile it.
#define REPRISE_DETAIL_COMPILED_TYPE(...) extern template const reprise::Type& reprise::type_of<__VA_ARGS__>()

REPRISE_DETAIL_COMPILED_TYPE(bool);
REPRISE_DETAIL_COMPILED_TYPE(char);
REPRISE_DETAIL_COMPILED_TYPE(std::int8_t);
REPRISE_DETAIL_COMPILED_TYPE(std::int16_t);
REPRISE_DETAIL_COMPILED_TYPE(std::int32_t);
REPRISE_DETAIL_COMPILED_TYPE(std::int64_t);
REPRISE_DETAIL_COMPILED_TYPE(std::uint8_t);
REPRISE_DETAIL_COMPILED_TYPE(std::uint16_t);
REPRISE_DETAIL_COMPILED_TYPE(std::uint32_t);
REPRISE_DETAIL_COMPILED_TYPE(std::uint64_t);
REPRISE_DETAIL_COMPILED_TYPE(float);
REPRISE_DETAIL_COMPILED_TYPE(double);
REPRISE_DETAIL_COMPILED_TYPE(reprise::Fixed);
REPRISE_DETAIL_COMPILED_TYPE(std::string);
