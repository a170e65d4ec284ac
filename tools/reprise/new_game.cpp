#include <filesystem>

#include <reprise/core/files.hpp>
#include <reprise/core/text.hpp>

#include "actions.hpp"
#include "core/internal/paths.hpp"
#include "game_name.hpp"
#include "harness/internal/process.hpp"
#include "output.hpp"

namespace reprise::tool {
namespace {

namespace fs = std::filesystem;
using detail::path_text;
using detail::to_path;

struct TemplateFile {
    std::string_view name;
    std::string_view text;
};

const std::vector<TemplateFile> template_files{
#include "template_files.inc"
};

/// The template calls itself "My Game", and its program my_game. Both are replaced in one pass, so that a game
/// whose name holds one of them is not renamed twice.
std::string renamed(const TemplateFile& file, const std::string& name) {
    constexpr std::string_view title = "My Game";
    constexpr std::string_view program = "my_game";
    std::string text;
    for (std::string_view rest = file.text; !rest.empty();) {
        std::size_t length = 1;
        if (rest.starts_with(title)) {
            text += file.name.ends_with(".md") ? escaped_for_markdown(name) : escaped_for_cpp(name);
            length = title.size();
        } else if (rest.starts_with(program)) {
            text += program_name(name);
            length = program.size();
        } else {
            text += rest.front();
        }
        rest.remove_prefix(length);
    }
    return text;
}

/// Makes files and the folders above them, and removes all that it made unless told to keep it.
class Draft {
public:
    Draft() = default;
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() {
        std::error_code ignored;
        for (; !made_.empty(); made_.pop_back())
            fs::remove(made_.back(), ignored);
    }

    Result<> write(const fs::path& file, std::string_view text) {
        Result<> done = make_folder(file.parent_path()).and_then([&] { return write_file(path_text(file), text); });
        if (done)
            made_.push_back(file);
        return done;
    }

    void keep() { made_.clear(); }

private:
    Result<> make_folder(const fs::path& folder) {
        std::error_code error;
        if (!folder.has_relative_path() || fs::is_directory(folder, error))
            return {};
        REPRISE_TRY(make_folder(folder.parent_path()));
        if (fs::create_directory(folder, error))
            made_.push_back(folder);
        if (error)
            return fail("cannot make the folder: " + error.message(), {path_text(folder)});
        return {};
    }

    std::vector<fs::path> made_;
};

/// Fails unless the folder is new or empty. Gives its absolute path, without a slash at its end.
Result<fs::path> vacant_folder(const std::string& given) {
    if (given.empty())
        return fail("the folder's name is empty; \".\" is the current folder");
    std::error_code error;
    fs::path folder = fs::absolute(to_path(given), error);
    if (!error)
        folder = fs::weakly_canonical(folder, error);
    if (!error && fs::exists(folder, error)) {
        if (!fs::is_directory(folder, error))
            return fail("this is a file; name a new or empty folder", {given});
        if (const fs::directory_iterator first(folder, error); first != fs::directory_iterator())
            return fail("the folder is not empty (it has \"" + path_text(first->path().filename()) +
                            "\"); name a new or empty one",
                        {given});
    }
    if (error)
        return fail("cannot use the folder: " + error.message(), {given});
    return folder.has_filename() ? folder : folder.parent_path();
}

/// The CMake option that finds the Reprise that this program is part of, with a blank before it. Empty if it is
/// unknown.
std::string option_for_reprise() {
    const fs::path prefix = harness::detail::own_program().parent_path().parent_path();
    std::error_code ignored;
    if (prefix.empty())
        return {};
    if (fs::is_directory(prefix / "include" / "reprise", ignored))
        return " " + shell_word("-DCMAKE_PREFIX_PATH=" + path_text(prefix));
    // A build tree's cache names its sources. Some generators put programs one folder deeper.
    constexpr std::string_view key = "\nreprise_SOURCE_DIR:STATIC=";
    for (const fs::path& tree : {prefix, prefix.parent_path()}) {
        const std::string cache = read_file(path_text(tree / "CMakeCache.txt")).map(decode_text).value_or("");
        if (const std::size_t found = cache.find(key); found != std::string::npos) {
            const std::size_t start = found + key.size();
            return " " + shell_word("-DREPRISE_CHECKOUT=" + cache.substr(start, cache.find('\n', start) - start));
        }
    }
    return {};
}

void warn_if_unbuildable(const fs::path& folder) {
    const std::string path = path_text(folder.relative_path());
    for (const std::string_view part : {";", "\\", "|", "$<", "$(", "\n"})
        if (path.find(part) != std::string::npos)
            return print_warning("CMake cannot build under a path that has " +
                                     (part == "\n" ? "a line break" : shell_word(part)) +
                                     ", so rename or move the folder first",
                                 {path_text(folder)});
}

std::string next_steps(const std::string& given, const fs::path& folder, const std::string& program) {
    std::error_code ignored;
    std::string steps;
    if (!fs::equivalent(folder, ".", ignored)) {
        // A shell reads ".." and a leading dash in its own way.
        const bool is_clear = given.find("..") == std::string::npos && !given.starts_with('-');
        steps += "    cd " + shell_word(is_clear ? given : path_text(folder)) + "\n";
    }
    const bool defeats_make = path_text(folder.relative_path()).find_first_of("\":#") != std::string::npos;
    steps += "    cmake -B build" + std::string(defeats_make ? " -G Ninja" : "") + option_for_reprise() + "\n";
    steps += "    cmake --build build --parallel 4\n";
#ifdef _WIN32
    return steps + "    build\\bin\\" + program + "\n";
#else
    return steps + "    build/bin/" + program + "\n";
#endif
}

} // namespace

Result<> new_game(const std::string& folder) {
    const Result<fs::path> path = vacant_folder(folder);
    REPRISE_TRY(path);
    const std::string name = detail::valid_utf8(path_text(path->filename()));
    Draft draft;
    for (const TemplateFile& file : template_files)
        REPRISE_TRY(draft.write(*path / file.name, renamed(file, name)));
    draft.keep();
    warn_if_unbuildable(*path);
    print("Made the game " + name + ". To build and play it:\n\n" + next_steps(folder, *path, program_name(name)) +
          "\nIts README.md lists the other commands: synctest, verify, nettest, studio and host.\n");
    return {};
}

} // namespace reprise::tool
