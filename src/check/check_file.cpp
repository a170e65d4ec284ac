#include <algorithm>

#include <reprise/core/text.hpp>
#include <reprise/input/command_file.hpp>

#include "check/file_kinds.hpp"

namespace reprise::check {
namespace {

template <class Matches>
const FileKind* first_kind(std::string_view FileKind::*clue, const Matches& matches) {
    const std::span<const FileKind> kinds = file_kinds();
    const auto found = std::find_if(kinds.begin(), kinds.end(),
                                    [&](const FileKind& kind) { return !(kind.*clue).empty() && matches(kind.*clue); });
    return found != kinds.end() ? &*found : nullptr;
}

Failure unknown_kind(const std::string& path, const Result<Json>& json) {
    std::string message = "cannot tell what kind of file this is";
    std::vector<std::string_view> keys;
    for (const FileKind& kind : file_kinds()) {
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

/// A MUGEN file is known by its sections, whatever its name. Any other is of the kind that its `format` names; failing
/// that, of the kind that its name's ending or else one of its keys points to. Null if no clue fits.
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
    REPRISE_TRY(parse_text(file.bytes, file.path));
    return unknown_kind(file.path, json);
}

} // namespace reprise::check
