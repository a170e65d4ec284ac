#include <algorithm>

#include <reprise/core/json.hpp>
#include <reprise/core/text.hpp>
#include <reprise/input/pad.hpp>

#include "actions.hpp"
#include "file_kinds.hpp"
#include "output.hpp"

namespace reprise::tool {
namespace {

template <class Matches>
const FileKind* first_kind(std::string_view FileKind::*clue, const Matches& matches) {
    const auto found = std::find_if(file_kinds.begin(), file_kinds.end(),
                                    [&](const FileKind& kind) { return !(kind.*clue).empty() && matches(kind.*clue); });
    return found != file_kinds.end() ? &*found : nullptr;
}

Failure unknown_kind(const std::string& path, const Json* json) {
    std::string message = "cannot tell what kind of file this is";
    std::vector<std::string_view> keys;
    for (const FileKind& kind : file_kinds) {
        message.append("; a ").append(kind.name);
        message += kind.key.empty() ? " ends in " + json_quote(kind.ending) : " has the key " + json_quote(kind.key);
        keys.push_back(kind.key);
    }
    for (const Json& member : json != nullptr ? json->items() : std::span<const Json>())
        if (const std::string hint = detail::suggestion(member.key(), keys); !hint.empty())
            return fail("cannot tell what kind of file this is: unknown key " + json_quote(member.key()) + hint,
                        member.key_location());
    return fail(message, {path});
}

Result<Checked> check_file(const SourceFile& file) {
    const Result<Json> json = Json::parse(file.text, file.path);
    const std::string name = lower_case(file.path);
    const FileKind* kind = nullptr;
    if (const Json* format = json ? json->find("format") : nullptr)
        kind = first_kind(&FileKind::format, [&](std::string_view known) {
            return known == format->text().substr(0, format->text().find('/'));
        });
    if (kind == nullptr)
        kind = first_kind(&FileKind::ending, [&](std::string_view ending) { return name.ends_with(ending); });
    if (kind == nullptr && json)
        kind = first_kind(&FileKind::key, [&](std::string_view key) { return json->find(key) != nullptr; });
    if (kind != nullptr)
        return kind->check(file);
    if (!json && (name.ends_with(".json") || trim(file.text).starts_with('{')))
        return fail(json.error());
    return unknown_kind(file.path, json ? &*json : nullptr);
}

} // namespace

Result<> check(std::span<const std::string> paths, const std::string& catalogue, const std::string& content) {
    std::vector<std::string> buttons = input::default_buttons();
    Error errors;
    for (const std::string& path : paths) {
        const Result<Checked> checked = read_text(path).and_then([&](std::string text) {
            return check_file({path, std::move(text), &buttons, catalogue, content});
        });
        if (checked) {
            print_diagnostics(checked->warnings);
            print(path + ": ok, " + checked->summary + "\n");
        } else {
            const std::vector<Diagnostic>& found = checked.error().diagnostics;
            errors.diagnostics.insert(errors.diagnostics.end(), found.begin(), found.end());
        }
    }
    if (!errors.diagnostics.empty())
        return fail(std::move(errors));
    return {};
}

} // namespace reprise::tool
