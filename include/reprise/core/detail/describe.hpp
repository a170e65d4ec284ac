#pragma once

#include <cstring>
#include <initializer_list>
#include <new>
#include <type_traits>
#include <utility>

#include <reprise/core/detail/type_change.hpp>
#include <reprise/core/fixed.hpp>
#include <reprise/core/stored.hpp>
#include <reprise/core/type.hpp>

namespace reprise {

template <class T>
const Type& type_of();

namespace detail {

template <class T>
struct Tag {};

/// What a describing macro was given: members or enumerators, and their names as one text.
template <auto... Items>
struct Listed {
    const char* name;
    const char* item_names;
};

template <class Owner, class T>
std::type_identity<T> member_type(T Owner::*);
template <auto Member>
using MemberType = typename decltype(member_type(Member))::type;

using NameFunction = std::string (*)();

/// Null for a type that goes by the name in its macro.
template <class T>
constexpr NameFunction own_name_of() {
    if constexpr (requires { NameFunction{&T::reprise_name}; })
        return &T::reprise_name;
    else if constexpr (requires { T::reprise_name(); })
        return [] { return std::string(T::reprise_name()); };
    else
        return nullptr;
}

template <class T>
concept HasChanges = requires {
    reprise_changes(Tag<T>{});
};

/// `type` with the `REPRISE_CHANGES` of `T`. The function gives the names of its members, as a constant.
template <class T, class MemberNames>
Type with_changes(Type type, MemberNames) {
    constexpr auto changes = reprise_changes(Tag<T>{});
    static_assert(renames_lead_somewhere(changes, MemberNames{}()),
                  "REPRISE_CHANGES renames something to a name that this type lacks: write renamed(old, new)");
    static_assert(first_names_differ(changes, MemberNames{}()),
                  "a member reuses the name of one that was renamed or dropped, which files still use: end "
                  "REPRISE_CHANGES with renamed(a name that no file has, the new member)");
    apply_changes(type, {changes.begin(), changes.end()});
    return type;
}

/// Converts to any member, which lets an initialiser count the members of an aggregate.
template <auto Member>
struct AnyMember {
    template <class T>
    operator T() const; // NOLINT(google-explicit-constructor)
};
template <class Derived>
struct AnyBase {
    template <class T, std::enable_if_t<std::is_base_of_v<T, Derived> && !std::is_same_v<T, Derived>, int> = 0>
    operator T() const; // NOLINT(google-explicit-constructor)
};

/// Whether `T` is seen to have more members than those listed. A base or a C array would spoil the count, so for such a
/// type, as for a class with constructors, only the structured binding in `REPRISE_FIELDS` can tell.
template <class T, class List>
inline constexpr bool has_unlisted_member = false;
template <class T, auto... Members>
requires std::is_aggregate_v<T> &&(!std::is_array_v<MemberType<Members>> && ...) && requires {
    T{AnyMember<Members>{}..., {}};
}
&&(!requires { T{AnyBase<T>{}}; }) inline constexpr bool has_unlisted_member<T, Listed<Members...>> = true;

/// Only a structured binding can count the members of any class, and its error cannot be given words. It does name the
/// type that is bound, so this name says what is wrong.
template <class T>
struct REPRISE_FIELDS_must_list_every_member_of : T {}; // NOLINT(readability-identifier-naming)

/// What `REPRISE_FIELDS` binds its names to. After its own error it gets a stand-in, so that no second error follows.
template <class T, auto... Members>
const auto& to_bind(const T& value, Listed<Members...>) {
    if constexpr (has_unlisted_member<T, Listed<Members...>>) {
        static const std::array<int, sizeof...(Members)> stand_in{};
        return stand_in;
    } else if constexpr (std::is_class_v<T> && !std::is_final_v<T> && !requires { std::tuple_size<T>::value; }) {
        return static_cast<const REPRISE_FIELDS_must_list_every_member_of<T>&>(value); // This never runs.
    } else {
        return value;
    }
}

/// Null unless `Result<> reprise_validate(const T&)` is declared beside the type.
template <class T>
constexpr Validator validator_of() {
    if constexpr (requires(const T& value) { reprise_validate(value); })
        return [](const void* value) -> Result<> { return reprise_validate(*static_cast<const T*>(value)); };
    else
        return nullptr;
}

/// `NAME<ARGUMENT>`.
[[nodiscard]] std::string template_name(std::string_view name, std::string_view argument);

/// `name` with `to` wherever `from` is a whole argument in angle brackets.
[[nodiscard]] std::string with_argument_renamed(std::string name, std::string_view from, std::string_view to);

/// A specialisation has `type()`, and `rewinds`: whether the journal sees all of a value's memory.
template <class T>
struct Describe {
    static constexpr bool rewinds = true; // `type_of` has the better error for a type without a description.
};

/// Refuses, at compile time, a type that cannot live in a world.
template <class T>
const Type& world_type_of() {
    static_assert(Describe<T>::rewinds,
                  "std::vector and std::string would not roll back: use reprise::Vector and reprise::String");
    static_assert(alignof(T) <= 16, "state in a world may be aligned to at most 16 bytes");
    return type_of<T>();
}

// Each of a game's source files instantiates the templates below for each of its types. To keep that cheap, they only
// collect constants, and leave the work to functions that are compiled into the library.

/// How a C++ type lies in memory, and is constructed, copied and destroyed.
struct Basics {
    std::size_t size = 0;
    std::size_t alignment = 0;
    void (*construct)(void* at) = nullptr;
    void (*copy)(void* at, const void* from) = nullptr;
    void (*destroy)(void* at) = nullptr;
};

template <class T>
void construct_one(void* at) {
    ::new (at) T{};
}
template <class T>
void copy_one(void* at, const void* from) {
    ::new (at) T(*static_cast<const T*>(from));
}
template <class T>
void destroy_one(void* at) {
    static_cast<T*>(at)->~T();
}

template <class T>
constexpr Basics make_basics() {
    if constexpr (std::is_array_v<T>) // A C array is only ever made as part of its owner.
        return {sizeof(T), alignof(T)};
    else if constexpr (std::is_trivially_destructible_v<T>)
        return {sizeof(T), alignof(T), &construct_one<T>, &copy_one<T>};
    else
        return {sizeof(T), alignof(T), &construct_one<T>, &copy_one<T>, &destroy_one<T>};
}
template <class T>
inline constexpr Basics basics_of = make_basics<T>();

using TypeFunction = const Type& (*)();

/// What `REPRISE_FIELDS` tells of a structure.
struct Outline {
    const char* name = nullptr;
    const char* member_names = nullptr;
    Validator validate = nullptr;
    /// Writes the address of each member of a value.
    void (*locate)(const void* value, const void** members) = nullptr;
    NameFunction own_name = nullptr;
    StoredForm (*stored)() = nullptr;
    void (*default_initialise)(void* at) = nullptr;
    /// Of a template: gives its name with the stored names of its arguments.
    std::string (*with_first_names)(std::string name) = nullptr;
};

[[nodiscard]] Type plain_type(const Basics& basics, Kind kind, std::string_view name);
[[nodiscard]] Type number_type(const Basics& basics, Kind kind);
[[nodiscard]] Type enumeration_type(const Basics& basics, const char* name, const char* value_names,
                                    const Type& beneath, std::initializer_list<std::int64_t> values);
[[nodiscard]] Type structure_type(const Basics& basics, const Outline& outline,
                                  std::initializer_list<TypeFunction> members);
[[nodiscard]] Type array_type(const Basics& basics, const Type& element, std::size_t length);
[[nodiscard]] Type list_type(const Basics& basics, Kind kind, const Type& element, const ListAccess& access);

template <class T>
Type basic_type(Kind kind, std::string_view name) {
    return plain_type(basics_of<T>, kind, name);
}

// `long double` has no portable size.
template <class T>
concept Primitive = std::is_arithmetic_v<T> && !std::is_same_v<T, long double> && !std::is_const_v<T>;

template <Primitive T>
struct Describe<T> {
    static constexpr bool rewinds = true;
    static Type type() {
        constexpr bool has_sign =
            std::is_signed_v<T> && !std::is_same_v<T, char>; // `char` is signed on some CPUs only.
        return number_type(basics_of<T>, std::is_same_v<T, bool>       ? Kind::boolean
                                         : std::is_floating_point_v<T> ? Kind::floating
                                         : has_sign                    ? Kind::signed_integer
                                                                       : Kind::unsigned_integer);
    }
};

template <>
struct Describe<Fixed> {
    static constexpr bool rewinds = true;
    static Type type();
};

template <class T, class List>
struct DescribeEnum;
template <class T, auto... Values>
struct DescribeEnum<T, Listed<Values...>> {
    static constexpr bool rewinds = true;
    static Type type() {
        constexpr auto listed = reprise_enumerators(Tag<T>{});
        Type type = enumeration_type(basics_of<T>, listed.name, listed.item_names, type_of<std::underlying_type_t<T>>(),
                                     {static_cast<std::int64_t>(Values)...});
        if constexpr (HasChanges<T>)
            return with_changes<T>(std::move(type), [] { return reprise_enumerators(Tag<T>{}).item_names; });
        else
            return type;
    }
};

template <class T>
concept ListedEnum = requires {
    reprise_enumerators(Tag<T>{});
};
template <ListedEnum T>
struct Describe<T> : DescribeEnum<T, decltype(reprise_enumerators(Tag<T>{}))> {};

template <HasStoredForm T>
StoredForm stored_form() {
    using Stored = decltype(std::declval<const T&>().to_stored(std::declval<const Content&>()));
    StoredForm form{&type_of<Stored>(),
                    [](const void* value, void* stored, const Content& content) {
                        *static_cast<Stored*>(stored) = static_cast<const T*>(value)->to_stored(content);
                    },
                    [](void* value, const void* stored, const Content& content) -> Result<> {
                        Result<T> restored = T::from_stored(*static_cast<const Stored*>(stored), content);
                        REPRISE_TRY(restored);
                        *static_cast<T*>(value) = std::move(*restored);
                        return {};
                    }};
    if constexpr (requires(const T& value, const Content& content) { value.to_shown(content); })
        form.show = [](const void* value, void* stored, const Content& content) {
            *static_cast<Stored*>(stored) = static_cast<const T*>(value)->to_shown(content);
        };
    else
        form.show = form.store;
    if constexpr (requires(const T& value, CanonicalBytes& out) { value.write_canonical(out); })
        form.write_canonical = [](const void* value, CanonicalBytes& out) {
            static_cast<const T*>(value)->write_canonical(out);
        };
    return form;
}

// A template's own name is usually made from today's names of its arguments, so its stored name has to get their first
// ones. This does not ask `type_of` for them, since an argument may have the template as a member.
template <class T>
std::string with_first_name_of(std::string name);

template <class T>
struct TypeArguments : std::false_type {};
template <template <class...> class Template, class... Arguments>
struct TypeArguments<Template<Arguments...>> : std::true_type {
    static std::string with_first_names(std::string name) {
        ((name = with_first_name_of<Arguments>(std::move(name))), ...);
        return name;
    }
};

template <class T>
std::string todays_name() {
    if constexpr (std::is_enum_v<T>)
        return reprise_enumerators(Tag<T>{}).name;
    else if constexpr (requires { T::reprise_name(); })
        return std::string(T::reprise_name());
    else
        return reprise_fields(Tag<T>{}, nullptr).name;
}

template <class T>
std::string with_first_name_of(std::string name) {
    if constexpr (HasChanges<T>)
        for (const TypeChange& change : reprise_changes(Tag<T>{}))
            if (change.kind == TypeChange::Kind::was)
                return with_argument_renamed(std::move(name), todays_name<T>(), change.from);
    if constexpr (TypeArguments<T>::value)
        return TypeArguments<T>::with_first_names(std::move(name));
    else
        return name;
}

template <class T, class List>
struct DescribeStructure;
template <class T, auto... Members>
struct DescribeStructure<T, Listed<Members...>> {
    static constexpr bool rewinds = (Describe<MemberType<Members>>::rewinds && ...);
    static Type type() {
        static_assert(sizeof...(Members) > 0 || std::is_empty_v<T>, "REPRISE_FIELDS must list every member");
        static_assert(!std::is_polymorphic_v<T>,
                      "a type with virtual functions holds a pointer, which cannot be saved");
        const auto listed = reprise_fields(Tag<T>{}, nullptr);
        Outline outline{.name = listed.name, .member_names = listed.item_names, .own_name = own_name_of<T>()};
        outline.validate = validator_of<T>();
        if constexpr (sizeof...(Members) > 0)
            outline.locate = &locate;
        if constexpr (sizeof...(Members) > 0 && requires { ::new T; })
            outline.default_initialise = &default_initialise;
        if constexpr (HasStoredForm<T>)
            outline.stored = &stored_form<T>;
        if constexpr (TypeArguments<T>::value)
            outline.with_first_names = &TypeArguments<T>::with_first_names;
        if constexpr (HasChanges<T>)
            return with_changes<T>(structure_type(basics_of<T>, outline, {&type_of<MemberType<Members>>...}),
                                   [] { return reprise_fields(Tag<T>{}, nullptr).item_names; });
        else
            return structure_type(basics_of<T>, outline, {&type_of<MemberType<Members>>...});
    }
    static void default_initialise(void* at) { ::new (at) T; }
    static void locate([[maybe_unused]] const void* value, [[maybe_unused]] const void** members) {
        ((*members++ = &(static_cast<const T*>(value)->*Members)), ...);
    }
};

template <class T>
concept ListedStructure = requires {
    reprise_fields(Tag<T>{}, nullptr);
};
template <ListedStructure T>
struct Describe<T> : DescribeStructure<T, decltype(reprise_fields(Tag<T>{}, nullptr))> {};

template <class Array, class T, std::size_t Length>
struct DescribeArray {
    static constexpr bool rewinds = Describe<T>::rewinds;
    static Type type() { return array_type(basics_of<Array>, type_of<T>(), Length); }
};
template <class T, std::size_t Length>
struct Describe<std::array<T, Length>> : DescribeArray<std::array<T, Length>, T, Length> {};
template <class T, std::size_t Length>
struct Describe<T[Length]> : DescribeArray<T[Length], T, Length> {}; // NOLINT(modernize-avoid-c-arrays)

/// Describes a contiguous container with `data`, `size`, `clear` and `push_back`.
template <class List, class T>
Type sequence_type(Kind kind) {
    const auto runs = [](const void* list) {
        const List& items = *static_cast<const List*>(list);
        return Runs{Run{items.data(), items.size()}};
    };
    const auto clear = [](void* list) { static_cast<List*>(list)->clear(); };
    const auto append = [](void* list) -> void* {
        static_cast<List*>(list)->push_back(T{});
        return &static_cast<List*>(list)->back();
    };
    return list_type(basics_of<List>, kind, type_of<T>(), {+runs, +clear, +append});
}

template <class T>
struct Describe<std::vector<T>> {
    static_assert(!std::is_same_v<T, bool>, "std::vector<bool> holds no bools; use std::uint8_t");
    static constexpr bool rewinds = false;
    static Type type() { return sequence_type<std::vector<T>, T>(Kind::list); }
};

template <>
struct Describe<std::string> {
    static constexpr bool rewinds = false;
    static Type type();
};

} // namespace detail
} // namespace reprise
