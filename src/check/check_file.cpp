#include <algorithm>

#include <reprise/core/text.hpp>
#include <reprise/input/command_file.hpp>

#include "check/internal/file_kinds.hpp"

namespace reprise::check {
namespace {

template <class Matches>
const FileKind* first_kind(std::string_view FileKind::*clue, const Matches& matches) {
    const std::span<const FileKind> kinds = file_kinds();
    const auto found = std::find_if(kinds.begin(), kinds.end(),
                                    [&](const FileKind& kind) { return !(kind.*clue).empty() && matches(kind.*clue); });
    return found != kinds.end() ? &*found : nullptr;
}

Failure unknown_kind(const std::string& path, const Json* json) {
    std::string message = "cannot tell what kind of file this is";
    std::vector<std::string_view> keys;
    for (const FileKind& kind : file_kinds()) {
        message.append(kind.name.starts_with('e') ? "; an " : "; a ").append(kind.name);
        message += kind.key.empty() ? " ends in " + json_quote(kind.ending) : " has the key " + json_quote(kind.key);
        keys.push_back(kind.key);
    }
    for (const Json& member : json != nullptr ? json->items() : std::span<const Json>())
        if (const std::string hint = reprise::detail::suggestion(member.key(), keys); !hint.empty())
            return fail("cannot tell what kind of file this is: unknown key " + json_quote(member.key()) + hint,
                        member.key_location());
    return fail(message, {path});
}

} // namespace

const FileKind* kind_of(std::string_view path, std::string_view text, const Json* json) {
    if (json == nullptr && input::is_mugen(text))
        return first_kind(&FileKind::id, [](std::string_view id) { return id == "mugen"; });
    const std::string name = lower_case(path);
    const FileKind* kind = nullptr;
    if (const Json* format = json != nullptr ? json->find("format") : nullptr)
        kind = first_kind(&FileKind::format, [&](std::string_view known) {
            return known == format->text().substr(0, format->text().find('/'));
        });
    if (kind == nullptr)
        kind = first_kind(&FileKind::ending, [&](std::string_view ending) { return name.ends_with(ending); });
    if (kind == nullptr && json != nullptr)
        kind = first_kind(&FileKind::key, [&](std::string_view key) { return json->find(key) != nullptr; });
    return kind;
}

Result<Checked> check_file(const SourceFile& file) {
    Result<Json> json = Json::parse(file.text, file.path);
    if (const FileKind* kind = kind_of(file.path, file.text, json ? &*json : nullptr)) {
        json = Json(); // The check reads the file anew, and a large one should not be in memory twice.
        return kind->check(file);
    }
    if (!json && (lower_case(file.path).ends_with(".json") || trim(file.text).starts_with('{')))
        return fail(json.error());
    return unknown_kind(file.path, json ? &*json : nullptr);
}

} // namespace reprise::check
