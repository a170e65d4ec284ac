#pragma once

#include <reprise/core/fields.hpp>

/// Says how a described structure or enumeration has changed since files were made with it, oldest change first. Write
/// it straight after the type's `REPRISE_FIELDS` or `REPRISE_ENUM`, in the same way:
///
///     REPRISE_CHANGES(Wallet,
///                     was("Purse"),              // The type had this name.
///                     renamed("gold", "coins"),  // A field or an enumerator.
///                     dropped("debt"),           // Its stored values may be thrown away.
///                     migrated<from_percent>()); // void from_percent(const Old& old, Wallet& wallet)
///
/// Files, digests and the order of iteration keep using the first name of each thing, so a rename never changes play.
/// A migration runs for a stored value that has all of `Old`'s fields, at least one of which has no place in today's
/// type. It gets the value with all other fields loaded, and may return a `Result<>`.
#define REPRISE_CHANGES(Name, ...)                                                                                     \
    constexpr auto reprise_changes(::reprise::detail::Tag<Name>) {                                                     \
        using ::reprise::detail::change_words::dropped, ::reprise::detail::change_words::migrated,                     \
            ::reprise::detail::change_words::renamed, ::reprise::detail::change_words::was;                            \
        return std::to_array<::reprise::detail::ChangeOf<Name>>({__VA_ARGS__});                                        \
    }                                                                                                                  \
    static_assert(true)

namespace reprise::detail {

/// A `TypeChange` that only the type `T` can list.
template <class T>
struct ChangeOf : TypeChange {};

/// A change of names alone, which any type can list.
struct NameChange {
    TypeChange change;

    template <class T>
    constexpr operator ChangeOf<T>() const { // NOLINT(google-explicit-constructor)
        return {change};
    }
};

template <auto Function, class Returned, class Old, class T>
constexpr ChangeOf<T> migration_by(Returned (*)(const Old&, T&)) {
    const auto run = [](const void* old, void* value) -> Result<> {
        if constexpr (std::is_void_v<Returned>) {
            Function(*static_cast<const Old*>(old), *static_cast<T*>(value));
            return {};
        } else {
            return Function(*static_cast<const Old*>(old), *static_cast<T*>(value));
        }
    };
    return {{.kind = TypeChange::Kind::migrated, .old_type = &type_of<Old>, .migrate = run}};
}

namespace change_words {

constexpr NameChange was(std::string_view name) {
    return {{TypeChange::Kind::was, name}};
}
constexpr NameChange renamed(std::string_view from, std::string_view to) {
    return {{TypeChange::Kind::renamed, from, to}};
}
constexpr NameChange dropped(std::string_view name) {
    return {{TypeChange::Kind::dropped, name}};
}
template <auto Function>
constexpr auto migrated() {
    return migration_by<Function>(Function);
}

} // namespace change_words
} // namespace reprise::detail
