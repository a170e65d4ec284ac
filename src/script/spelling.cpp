#include "script/spelling.hpp"

#include <algorithm>

#include <reprise/core/hash.hpp>
#include <reprise/core/text.hpp>

#include "core/internal/content_hash.hpp"
#include "core/internal/json_output.hpp"
#include "script/parser.hpp"

namespace reprise::script::detail {
namespace {

using reprise::detail::canonical_number;
using reprise::detail::combine;

/// The length of the text in quotes, the number, the word or the sign that `rest` starts with.
std::size_t token_length(std::string_view rest) {
    std::size_t end = 1;
    if (rest[0] == '\'') {
        while (end < rest.size() && rest[end] != '\'')
            end += rest[end] == '\\' ? 2 : 1;
        return std::min(end + 1, rest.size());
    }
    if (starts_with_number(rest))
        return number_length(rest);
    while (is_word_letter(rest[0]) && end < rest.size() && is_word_letter(rest[end]))
        ++end;
    return end;
}

std::uint64_t hash_expression(std::string_view text) {
    std::uint64_t total = name_id("expression");
    while (!(text = trim(text)).empty()) {
        const std::string_view token = text.substr(0, token_length(text));
        text.remove_prefix(token.size());
        // `2.0` is a `fixed` and `2` an `int`, which divide differently.
        const bool is_fixed = starts_with_number(token) && token.find_first_of(".eE") != std::string_view::npos;
        total = is_fixed ? hash_bytes(canonical_number(token) + "f", total) : hash_bytes(token, total);
    }
    return total;
}

} // namespace

void Spelling::rename(const Json& string, std::string_view written, std::string_view stored) {
    if (written != stored)
        notes_[&string].parts[static_cast<std::size_t>(written.data() - string.text().data())] = {written.size(),
                                                                                                  std::string(stored)};
}

void Spelling::rename_key(const Json& member, std::string_view stored) {
    if (member.key() != stored)
        notes_[&member].key = stored;
}

void Spelling::note(const Json* json, Form form) {
    if (json != nullptr)
        notes_[json].form = form;
}

Spelling::Form Spelling::form_of(const Json& json) const {
    const auto found = notes_.find(&json);
    return found != notes_.end() ? found->second.form : Form::as_written;
}

std::string_view Spelling::stored_key(const Json& member) const {
    const auto found = notes_.find(&member);
    return found != notes_.end() && !found->second.key.empty() ? found->second.key : member.key();
}

std::string Spelling::stored_text(const Json& string) const {
    const auto found = notes_.find(&string);
    if (found == notes_.end())
        return string.text();
    std::string text;
    std::size_t done = 0;
    for (const auto& [offset, part] : found->second.parts) {
        text.append(string.text(), done, offset - done).append(part.second);
        done = offset + part.first;
    }
    return text.append(string.text(), done);
}

std::uint64_t Spelling::hash_value(const Json& json) const {
    const Form form = form_of(json);
    if (json.kind() == Json::Kind::string)
        return form == Form::expression ? hash_expression(stored_text(json)) : hash_bytes(stored_text(json), 1);
    if (json.kind() != Json::Kind::object && json.kind() != Json::Kind::array)
        return hash_bytes(json.kind() == Json::Kind::number ? canonical_number(json.text()) : json.text());
    std::uint64_t total = name_id(json.kind() == Json::Kind::object ? "{" : "[");
    for (const Json& item : json.items()) {
        if (form_of(item) == Form::declaration || form_of(item) == Form::remark)
            continue;
        const std::uint64_t member = combine(name_id(stored_key(item)), hash_value(item));
        total = form == Form::unordered ? total + member : combine(total, member);
    }
    return total;
}

std::uint64_t Spelling::hash_links(const Json& links) const {
    std::uint64_t total = 0;
    for (const Json& link : links.items()) {
        const std::string stored = stored_text(link);
        const std::string_view text = stored;
        const std::size_t arrow = text.find("->");
        total = hash_bytes(trim(text.substr(arrow + 2)), hash_bytes(trim(text.substr(0, arrow)), total));
    }
    return total;
}

// Precondition: the file has compiled, so these three keys are all that it can have besides its form.
std::uint64_t Spelling::hash(const Json& file) const {
    std::uint64_t total = 0;
    for (const std::string_view key : {"variables", "nodes", "links"}) {
        const Json* list = file.find(key);
        const bool is_empty = list == nullptr || list->items().empty();
        total = combine(total, is_empty ? 0 : key == "links" ? hash_links(*list) : hash_value(*list));
    }
    return total;
}

void Spelling::append_version_1(std::string& text, const Json& json, bool is_root) const {
    using reprise::detail::canonical_quote;
    const bool is_object = json.kind() == Json::Kind::object;
    if (!is_object && json.kind() != Json::Kind::array) {
        text += json.kind() == Json::Kind::string ? canonical_quote(stored_text(json)) : json.text();
        return;
    }
    text += is_object ? '{' : '[';
    for (const Json& item : json.items()) {
        if (form_of(item) == Form::declaration || (is_root && (item.key() == "layout" || item.key() == "$schema")))
            continue;
        text += is_object ? canonical_quote(stored_key(item)) : "";
        append_version_1(text, item, false);
        text += ',';
    }
    text += ']';
}

std::string Spelling::version_1_text(const Json& file) const {
    std::string text;
    append_version_1(text, file, true);
    return text;
}

} // namespace reprise::script::detail
