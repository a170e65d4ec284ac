#pragma once

#include <functional>
#include <map>

#include <reprise/sim/difference.hpp>

// What tools ask about saves and replays beyond the public interface.
namespace reprise::detail {

enum class FileKind : std::uint8_t { save, replay };

/// Tells from the first bytes alone; nothing if it is neither.
[[nodiscard]] std::optional<FileKind> kind_of_file(std::string_view bytes);

using LookAtWorld = std::function<void(const World& world)>;

/// `first_difference` of two files. If `at_left_end` is given, it then gets the state in which the left one ends.
[[nodiscard]] Result<std::optional<Difference>> compare_files(const Game& game, NamedBytes left, NamedBytes right,
                                                              const LoadOptions& options,
                                                              const LookAtWorld& at_left_end);

/// Gives each tick's input in a replay to `take`, without simulating any. `start` is the world in which the replay
/// starts. Returns the recorded digests, by tick.
[[nodiscard]] Result<std::map<Tick, std::uint64_t>>
read_replay_input(std::string_view bytes, const World& start, const std::function<void(const TickInput&)>& take);

} // namespace reprise::detail
