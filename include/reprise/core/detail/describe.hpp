#pragma once

#include <cstring>
#include <new>
#include <type_traits>
#include <utility>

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

template <class T>
std::string declared_name(const char* in_macro) {
    if constexpr (requires { T::reprise_name(); })
        return std::string(T::reprise_name());
    else
        return in_macro;
}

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

template <class T>
Type basic_type(Kind kind, std::string name) {
    Type type{.name = std::move(name), .kind = kind, .size = sizeof(T)};
    if constexpr (!std::is_array_v<T>) { // A C array is only ever made as part of its owner.
        type.lifetime.construct = [](void* at) { ::new (at) T{}; };
        type.lifetime.copy = [](void* at, const void* from) { ::new (at) T(*static_cast<const T*>(from)); };
        if constexpr (!std::is_trivially_destructible_v<T>)
            type.lifetime.destroy = [](void* at) { static_cast<T*>(at)->~T(); };
    }
    return type;
}

// `long double` has no portable size.
template <class T>
concept Primitive = std::is_arithmetic_v<T> && !std::is_same_v<T, long double> && !std::is_const_v<T>;

template <Primitive T>
struct Describe<T> {
    static constexpr bool rewinds = true;
    static Type type() {
        const std::string bits = std::to_string(8 * sizeof(T));
        if constexpr (std::is_same_v<T, bool>)
            return basic_type<T>(Kind::boolean, "bool");
        else if constexpr (std::is_floating_point_v<T>)
            return basic_type<T>(Kind::floating, "float" + bits);
        else if constexpr (std::is_signed_v<T> && !std::is_same_v<T, char>) // `char` is signed on some CPUs only.
            return basic_type<T>(Kind::signed_integer, "int" + bits);
        else
            return basic_type<T>(Kind::unsigned_integer, "uint" + bits);
    }
};

template <>
struct Describe<Fixed> {
    static constexpr bool rewinds = true;
    static Type type() { return basic_type<Fixed>(Kind::fixed, "Fixed"); }
};

template <class T, class List>
struct DescribeEnum;
template <class T, auto... Values>
struct DescribeEnum<T, Listed<Values...>> {
    static constexpr bool rewinds = true;
    static Type type() {
        const auto listed = reprise_enumerators(Tag<T>{});
        Type type = basic_type<T>(Kind::enumeration, listed.name);
        type.element = &type_of<std::underlying_type_t<T>>();
        const std::array<std::int64_t, sizeof...(Values)> values{static_cast<std::int64_t>(Values)...};
        for (std::string& name : split_names(listed.item_names))
            type.enumerators.push_back({std::move(name), values[type.enumerators.size()]});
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
    return {&type_of<Stored>(),
            [](const void* value, void* stored, const Content& content) {
                *static_cast<Stored*>(stored) = static_cast<const T*>(value)->to_stored(content);
            },
            [](void* value, const void* stored, const Content& content) -> Result<> {
                Result<T> restored = T::from_stored(*static_cast<const Stored*>(stored), content);
                if (!restored)
                    return fail(std::move(restored.error()));
                *static_cast<T*>(value) = std::move(*restored);
                return {};
            }};
}

/// Adds the members at `members`, which lie within `sample`, to a structure's description.
void add_fields(Type& type, const char* names, const void* sample, std::initializer_list<const void*> members,
                std::initializer_list<const Type*> types);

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
        Type type = basic_type<T>(Kind::structure, declared_name<T>(listed.name));
        const std::vector<T> sample(1); // On the heap, since a resource may be larger than a stack.
        add_fields(type, listed.item_names, sample.data(), {&(sample[0].*Members)...},
                   {&type_of<MemberType<Members>>()...});
        if constexpr (HasStoredForm<T>)
            type.stored = stored_form<T>();
        return type;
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
    static Type type() {
        Type type = basic_type<Array>(Kind::array, type_of<T>().name + "[" + std::to_string(Length) + "]");
        type.element = &type_of<T>();
        type.length = Length;
        return type;
    }
};
template <class T, std::size_t Length>
struct Describe<std::array<T, Length>> : DescribeArray<std::array<T, Length>, T, Length> {};
template <class T, std::size_t Length>
struct Describe<T[Length]> : DescribeArray<T[Length], T, Length> {}; // NOLINT(modernize-avoid-c-arrays)

/// Describes a contiguous container with `data`, `size`, `clear` and `push_back`.
template <class List, class T>
Type sequence_type(Kind kind) {
    Type type = basic_type<List>(kind, kind == Kind::text ? "text" : "list<" + type_of<T>().name + ">");
    type.element = &type_of<T>();
    type.list.runs = [](const void* list) {
        const List& items = *static_cast<const List*>(list);
        return Runs{Run{items.data(), items.size()}};
    };
    type.list.clear = [](void* list) { static_cast<List*>(list)->clear(); };
    type.list.append = [](void* list) -> void* {
        static_cast<List*>(list)->push_back(T{});
        return &static_cast<List*>(list)->back();
    };
    return type;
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
    static Type type() { return sequence_type<std::string, char>(Kind::text); }
};

} // namespace detail
} // namespace reprise
