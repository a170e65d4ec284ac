#pragma once

#include <functional>

#include <reprise/sim/replay.hpp>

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

/// For a debugger, which plays a replay in worlds of its own.
struct ReplayAccess {
    /// Gives each tick's input to `take`, without simulating any.
    [[nodiscard]] static Result<> read_input(const Replay& replay, const std::function<void(const TickInput&)>& take);
    /// `Replay::difference` for any world of the replay's game. To cost little, it looks only at ticks with a digest.
    [[nodiscard]] static std::optional<std::string> difference(Replay& replay, const World& world);
};

} // namespace reprise::detail
