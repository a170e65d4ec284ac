#include "harness/outputs.hpp"

#include <fstream>

#include <reprise/core/files.hpp>
#include <reprise/core/json.hpp>
#include <reprise/core/text.hpp>

#include "core/internal/format.hpp"
#include "core/internal/output_file.hpp"
#include "core/internal/paths.hpp"
#include "ecs/internal/trace_file.hpp"
#include "sim/internal/files.hpp"

namespace reprise::harness::detail {
namespace {

namespace fs = std::filesystem;

std::string first_bytes(const fs::path& file) {
    constexpr std::size_t enough_to_tell_the_kind = 64;
    std::string bytes(enough_to_tell_the_kind, '\0');
    std::ifstream stream(file, std::ios::binary);
    stream.read(bytes.data(), std::ssize(bytes));
    bytes.resize(static_cast<std::size_t>(stream.gcount()));
    return bytes;
}

bool is_catalogue(const fs::path& file) {
    const Result<Json> json = Json::load(path_text(file));
    // A catalogue.json that does not parse may be replaced, since that is how users repair one after a bad merge.
    return json ? json->find("catalogue") != nullptr
                : file.filename() == "catalogue.json" && !kind_of_file(first_bytes(file));
}

bool holds(Output kind, const fs::path& file) {
    switch (kind) {
    case Output::save: return kind_of_file(first_bytes(file)) == FileKind::save;
    case Output::replay: return kind_of_file(first_bytes(file)) == FileKind::replay;
    case Output::profile: return first_bytes(file).starts_with(trace_opening);
    case Output::catalogue: break;
    }
    return is_catalogue(file);
}

Result<> check_replaceable(Output kind, const std::string& path) {
    constexpr std::array<std::string_view, 4> nouns{"save", "replay", "profile", "catalogue"};
    const fs::path file = destination(to_path(path));
    std::error_code ignored;
    if (!fs::is_regular_file(file, ignored) || fs::is_empty(file, ignored) || holds(kind, file))
        return {};
    return fail(format("this is no {}, so it is not replaced; name a new file", nouns[static_cast<std::size_t>(kind)]),
                {path});
}

bool is_same_file(const std::string& left, const std::string& right) {
    if (left.empty() || right.empty())
        return false;
    const fs::path file = destination(to_path(left));
    std::error_code ignored;
    return !file.empty() && !fs::is_other(file, ignored) && file == destination(to_path(right));
}

Result<> check_distinct(const Arguments& arguments) {
    for (const std::string* other : {&arguments.save, &arguments.load})
        if (is_same_file(arguments.record, *other))
            return fail("the replay would take the place of the save; give them different names", {arguments.record});
    if (is_same_file(arguments.record, arguments.first_file))
        return fail("the new replay would take the place of the one that is played; give it another name",
                    {arguments.record});
    std::vector<std::string> others = arguments.replays;
    others.insert(others.end(), {arguments.save, arguments.load, arguments.record, arguments.first_file});
    for (const std::string& other : others)
        if (is_same_file(arguments.perfetto, other))
            return fail("the profile would take the place of a save or a replay; give it another name", {other});
    std::error_code ignored;
    for (const std::string* output : {&arguments.save, &arguments.record, &arguments.perfetto}) {
        if (is_same_file(*output, arguments.ticket))
            return fail("this would take the place of the ticket; give it another name", {*output});
        for (const std::string& who : arguments.players)
            if (is_same_file(*output, who) && fs::exists(to_path(who), ignored))
                return fail("this would take the place of a player's trace; give it another name", {*output});
    }
    return {};
}

} // namespace

Result<> check_output(Output kind, const std::string& path) {
    std::error_code ignored;
    // A device or a pipe can take any output but a replay, which is a file that grows in place.
    if (path.empty() || (kind != Output::replay && fs::is_other(to_path(path), ignored)))
        return {};
    return OutputFile::probe(path).and_then([&] { return check_replaceable(kind, path); });
}

Result<> check_outputs(const Arguments& arguments) {
    REPRISE_TRY(check_distinct(arguments));
    REPRISE_TRY(check_output(Output::save, arguments.save));
    REPRISE_TRY(check_output(Output::replay, arguments.record));
    REPRISE_TRY(check_output(Output::profile, arguments.perfetto));
    // A game that is installed where it cannot write must still play, so only a folder that was asked for is tried.
    return arguments.dumps == Arguments().dumps ? Result<>() : OutputFile::probe(arguments.dumps + "/desync.save");
}

Result<> write_output(Output kind, const std::string& path, std::string_view bytes) {
    return check_replaceable(kind, path).and_then([&] { return write_file(path, bytes); });
}

} // namespace reprise::harness::detail
