#pragma once

#include <reprise/sim/difference.hpp>

namespace reprise::detail {

using LookAtWorld = std::function<void(const World& world)>;

/// `first_difference` of two files. If `at_left_end` is given, it is then shown the state in which the left one ends.
[[nodiscard]] Result<std::optional<Difference>> compare_files(const Game& game, NamedBytes left, NamedBytes right,
                                                              const LoadOptions& options,
                                                              const LookAtWorld& at_left_end);

} // namespace reprise::detail
