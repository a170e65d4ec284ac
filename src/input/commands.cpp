#include <reprise/input/commands.hpp>

#include <reprise/core/files.hpp>

#include "input/common.hpp"
#include "input/program.hpp"

namespace reprise::input {

CommandSet::CommandSet(std::initializer_list<CommandId> ids) {
    for (const CommandId id : ids)
        insert(id);
}

void CommandSet::insert(CommandId id) {
    REPRISE_EXPECTS_OR_FAULT(id < max_commands, "no command list has this id");
    ids_[id] = true;
}

void CommandSet::erase(CommandId id) {
    if (contains(id))
        ids_[id] = false;
}

Result<CommandList> CommandList::load(std::string_view path) {
    return read_file(path, max_text_size).and_then([&](const std::string& bytes) { return parse(bytes, path); });
}

Result<CommandList> CommandList::parse(std::string_view text, std::string_view file) {
    const Result<Json> json = Json::parse(text, file);
    // For a file that is neither, the name only chooses the message.
    if (!json && (is_mugen(text) || lower_case(file).ends_with(".cmd")))
        return parse_mugen(text, file).and_then(compile);
    return json.and_then(from_json);
}

Result<CommandList> CommandList::from_json(const Json& json) {
    Error errors;
    CommandFile file = detail::read_command_file(json, errors);
    const Json* buttons = json.find("buttons");
    return detail::compile_program(std::move(file), std::move(errors),
                                   (buttons != nullptr ? *buttons : json).location())
        .map([](auto program) { return CommandList(std::move(program)); });
}

Result<CommandList> CommandList::compile(CommandFile file) {
    return detail::compile_program(std::move(file)).map([](auto program) { return CommandList(std::move(program)); });
}

Result<Ref<CommandList>> CommandList::add_to(Content& content, std::string_view name) const {
    return content.add(name, *this, detail::hashed_text(*program_));
}

reprise::detail::ItemFacts CommandList::item_facts(const Content&) const {
    return {detail::content_hash(*program_), program_->fingerprint};
}

std::size_t CommandList::size() const {
    return program_->commands.size();
}

const std::string& CommandList::name(CommandId id) const {
    REPRISE_EXPECTS_OR_FAULT(id < size(), "the command list has no command of this id");
    return program_->commands[id].name;
}

std::optional<CommandId> CommandList::find(std::string_view name) const {
    return program_->find(name);
}

Result<CommandId> CommandList::id(std::string_view name) const {
    if (const auto found = find(name))
        return *found;
    return fail(detail::unknown_command(*program_, name));
}

Result<CommandSet> CommandList::set(std::initializer_list<std::string_view> names) const {
    CommandSet ids;
    Error errors;
    for (const std::string_view name : names) {
        if (const Result<CommandId> found = id(name))
            ids.insert(*found);
        else
            errors.diagnostics.push_back(found.error().diagnostics[0]);
    }
    if (!errors.diagnostics.empty())
        return fail(std::move(errors));
    return ids;
}

const CommandFile& CommandList::source() const {
    return program_->source;
}

} // namespace reprise::input
