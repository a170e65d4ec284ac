#pragma once

#include <concepts>

#include <reprise/core/diagnostics.hpp>

namespace reprise {

class Content;

/// A described structure whose members are meaningful only beside the content, such as the index of a compiled state,
/// gives files a logical form in their place:
///
///     SavedDoor to_stored(const Content& content) const;
///     static Result<Door> from_stored(const SavedDoor& stored, const Content& content);
///
/// Saves, digests and diffs use that form, which may hold `std::string` and `std::vector`. `from_stored` must refuse
/// invalid data, and must return a value whose members all equal the original's: checksums hash the members. A
/// form that holds names which can be renamed may come with `to_shown`, the same form with today's names, for tools.
template <class T>
concept HasStoredForm = requires(const T& value, const Content& content) {
    { T::from_stored(value.to_stored(content), content) } -> std::same_as<Result<T>>;
};

} // namespace reprise
