#include "check/internal/check_file.hpp"

#include <algorithm>

#include <reprise/actor/cutscene.hpp>
#include <reprise/ai/tree.hpp>
#include <reprise/core/files.hpp>
#include <reprise/core/text.hpp>
#include <reprise/input/commands.hpp>
#include <reprise/script/library.hpp>
#include <reprise/space/tiled.hpp>

#include "core/internal/paths.hpp"
#include "input/internal/trace_words.hpp"

namespace reprise::check {
namespace {

std::string counted(std::size_t count, std::string_view noun) {
    return (std::to_string(count) + " ").append(noun).append(count == 1 ? "" : "s");
}

Result<Checked> check_commands(const SourceFile& file, Result<Json>& json) {
    const Result<input::CommandList> list =
        json ? input::CommandList::from_json(*json) : input::CommandList::parse(file.bytes, file.path);
    return list.map([&](const input::CommandList& commands) {
        const std::size_t entries = commands.source().commands.size();
        *file.buttons = commands.source().buttons;
        std::string summary = counted(entries, "command");
        if (commands.size() != entries)
            summary += " under " + counted(commands.size(), "name");
        return Checked{summary, commands.source().warnings};
    });
}

Result<Checked> check_trace(const SourceFile& file, Result<Json>& /*json*/) {
    const auto check_word = [&](const input::detail::TraceWord& word) {
        // Only a game can judge its own fields and events.
        if (word.text.starts_with('!') || word.text.find('=') != std::string::npos ||
            lower_case(word.text) == "disconnected")
            return Result<>();
        return input::detail::parse_key(word, *file.buttons).map([](input::Pad /*key*/) {});
    };
    std::size_t ticks = 0;
    const auto count = [&](const input::detail::TraceRun& run) { ticks += run.count; };
    return input::detail::parse_trace(file.bytes, file.path, check_word, count).map([&] {
        return Checked{counted(ticks, "tick")};
    });
}

/// Checks a JSON file that names a game's types. `count` gives how many of `noun` a good one has.
Result<Checked> check_with_types(const SourceFile& file, const Result<Json>& json, std::string_view noun,
                                 Result<std::size_t> (*count)(const Json&, const fsm::Catalogue*)) {
    REPRISE_TRY(json);
    const Result<std::optional<Json>> catalogue = file.catalogue();
    REPRISE_TRY(catalogue);
    if (!*catalogue)
        return count(*json, nullptr).map([&](std::size_t found) {
            return Checked{counted(found, noun) +
                           "; without a catalogue, the game's types and their fields were not checked"};
        });
    return fsm::Catalogue::from_json(**catalogue)
        .and_then([&](const fsm::Catalogue& types) { return count(*json, &types); })
        .map([&](std::size_t found) { return Checked{counted(found, noun)}; });
}

Result<Checked> check_machine(const SourceFile& file, Result<Json>& json) {
    return check_with_types(file, json, "state", [](const Json& machine, const fsm::Catalogue* types) {
        return fsm::InstructionSet::check(machine, types).map([](const fsm::InstructionSet& set) {
            return set.states().size();
        });
    });
}

Result<Checked> check_timeline(const SourceFile& file, Result<Json>& json) {
    return check_with_types(file, json, "step", actor::Timeline::check);
}

Result<Checked> check_tree(const SourceFile& file, Result<Json>& json) {
    return check_with_types(file, json, "node", ai::Tree::check);
}

/// The loader of graphs and templates reads its files by itself, so this frees `json`: a large file should not be in
/// memory twice.
Result<Content> content_for_loader(const SourceFile& file, Result<Json>& json) {
    json = Json();
    return file.catalogue().and_then(checking_content);
}

Result<Checked> check_graph(const SourceFile& file, Result<Json>& json) {
    return content_for_loader(file, json).and_then([&](Content content) {
        return script::Graph::add_to(content, file.content, file.name).map([&](Ref<script::Graph> graph) {
            return Checked{counted(content[graph].size(), "node"), content[graph].warnings()};
        });
    });
}

Result<Checked> check_template(const SourceFile& file, Result<Json>& json) {
    return content_for_loader(file, json).and_then([&](Content content) {
        return script::Template::add_to(content, file.content, file.name).map([&](Ref<script::Template> entity) {
            return Checked{"an entity with " + counted(content[entity].graphs.size(), "graph")};
        });
    });
}

Result<Checked> check_catalogue(const SourceFile& /*file*/, Result<Json>& json) {
    return json.and_then(fsm::Catalogue::from_json).map([](const fsm::Catalogue& catalogue) {
        return Checked{counted(catalogue.entries().size(), "type")};
    });
}

/// Reads `map` as if it were in the folder of `file`.
Result<space::Stage> read_map(const SourceFile& file, std::string_view map) {
    using reprise::detail::path_text;
    using reprise::detail::to_path;
    return space::parse_tiled(map, file.path, {}, [&](const std::string& other) -> Result<std::string> {
        const auto beside = [&](const std::string& path) { return to_path(path).parent_path() / to_path(other); };
        if (other == path_text(to_path(file.path).filename()))
            return file.bytes;
        if (file.is_on_disk)
            return read_file(path_text(beside(file.path)), max_text_size);
        return file.content.read(path_text(beside(file.name).lexically_normal()));
    });
}

Result<Checked> check_map(const SourceFile& file, Result<Json>& json) {
    json = Json();
    return read_map(file, file.bytes).map([&](const space::Stage& stage) {
        Checked checked{"a stage with " + counted(stage.edges().size(), "edge") + " and " +
                        counted(stage.objects().size(), "object")};
        if (stage.edges().empty())
            checked.warnings.push_back({"nothing in this map is solid, unless the game names layers in "
                                        "TiledOptions::solid_layers; give a layer, a tile or an object a bool "
                                        "property \"solid\", or draw collision shapes on tiles",
                                        {file.path},
                                        Severity::warning});
        return checked;
    });
}

/// A tileset or a template is checked through a small map that uses it.
Result<Checked> check_map_part(const SourceFile& file, const std::string& tilesets, const std::string& object,
                               const std::string& summary) {
    return read_map(file, R"({"width": 0, "height": 0, "tilewidth": 1, "tileheight": 1, "tilesets": [)" + tilesets +
                              R"(], "layers": [{"type": "objectgroup", "objects": [)" + object + "]}]}")
        .map([&](const space::Stage& /*stage*/) { return Checked{summary}; });
}

std::string quoted_file_name(const SourceFile& file) {
    return json_quote(reprise::detail::path_text(reprise::detail::to_path(file.path).filename()));
}

Result<Checked> check_tileset(const SourceFile& file, Result<Json>& json) {
    REPRISE_TRY(json);
    const Json* tiles = json->find("tiles");
    const Json* id = tiles != nullptr && !tiles->items().empty() ? tiles->items()[0].find("id") : nullptr;
    const Fixed first = id != nullptr ? Fixed::parse(id->text()).value_or(0) : 0;
    return check_map_part(file, R"({"firstgid": 1, "source": )" + quoted_file_name(file) + "}",
                          R"({"gid": )" + to_string(first + 1) + "}", "a tileset");
}

Result<Checked> check_object_template(const SourceFile& file, Result<Json>& json) {
    REPRISE_TRY(json);
    return check_map_part(file, "", R"({"template": )" + quoted_file_name(file) + "}", "an object template");
}

/// A kind of content file, and the clues that tell it from the others. A clue is empty where a kind has none.
/// To add a kind, write its function and add its row.
struct FileKind {
    std::string_view id;
    std::string_view name;   ///< For messages.
    std::string_view format; ///< The JSON key `format`, without its `/VERSION`.
    std::string_view ending; ///< The end of the file's name, in lower case.
    std::string_view key;    ///< A top-level JSON key that only this kind has.
    /// `json` is the file as it was parsed to tell its kind. A check that has no use for it may free it.
    Result<Checked> (*check)(const SourceFile& file, Result<Json>& json);
};

constexpr std::array<FileKind, 12> file_kinds{{
    {"commands", "command list", "reprise-commands", "commands.json", "commands", check_commands},
    {"mugen", "MUGEN command file", "", ".cmd", "", check_commands},
    {"trace", "trace", "", ".trace", "", check_trace},
    {"machine", "state machine", "reprise-machine", "machine.json", "states", check_machine},
    {"timeline", "timeline", "reprise-timeline", "timeline.json", "steps", check_timeline},
    {"tree", "behaviour tree", "reprise-tree", "tree.json", "root", check_tree},
    {"graph", "graph", "reprise-graph", "graph.json", "links", check_graph},
    {"entity", "entity template", "reprise-entity", "entity.json", "components", check_template},
    {"catalogue", "catalogue", "reprise-catalogue", "catalogue.json", "catalogue", check_catalogue},
    {"map", "Tiled map", "", ".tmj", "tilesets", check_map},
    {"tileset", "Tiled tileset", "", ".tsj", "tilecount", check_tileset},
    {"template", "Tiled template", "", ".tj", "object", check_object_template},
}};

template <class Matches>
const FileKind* first_kind(std::string_view FileKind::*clue, const Matches& matches) {
    const auto found = std::find_if(file_kinds.begin(), file_kinds.end(),
                                    [&](const FileKind& kind) { return !(kind.*clue).empty() && matches(kind.*clue); });
    return found != file_kinds.end() ? &*found : nullptr;
}

Failure unknown_kind(const std::string& path, const Result<Json>& json) {
    std::string message = "cannot tell what kind of file this is";
    std::vector<std::string_view> keys;
    for (const FileKind& kind : file_kinds) {
        message.append(kind.name.starts_with('e') ? "; an " : "; a ").append(kind.name);
        message += kind.key.empty() ? " ends in " + json_quote(kind.ending) : " has the key " + json_quote(kind.key);
        keys.push_back(kind.key);
    }
    for (const Json& member : json ? json->items() : std::span<const Json>())
        if (const std::string hint = reprise::detail::suggestion(member.key(), keys); !hint.empty())
            return fail("cannot tell what kind of file this is: unknown key " + json_quote(member.key()) + hint,
                        member.key_location());
    return fail(message, {path});
}

/// A MUGEN file is recognised by its sections, whatever its name. Any other is of the kind that its `format` names;
/// failing that, of the kind that its name's ending or else one of its keys points to. Null if no clue fits.
const FileKind* find_kind(std::string_view path, std::string_view bytes, const Result<Json>& json) {
    if (!json && input::is_mugen(bytes))
        return first_kind(&FileKind::id, [](std::string_view id) { return id == "mugen"; });
    const std::string name = lower_case(path);
    const FileKind* kind = nullptr;
    if (const Json* format = json ? json->find("format") : nullptr)
        kind = first_kind(&FileKind::format, [&](std::string_view known) {
            return known == format->text().substr(0, format->text().find('/'));
        });
    if (kind == nullptr)
        kind = first_kind(&FileKind::ending, [&](std::string_view ending) { return name.ends_with(ending); });
    if (kind == nullptr && json)
        kind = first_kind(&FileKind::key, [&](std::string_view key) { return json->find(key) != nullptr; });
    return kind;
}

} // namespace

std::string_view kind_of(std::string_view path, std::string_view bytes) {
    const FileKind* kind = find_kind(path, bytes, Json::parse(bytes));
    return kind != nullptr ? kind->id : "";
}

Result<Checked> check_file(const SourceFile& file) {
    Result<Json> json = Json::parse(file.bytes, file.path);
    if (const FileKind* kind = find_kind(file.path, file.bytes, json))
        return kind->check(file, json);
    if (!json && (lower_case(file.path).ends_with(".json") || trim(decode_text(file.bytes)).starts_with('{')))
        return fail(json.error());
    if (lower_case(file.path).ends_with(".tmx"))
        return check_map(file, json); // It says how to save the map as JSON.
    REPRISE_TRY(parse_text(file.bytes, file.path));
    return unknown_kind(file.path, json);
}

Result<Content> checking_content(const std::optional<Json>& catalogue) {
    Content content;
    if (!catalogue)
        return content;
    const Result<script::Library> library = script::Library::from_json(*catalogue);
    REPRISE_TRY(library);
    return library->add_to(content).map([&] { return content; });
}

} // namespace reprise::check
