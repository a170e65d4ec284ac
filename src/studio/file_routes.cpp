#include <reprise/core/text.hpp>
#include <reprise/input/command_file.hpp>
#include <reprise/input/pad.hpp>
#include <reprise/script/library.hpp>

#include "check/internal/check_file.hpp"
#include "studio/editable_text.hpp"
#include "studio/studio.hpp"

namespace reprise::studio {
namespace {

bool has_ending(std::string_view name, std::string_view ending) {
    return lower_case(name).ends_with(ending);
}

/// A MUGEN file may have any name. It must begin like one, so that a script which only quotes one does not count.
bool holds_mugen_commands(const ContentFolder& folder, const std::string& name) {
    constexpr std::size_t largest = std::size_t{1} << 20U;
    const std::string text = decode_text(folder.read(name, largest).value_or(""));
    return trim(text).find_first_of(";[") == 0 && input::is_mugen(text);
}

/// The folder may hold a game's sources and scripts too, which the studio must neither show nor change.
bool is_content_text(const ContentFolder& folder, const std::string& name) {
    return has_ending(name, ".json") || has_ending(name, ".cmd") || has_ending(name, ".trace") ||
           has_ending(name, ".tmj") || has_ending(name, ".tsj") || has_ending(name, ".tj") ||
           holds_mugen_commands(folder, name);
}

Result<std::string> content_name_in(const ContentFolder& folder, const Json& request) {
    Result<std::string> name = string_in(request, "path");
    if (name && !is_content_text(folder, *name))
        return fail(
            "the studio edits only files that end in .json, .cmd, .trace, .tmj, .tsj or .tj, and MUGEN command files",
            {*name});
    return name;
}

/// A hash of a file's bytes, so that a save can tell whether another program has changed them.
std::string version_of(std::string_view bytes) {
    return to_hex(hash_bytes(bytes));
}

/// A file of no known kind opens in the text editor, as JSON.
std::string_view editor_kind(std::string_view name, std::string_view bytes) {
    const std::string_view kind = check::kind_of(name, bytes);
    return kind.empty() ? "json" : kind;
}

/// Empty for a file that the studio cannot open.
std::string_view listed_kind(const ContentFolder& folder, const std::string& name) {
    if (is_content_text(folder, name))
        return editor_kind(name, folder.read(name, max_text_size).value_or(""));
    return has_ending(name, ".replay") ? "replay" : has_ending(name, ".save") ? "save" : "";
}

/// Lists the files that the studio can open. The page asks often, so a file is read only when it has changed.
struct Listing {
    std::map<ContentFolder::File, std::string_view> kinds; ///< Those of the previous listing.

    Result<JsonOutput> operator()(Studio& studio, const Json& /*request*/) {
        const auto known = std::exchange(kinds, {});
        JsonOutput files = JsonOutput::array();
        for (const ContentFolder::File& file : studio.folder.list()) {
            const auto old = known.find(file);
            const std::string_view kind = old != known.end() ? old->second : listed_kind(studio.folder, file.name);
            kinds[file] = kind;
            if (!kind.empty())
                files.push_back({{"path", file.name}, {"kind", kind}, {"stamp", to_hex(file.stamp)}});
        }
        return files;
    }
};

Result<JsonOutput> describe_studio(Studio& studio, const Json& /*request*/) {
    const ServedGame* game = studio.game;
    return JsonOutput{{"game", game != nullptr ? JsonOutput(game->game.name) : JsonOutput()},
                      {"folder", studio.folder.path()},
                      {"replay", game != nullptr && !game->files.empty() ? JsonOutput(game->files[0]) : JsonOutput()}};
}

Result<JsonOutput> read_content_file(Studio& studio, const Json& request) {
    const Result<std::string> name = content_name_in(studio.folder, request);
    REPRISE_TRY(name);
    const Result<std::string> bytes = studio.folder.read(*name, max_text_size);
    REPRISE_TRY(bytes);
    return editable_text(*bytes, *name).map([&](const std::string& text) {
        return JsonOutput{{"text", text}, {"version", version_of(*bytes)}, {"kind", editor_kind(*name, *bytes)}};
    });
}

/// Writes only over the `version` that the page last saw, which is null for a file that should not be there yet.
Result<JsonOutput> write_content_file(Studio& studio, const Json& request) {
    const Result<std::string> name = content_name_in(studio.folder, request);
    const Result<std::string> text = name.and_then([&](const std::string&) { return string_in(request, "text"); });
    REPRISE_TRY(text);
    REPRISE_TRY(studio.folder.resolve(*name));
    const bool exists = studio.folder.has(*name);
    const Result<std::string> old = exists ? studio.folder.read(*name, max_text_size) : std::string();
    REPRISE_TRY(old);
    const std::string version = exists ? version_of(*old) : "";
    if (version != string_in(request, "version").value_or(""))
        return JsonOutput{{"saved", false}, {"version", exists ? JsonOutput(version) : JsonOutput()}};
    const Result<std::string> bytes = edited_bytes(*old, *text, *name);
    REPRISE_TRY(bytes);
    REPRISE_TRY(studio.folder.write(*name, *bytes));
    ++studio.saves;
    return JsonOutput{{"saved", true}, {"version", version_of(*bytes)}};
}

/// The page gets the catalogue as text, since the file may have comments. Without one, it gets the standard nodes.
Result<JsonOutput> give_catalogue(Studio& studio, const Json& request) {
    return studio.find_catalogue(string_in(request, "path").value_or("")).map([](const auto& file) {
        return JsonOutput{{"text", file ? file->text : script::Library::catalogue_json(Content())}};
    });
}

/// `others` holds the unsaved texts of other files, by name.
Result<JsonOutput> check_unsaved(Studio& studio, const Json& request) {
    const Result<std::string> name = content_name_in(studio.folder, request);
    const Result<std::string> text = name.and_then([&](const std::string&) { return string_in(request, "text"); });
    REPRISE_TRY(text);
    const script::Files others = studio.files_with(request.find("others"));
    const script::Files files{[&](const std::string& wanted) { return wanted == *name ? text : others.read(wanted); }};
    const bool game_names_buttons = studio.game != nullptr && !studio.game->buttons.empty();
    std::vector<std::string> buttons = game_names_buttons ? studio.game->buttons : input::default_buttons();
    const Result<check::Checked> checked = check::check_file(
        {*name, loadable_text(*text), &buttons, [&] { return studio.known_types(*name); }, files, *name});
    return JsonOutput{{"ok", checked.has_value()},
                      {"summary", checked ? checked->summary : ""},
                      {"diagnostics", diagnostic_list(checked ? checked->warnings : checked.error().diagnostics)}};
}

} // namespace

Routes file_routes() {
    return {{"info", describe_studio},           {"files/list", Listing()},     {"files/read", read_content_file},
            {"files/write", write_content_file}, {"catalogue", give_catalogue}, {"check", check_unsaved}};
}

} // namespace reprise::studio
