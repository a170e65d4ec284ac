#include <reprise/core/text.hpp>
#include <reprise/input/command_file.hpp>
#include <reprise/input/pad.hpp>

#include "check/internal/file_kinds.hpp"
#include "studio/encoding.hpp"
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

/// The folder may hold a game's sources and scripts too, which are none of the studio's business.
bool is_content_text(const ContentFolder& folder, const std::string& name) {
    return has_ending(name, ".json") || has_ending(name, ".cmd") || has_ending(name, ".trace") ||
           holds_mugen_commands(folder, name);
}

Result<std::string> content_name_in(const ContentFolder& folder, const Json& request) {
    Result<std::string> name = string_in(request, "path");
    if (name && !is_content_text(folder, *name))
        return fail("the studio edits only files that end in .json, .cmd or .trace, and MUGEN command files", {*name});
    return name;
}

std::string version_json(std::string_view bytes) {
    return json_quote(to_hex(hash_bytes(bytes)));
}

std::string_view kind_of_text(std::string_view name, std::string_view text) {
    const Result<Json> json = Json::parse(text);
    const check::FileKind* kind = check::kind_of(name, text, json ? &*json : nullptr);
    return kind != nullptr ? kind->id : "json";
}

/// Lists the files that the studio can open. The page asks often, so a file is read only when it has changed.
class Listing {
public:
    explicit Listing(const ContentFolder& folder) : folder_(&folder) {}

    Result<std::string> operator()(const Json& /*request*/) {
        std::map<std::string, Known> now;
        for (const ContentFolder::File& file : folder_->list()) {
            const auto old = known_.find(file.name);
            const bool is_same = old != known_.end() && old->second.stamp == file.stamp;
            now[file.name] = {file.stamp, is_same ? old->second.kind : kind_of_file(file.name)};
        }
        known_ = now;
        std::erase_if(now, [](const std::pair<const std::string, Known>& file) { return file.second.kind.empty(); });
        return json_array(now, [](const std::pair<const std::string, Known>& file) {
            return json_object({{"path", json_quote(file.first)},
                                {"kind", json_quote(file.second.kind)},
                                {"stamp", json_quote(to_hex(file.second.stamp))}});
        });
    }

private:
    struct Known {
        std::uint64_t stamp = 0;
        std::string_view kind;
    };

    [[nodiscard]] std::string_view kind_of_file(const std::string& name) const {
        if (is_content_text(*folder_, name))
            return kind_of_text(name, folder_->files().read(name).value_or(""));
        return has_ending(name, ".replay") ? "replay" : has_ending(name, ".save") ? "save" : "";
    }

    const ContentFolder* folder_;
    std::map<std::string, Known> known_;
};

Result<std::string> describe_studio(Studio& studio, const Json& /*request*/) {
    const bool has_replay = studio.game != nullptr && !studio.game->files.empty();
    return json_object({{"game", studio.game != nullptr ? json_quote(studio.game->debuggee.game.name) : "null"},
                        {"folder", json_quote(studio.folder.path())},
                        {"replay", has_replay ? json_quote(studio.game->files[0]) : "null"}});
}

Result<std::string> read_content_file(Studio& studio, const Json& request) {
    return content_name_in(studio.folder, request).and_then([&](const std::string& name) {
        return studio.folder.read(name, max_text_size).map([&](const std::string& bytes) {
            const std::string text = decode_text(bytes);
            return json_object({{"text", json_quote(text)},
                                {"version", version_json(bytes)},
                                {"kind", json_quote(kind_of_text(name, text))}});
        });
    });
}

/// Writes only over the `version` that the page last saw, which is null for a file that should not be there yet.
Result<std::string> write_content_file(Studio& studio, const Json& request) {
    const Result<std::string> name = content_name_in(studio.folder, request);
    const Result<std::string> text = name.and_then([&](const std::string&) { return string_in(request, "text"); });
    if (!text)
        return fail(text.error());
    const bool exists = studio.folder.has(*name);
    const Result<std::string> old = exists
                                        ? studio.folder.read(*name, max_text_size)
                                        : studio.folder.resolve(*name).map([](const auto&) { return std::string(); });
    if (!old)
        return fail(old.error());
    const std::string version = exists ? version_json(*old) : "null";
    if (version != string_in(request, "version").map(json_quote).value_or("null"))
        return json_object({{"saved", "false"}, {"version", version}});
    const std::string bytes = encode_like(*old, *text);
    return studio.folder.write(*name, bytes).map([&] {
        ++studio.saves;
        return json_object({{"saved", "true"}, {"version", version_json(bytes)}});
    });
}

/// As text, since the file may have comments.
Result<std::string> give_catalogue(Studio& studio, const Json& request) {
    return studio.catalogue(string_in(request, "path").value_or("")).map([](const std::string& text) {
        return json_object({{"text", json_quote(text)}});
    });
}

/// `others` holds the unsaved texts of other files, by name.
Result<std::string> check_unsaved(Studio& studio, const Json& request) {
    const Result<std::string> name = content_name_in(studio.folder, request);
    const Result<std::string> text = name.and_then([&](const std::string&) { return string_in(request, "text"); });
    if (!text)
        return fail(text.error());
    const Json* others = request.find("others");
    const script::Files files{[&](const std::string& wanted) -> Result<std::string> {
        if (wanted == *name)
            return *text;
        const Json* unsaved = others != nullptr ? others->find(wanted) : nullptr;
        return unsaved != nullptr ? unsaved->text() : studio.folder.files().read(wanted);
    }};
    const bool game_names_buttons = studio.game != nullptr && !studio.game->debuggee.buttons.empty();
    std::vector<std::string> buttons = game_names_buttons ? studio.game->debuggee.buttons : input::default_buttons();
    const Result<check::Checked> checked =
        check::check_file({*name, *text, &buttons, [&] { return studio.known_types(*name); }, files, *name});
    return json_object({{"ok", json_bool(checked.has_value())},
                        {"summary", json_quote(checked ? checked->summary : "")},
                        {"diagnostics", diagnostics_json(checked ? checked->warnings : checked.error().diagnostics)}});
}

} // namespace

void add_file_routes(Routes& routes, Studio& studio) {
    const auto add = [&](const char* name, Result<std::string> (*handler)(Studio&, const Json&)) {
        routes.add_text(name, [&studio, handler](const Json& request) { return handler(studio, request); });
    };
    add("info", describe_studio);
    routes.add_text("files/list", Listing(studio.folder));
    add("files/read", read_content_file);
    add("files/write", write_content_file);
    add("catalogue", give_catalogue);
    add("check", check_unsaved);
}

} // namespace reprise::studio
