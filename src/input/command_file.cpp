#include <algorithm>
#include <limits>

#include "core/internal/json_output.hpp"
#include "input/common.hpp"
#include "input/internal/stored_text.hpp"
#include "input/program.hpp"

namespace reprise::input {
namespace {

using reprise::detail::JsonOutput;

constexpr std::string_view command_file_format = "reprise-commands/1";
constexpr std::array<std::string_view, 4> socd_names{"neutral", "up", "last", "first"};
constexpr std::array<std::string_view, 2> facing_rule_names{"current", "at-input"};
constexpr std::array<std::string_view, 2> match_rules_names{"native", "mugen"};

std::vector<std::string> read_strings(ObjectReader& object, const Json* array) {
    std::vector<std::string> strings;
    for (const Json& item : object.array(array))
        if (auto text = object.string(&item))
            strings.push_back(std::move(*text));
    return strings;
}

/// Overrides those settings of `spec` that `object` has.
void read_settings(ObjectReader& object, CommandSpec& spec) {
    const auto read_number = [&](std::string_view key, auto& value, int least, int most) {
        if (const auto number = object.integer(object.optional(key), least, most))
            value = static_cast<int>(*number);
    };
    spec.clears = object.boolean(object.optional("clears")).value_or(spec.clears);
    spec.ages_frozen = object.boolean(object.optional("ages_frozen")).value_or(spec.ages_frozen);
    read_number("priority", spec.priority, std::numeric_limits<int>::min(), std::numeric_limits<int>::max());
    read_number("window", spec.window, 0, max_window);
    read_number("buffer", spec.buffer, 1, max_command_ticks);
    read_number("grace", spec.grace, 0, max_grace);
    read_number("chord", spec.chord, 0, max_command_ticks);
    if (const Json* time = object.optional("time"); time != nullptr && time->kind() == Json::Kind::null)
        spec.time.reset();
    else
        read_number("time", spec.time, 0, max_command_ticks);
    if (const Json* reuses = object.optional("reuses"))
        spec.reuses = read_strings(object, reuses);
    if (const auto rule = object.choice(object.optional("facing"), facing_rule_names))
        spec.facing = static_cast<FacingRule>(*rule);
    if (const auto rules = object.choice(object.optional("rules"), match_rules_names))
        spec.rules = static_cast<MatchRules>(*rules);
    spec.shared = object.boolean(object.optional("shared")).value_or(spec.shared);
    object.reject_unknown_keys();
}

CommandSpec read_entry(const Json& json, CommandSpec spec, std::size_t number, Error& errors) {
    ObjectReader object(json, errors, detail::format("command {}", number));
    // What is missing has been reported; stand-ins let the rest be checked too.
    spec.name = object.string(object.required("name")).value_or(detail::format("#{}", number));
    object.set_subject("command " + detail::quote(spec.name));
    const Json* command = object.required("command");
    spec.command = object.string(command).value_or("N");
    spec.location = (command != nullptr ? *command : json).location();
    read_settings(object, spec);
    return spec;
}

JsonOutput entry_json(const CommandSpec& spec) {
    const CommandSpec usual;
    JsonOutput json{{"name", spec.name}, {"command", spec.command}};
    const auto add = [&](bool needed, const char* key, JsonOutput value) {
        if (needed)
            json[key] = std::move(value);
    };
    add(spec.clears, "clears", true);
    add(spec.priority != usual.priority, "priority", spec.priority);
    add(spec.window != usual.window, "window", spec.window);
    add(spec.time.has_value(), "time", spec.time.value_or(0));
    add(spec.buffer != usual.buffer, "buffer", spec.buffer);
    add(spec.grace != usual.grace, "grace", spec.grace);
    add(spec.chord != usual.chord, "chord", spec.chord);
    add(!spec.reuses.empty(), "reuses", spec.reuses);
    add(spec.ages_frozen, "ages_frozen", true);
    add(spec.facing != usual.facing, "facing", facing_rule_names[static_cast<std::size_t>(spec.facing)]);
    add(spec.rules != usual.rules, "rules", match_rules_names[static_cast<std::size_t>(spec.rules)]);
    add(!spec.shared, "shared", false);
    return json;
}

JsonOutput command_file_json(const CommandFile& file) {
    JsonOutput json{{"format", command_file_format}};
    if (file.socd != Socd::neutral)
        json["socd"] = socd_names[static_cast<std::size_t>(file.socd)];
    if (file.buttons != default_buttons())
        json["buttons"] = file.buttons;
    for (const ButtonGroup& group : file.groups)
        json["groups"][group.name] = group.buttons;
    JsonOutput& entries = json["commands"] = JsonOutput::array();
    for (const CommandSpec& spec : file.commands)
        entries.push_back(entry_json(spec));
    return json;
}

/// Prints `json` with a line for each of the file's keys and each command; `indent` is that of its items, or 0 if they
/// share a line. A list's content hash is taken over this text, so every space is part of the format of saves and
/// replays, and none can be left to a library.
std::string canonical_layout(const JsonOutput& json, std::size_t indent) {
    using reprise::detail::canonical_quote;
    constexpr std::size_t step = 2;
    if (!json.is_structured())
        return json.is_string() ? canonical_quote(json.get_ref<const std::string&>()) : json.dump();
    std::string text = json.is_object() ? "{" : "[";
    for (auto item = json.begin(); item != json.end(); ++item) {
        if (item != json.begin())
            text += indent == 0 ? ", " : ",";
        if (indent != 0)
            text += '\n' + std::string(indent, ' ');
        if (json.is_object())
            text += canonical_quote(item.key()) + ": ";
        text += canonical_layout(*item, indent == step && item.key() == "commands" ? indent + step : 0);
    }
    if (indent != 0)
        text += '\n' + std::string(indent - step, ' ');
    return text + (json.is_object() ? '}' : ']');
}

std::string canonical_text(const CommandFile& file) {
    return canonical_layout(command_file_json(file), 2) + '\n';
}

/// The list's file, with the names of commands as files store them.
CommandFile with_keys(const detail::Program& program) {
    CommandFile file = program.source;
    const auto to_key = [&](std::string& name) { name = program.commands[program.find(name).value_or(0)].key; };
    for (CommandSpec& spec : file.commands) {
        to_key(spec.name);
        std::for_each(spec.reuses.begin(), spec.reuses.end(), to_key);
    }
    return file;
}

/// The parser skips blanks, even inside a name.
std::string without_any_blank(std::string_view command) {
    std::string kept;
    while (!command.empty()) {
        const std::size_t blank = detail::blank_length(command);
        if (blank == 0)
            kept += command.front();
        command.remove_prefix(std::max<std::size_t>(blank, 1));
    }
    return kept;
}

} // namespace

CommandFile detail::read_command_file(const Json& json, Error& errors) {
    CommandFile file;
    ObjectReader object(json, errors);
    object.choice(object.optional("format"), {command_file_format});
    file.socd = static_cast<Socd>(object.choice(object.optional("socd"), socd_names).value_or(0));
    if (const Json* buttons = object.optional("buttons"))
        file.buttons = read_strings(object, buttons);
    for (const Json& group : object.members(object.optional("groups")))
        file.groups.push_back({group.key(), read_strings(object, &group), group.key_location()});

    CommandSpec defaults;
    if (const Json* settings = object.optional("defaults")) {
        ObjectReader reader(*settings, errors, "defaults");
        read_settings(reader, defaults);
    }
    const std::span<const Json> entries = object.array(object.required("commands"));
    object.reject_unknown_keys();
    if (entries.size() > max_commands)
        object.report(too_many_commands(entries.size()), entries[max_commands].location());
    else
        for (const Json& entry : entries)
            file.commands.push_back(read_entry(entry, defaults, file.commands.size() + 1, errors));
    return file;
}

std::string detail::hashed_text(const Program& program) {
    return stored_text(canonical_text(with_keys(program)));
}

std::uint64_t detail::content_hash(const Program& program) {
    CommandFile file = with_keys(program);
    for (CommandSpec& spec : file.commands)
        spec.command = without_any_blank(spec.command);
    std::sort(file.groups.begin(), file.groups.end(),
              [](const ButtonGroup& a, const ButtonGroup& b) { return a.name < b.name; });
    return hash_bytes(stored_text(canonical_text(file)));
}

std::string to_json(const CommandFile& commands) {
    return reprise::detail::valid_utf8(canonical_text(commands));
}

} // namespace reprise::input
