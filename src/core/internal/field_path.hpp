#pragma once

#include <reprise/core/type.hpp>

// A field path names a part of a value, as in `sides[1].aim.x`. Each step is a field's name or an index in brackets. A
// dot comes before each name, and may be left out before the first.
namespace reprise::detail {

/// What a path may step into.
enum class Reach : std::uint8_t {
    memory, ///< Only what lies at a fixed offset. A list, and a type with a stored form, have no parts.
    stored, ///< What files hold: stored forms in place of members, and any index of a list. Offsets mean nothing.
};

/// A part of a value: its type, and where it lies within the whole.
struct FieldPlace {
    const Type* type = nullptr;
    std::size_t offset = 0;

    [[nodiscard]] Result<FieldPlace> member(std::string_view name, Reach reach = Reach::memory) const;
    /// Takes the first step off `path`, and follows it.
    [[nodiscard]] Result<FieldPlace> step(std::string_view& path, Reach reach = Reach::memory) const;
    /// Follows every step. An empty path stays here.
    [[nodiscard]] Result<FieldPlace> follow(std::string_view path, Reach reach = Reach::memory) const;
};

/// The type that files hold for `type`: its stored form if it has one, and otherwise itself.
[[nodiscard]] const Type& stored_type(const Type& type);

/// The step to an element, such as `[2]`.
[[nodiscard]] std::string index_step(std::size_t index);
/// One path after the other, with a dot if one is needed. Either may be empty.
[[nodiscard]] std::string join_path(std::string_view path, std::string_view rest);

} // namespace reprise::detail
