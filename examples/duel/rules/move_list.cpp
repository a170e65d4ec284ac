#include "rules/move_list.hpp"

#include <algorithm>
#include <map>

#include <reprise/core/files.hpp>
#include <reprise/core/json.hpp>
#include <reprise/core/text.hpp>

namespace duel {
namespace move_list {

using namespace reprise;
using input::CommandFile;
using input::CommandSpec;

/// A command without the details in which lists differ: blanks, timings, `~`, `@` and `>`.
std::string motion_of(const std::string& command) {
    std::string motion = lower_case(command);
    std::erase_if(motion,
                  [](char c) { return std::string_view(" \t~@>0123456789").find(c) != std::string_view::npos; });
    return motion;
}

/// `d,df,f,lp` and `d,df,f,lp|mp|hp` as `d,df,f,p`.
std::string with_any_strength(std::string motion) {
    std::erase_if(motion, [](char c) { return c == 'l' || c == 'm' || c == 'h'; });
    for (const std::string_view either : {"p|p", "k|k"})
        for (std::size_t at = motion.find(either); at != std::string::npos; at = motion.find(either))
            motion.erase(at, 2);
    return motion;
}

/// From a motion to the name of one of Duel's commands.
using Motions = std::map<std::string, std::string>;

Result<Motions> read_motions(const std::string& path, const input::CommandList& own) {
    return Json::load(path).and_then([&](const Json& json) -> Result<Motions> {
        Error errors;
        ObjectReader object(json, errors);
        Motions motions;
        for (const Json& command : object.members(object.required("motions"))) {
            if (const Result<input::CommandId> known = own.id(command.key()); !known)
                object.report(known.error().text(), command.key_location());
            for (const Json& motion : object.array(&command))
                motions[motion_of(object.string(&motion).value_or(""))] = command.key();
        }
        object.reject_unknown_keys();
        return errors.diagnostics.empty() ? Result<Motions>(motions) : fail(errors);
    });
}

const CommandSpec* entry_named(const CommandFile& file, const std::string& name) {
    const auto found = std::find_if(file.commands.begin(), file.commands.end(), [&](const CommandSpec& entry) {
        return lower_case(entry.name) == lower_case(name);
    });
    return found != file.commands.end() ? &*found : nullptr;
}

const CommandSpec* entry_with_motion(const CommandFile& own, const Motions& motions, const std::string& command) {
    auto found = motions.find(motion_of(command));
    if (found == motions.end())
        found = motions.find(with_any_strength(motion_of(command)));
    return found != motions.end() ? entry_named(own, found->second) : nullptr;
}

/// Lets Duel's own entries compile in a list that has other names for the six buttons, or fewer of them.
void add_usual_buttons(CommandFile& file) {
    const auto lacks = [&](const std::string& name) {
        return std::none_of(file.buttons.begin(), file.buttons.end(),
                            [&](const std::string& button) { return lower_case(button) == lower_case(name); }) &&
               std::none_of(file.groups.begin(), file.groups.end(), [&](const input::ButtonGroup& group) {
                   return lower_case(group.name) == lower_case(name);
               });
    };
    const std::vector<std::string> usual = input::default_buttons();
    if (file.buttons == usual)
        return;
    for (std::size_t index = 0; index < 6; ++index) {
        if (index == file.buttons.size())
            file.buttons.push_back(lacks(usual[index]) ? usual[index] : "BUTTON" + std::to_string(index + 1));
        if (lacks(usual[index]))
            file.groups.push_back({usual[index], {file.buttons[index]}});
    }
    if (lacks("P"))
        file.groups.push_back({"P", {file.buttons.begin(), file.buttons.begin() + 3}});
    if (lacks("K"))
        file.groups.push_back({"K", {file.buttons.begin() + 3, file.buttons.begin() + 6}});
}

void warn_of(CommandFile& file, const std::string& path, std::string message, const std::vector<std::string>& names) {
    for (auto name = names.begin(); name != names.end(); ++name)
        if (std::find(names.begin(), name, *name) == name)
            message += (name == names.begin() ? ": " : ", ") + json_quote(*name);
    if (!names.empty())
        file.warnings.push_back({message, {path}, Severity::warning});
}

CommandFile fit(const CommandFile& other, const std::string& path, bool is_mugen, const CommandFile& own,
                const Motions& motions) {
    CommandFile fitted = other;
    fitted.commands.clear();
    std::vector<std::string> unused;
    for (CommandSpec entry : other.commands) {
        const CommandSpec* named = entry_named(own, entry.name);
        const CommandSpec* target = named != nullptr ? named : entry_with_motion(own, motions, entry.command);
        if (target == nullptr) {
            unused.push_back(entry.name);
            continue;
        }
        entry.name = target->name;
        if (is_mugen || named == nullptr) { // Such an entry was not written with Duel's other commands in mind.
            entry.priority = target->priority;
            entry.clears = target->clears;
            entry.buffer = std::max(entry.buffer, target->buffer);
        }
        const auto repeats = [&](const CommandSpec& kept) {
            return kept.name == entry.name && kept.command == entry.command;
        };
        std::erase_if(entry.reuses, [&](const std::string& name) { return entry_named(own, name) == nullptr; });
        for (std::string& name : entry.reuses)
            name = entry_named(own, name)->name;
        if (std::none_of(fitted.commands.begin(), fitted.commands.end(), repeats))
            fitted.commands.push_back(entry);
    }

    std::vector<std::string> missing;
    const CommandFile mapped = fitted;
    for (const CommandSpec& entry : own.commands) {
        if (entry_named(mapped, entry.name) == nullptr) {
            missing.push_back(entry.name);
            fitted.commands.push_back(entry);
        }
    }
    add_usual_buttons(fitted);
    warn_of(fitted, path, "Duel has no move for these commands", unused);
    warn_of(fitted, path, "nothing maps to these commands, so they keep Duel's own input", missing);
    return fitted;
}

} // namespace move_list

reprise::Result<reprise::input::CommandList> load_move_list(const std::string& folder, const std::string& other) {
    using namespace move_list;
    Result<input::CommandList> own = input::CommandList::load(folder + "/commands.json");
    if (!own || other.empty())
        return own;
    return read_motions(folder + "/motions.json", *own).and_then([&](const Motions& motions) {
        // A MUGEN file may be in any encoding, which `read_text` would refuse.
        return read_file(other, max_text_size).and_then([&](const std::string& text) {
            return input::CommandList::parse(text, other).and_then([&](const input::CommandList& list) {
                return input::CommandList::compile(
                    fit(list.source(), other, input::is_mugen(text), own->source(), motions));
            });
        });
    });
}

} // namespace duel
