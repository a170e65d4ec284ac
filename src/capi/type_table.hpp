#pragma once

#include <memory>

#include "capi/types.hpp"

// The process's types: the library's own, and those that applications have described.
namespace reprise::capi {

/// Null if there is no such type.
[[nodiscard]] const TypeEntry* find_type(reprise_type type);
/// Completes a type whose `described` has its name, kind, size and parts, and gives its number or that of its equal.
[[nodiscard]] reprise_type intern_type(std::unique_ptr<TypeEntry> type);

} // namespace reprise::capi
