#pragma once

#include "harness/commands.hpp"

// Finding and opening the replays that `verify` and `play` are given.
namespace reprise::harness::detail {

/// A replay's path, or a folder that could not be listed.
struct ReplayFile {
    std::string path;
    std::string problem; ///< Empty if it can be tried.
};

[[nodiscard]] bool is_folder(const std::string& path);

/// The files that `paths` name, and every `*.replay` in or below the folders that they name, each once. A folder's come
/// in the order of their names' bytes; hidden ones are left out. Fails for a path that does not exist, and for a folder
/// with no replay, since a check of nothing must not pass.
[[nodiscard]] Result<std::vector<ReplayFile>> find_replays(std::span<const std::string> paths);

/// Opens it, also if the content has changed.
[[nodiscard]] Result<Replay> open_replay(const Context& context, const std::string& path);
/// How many of its ticks to simulate. Fails if `--ticks` asks for more than it has.
[[nodiscard]] Result<Tick> ticks_to_replay(const Context& context, const Replay& replay, const std::string& path);

} // namespace reprise::harness::detail
