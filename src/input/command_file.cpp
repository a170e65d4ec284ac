#include <limits>

#include "input/common.hpp"
#include "input/program.hpp"

namespace reprise::input {
namespace {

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

std::string json_strings(std::span<const std::string> strings) {
    std::string list;
    for (const std::string& text : strings)
        list += (list.empty() ? "" : ", ") + json_quote(text);
    return "[" + list + "]";
}

std::string entry_json(const CommandSpec& spec) {
    const CommandSpec usual;
    std::string json = detail::format(R"("name": {}, "command": {})", json_quote(spec.name), json_quote(spec.command));
    const auto add = [&](bool needed, std::string_view key, const auto& value) {
        if (needed)
            json += detail::format(R"(, "{}": {})", key, value);
    };
    add(spec.clears, "clears", true);
    add(spec.priority != usual.priority, "priority", spec.priority);
    add(spec.window != usual.window, "window", spec.window);
    add(spec.time.has_value(), "time", spec.time.value_or(0));
    add(spec.buffer != usual.buffer, "buffer", spec.buffer);
    add(spec.grace != usual.grace, "grace", spec.grace);
    add(spec.chord != usual.chord, "chord", spec.chord);
    add(!spec.reuses.empty(), "reuses", json_strings(spec.reuses));
    add(spec.ages_frozen, "ages_frozen", true);
    add(spec.facing != usual.facing, "facing", json_quote(facing_rule_names[static_cast<std::size_t>(spec.facing)]));
    add(spec.rules != usual.rules, "rules", json_quote(match_rules_names[static_cast<std::size_t>(spec.rules)]));
    add(!spec.shared, "shared", false);
    return "{" + json + "}";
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

std::string to_json(const CommandFile& commands) {
    std::string json = detail::format("{{\n  \"format\": \"{}\",\n", command_file_format);
    if (commands.socd != Socd::neutral)
        json += detail::format("  \"socd\": \"{}\",\n", socd_names[static_cast<std::size_t>(commands.socd)]);
    if (commands.buttons != default_buttons())
        json += detail::format("  \"buttons\": {},\n", json_strings(commands.buttons));
    std::string groups;
    for (const ButtonGroup& group : commands.groups)
        groups +=
            detail::format("{}{}: {}", groups.empty() ? "" : ", ", json_quote(group.name), json_strings(group.buttons));
    if (!groups.empty())
        json += "  \"groups\": {" + groups + "},\n";
    json += "  \"commands\": [";
    for (const CommandSpec& spec : commands.commands)
        json += (&spec == commands.commands.data() ? "\n    " : ",\n    ") + entry_json(spec);
    return json + "\n  ]\n}\n";
}

} // namespace reprise::input
