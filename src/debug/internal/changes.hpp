#pragma once

#include "debug/internal/playback.hpp"

namespace reprise::debug::detail {

/// What `changes` gives for the cursor of `left` and for `world`, which is the cursor or the frontier of `right`.
[[nodiscard]] std::vector<Change> changes_between(const Playback& left, const Playback& right, const World& world,
                                                  std::size_t most);
/// The part of that list which belongs to some entities. The null entity stands for the world's own values.
[[nodiscard]] std::vector<Change> changes_of(std::span<const Entity> owners, const World& left, const World& right,
                                             std::span<const std::string> buttons, std::size_t most);

} // namespace reprise::debug::detail
