#pragma once

#include <reprise/core/content.hpp>

// The pieces that content's hashes are made of. Saves and replays hold those hashes, so what the functions for values
// and texts give may never change. They use stored names, and nothing that depends on the platform.
namespace reprise::detail {

/// A hash of all of a value. A field that is zero or empty adds nothing, so it may come and go.
[[nodiscard]] std::uint64_t hash_value(const Type& type, const void* value, const Content& content);
/// A hash of a type's stored name, and of the fields in which `value` differs from the type's default. So it stays when
/// the type gains a field. It is 0 without a type; `value` may be null for the default.
[[nodiscard]] std::uint64_t hash_settings(const Type* type, const void* value, const Content& content);
/// A hash of a type's names, widths, ranges and order of fields, for peers to compare. `type` may be null.
[[nodiscard]] std::uint64_t hash_shape(const Type* type);

/// The one spelling of a decimal number: `1.50`, `15e-1` and `0.15E+1` all give `15e-1`.
[[nodiscard]] std::string canonical_number(std::string_view number);
/// Whether `source` is an object or an array in JSON.
[[nodiscard]] bool is_json_source(std::string_view source);

/// A field path within `type`, with each field's stored name. What cannot be followed stays as it is.
[[nodiscard]] std::string stored_path(const Type& type, std::string_view path);

} // namespace reprise::detail
