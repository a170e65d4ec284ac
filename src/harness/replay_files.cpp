#include "harness/replay_files.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include <reprise/core/files.hpp>

#include "core/internal/format.hpp"
#include "core/internal/paths.hpp"

namespace reprise::harness::detail {
namespace {

class ReplaySearch {
public:
    /// Returns whether there is anything to check or to report at `path`, even if it has been added before.
    bool add(const std::filesystem::path& path) {
        std::error_code failed;
        const std::filesystem::path real = std::filesystem::canonical(path, failed);
        // Links may lead to one file twice, or round in a circle.
        const auto [known, is_new] = seen_.try_emplace(failed ? path : real, false);
        if (!is_new)
            return known->second;
        if (std::filesystem::is_directory(path, failed))
            return known->second = add_folder(path);
        found.push_back({path_text(path)});
        return known->second = true;
    }

    std::vector<ReplayFile> found;

private:
    bool add_folder(const std::filesystem::path& folder) {
        std::error_code failed;
        std::vector<std::string> names;
        for (std::filesystem::directory_iterator entry(folder, failed), end; !failed && entry != end;
             entry.increment(failed))
            names.push_back(path_text(entry->path().filename()));
        if (failed) {
            found.push_back({path_text(folder), "cannot list the folder: " + failed.message()});
            return true;
        }
        std::sort(names.begin(), names.end());
        bool has_any = false;
        for (const std::string& name : names) {
            const std::filesystem::path path = folder / to_path(name);
            // Reading a pipe or a device might never end.
            if (name.starts_with('.') || std::filesystem::is_other(path, failed))
                continue;
            if (has_replay_extension(name) || std::filesystem::is_directory(path, failed))
                has_any = add(path) || has_any;
        }
        return has_any;
    }

    std::map<std::filesystem::path, bool> seen_;
};

} // namespace

bool is_folder(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::is_directory(to_path(path), ignored);
}

Result<std::vector<ReplayFile>> find_replays(std::span<const std::string> paths) {
    ReplaySearch search;
    for (const std::string& path : paths) {
        std::error_code ignored;
        if (std::filesystem::status(to_path(path), ignored).type() == std::filesystem::file_type::not_found)
            return fail("there is no such file or folder", {path});
        if (!search.add(to_path(path)))
            return fail("there is no *.replay in this folder; record one with: play --record FILE.replay", {path});
    }
    return std::move(search.found);
}

Result<Replay> open_replay(const Context& context, const std::string& path) {
    LoadOptions options = context.files;
    options.accept_other_content = true;
    Result<Replay> replay = read_file(path).and_then(
        [&](std::string bytes) { return Replay::open(context.program.game, std::move(bytes), options); });
    if (!replay)
        return fail(std::move(replay.error()), path);
    return replay;
}

Result<Tick> ticks_to_replay(const Context& context, const Replay& replay, const std::string& path) {
    const Tick length = replay.last_tick() - replay.first_tick();
    const Tick ticks = context.arguments.ticks.value_or(length);
    if (ticks > length)
        return fail(format("--ticks asks for {}, and the replay has only {}", ticks, length), {path});
    return ticks;
}

} // namespace reprise::harness::detail
