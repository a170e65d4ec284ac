#include "harness/trace.hpp"

#include <algorithm>

#include <reprise/core/text.hpp>

#include "core/internal/format.hpp"
#include "core/internal/reflect.hpp"

namespace reprise::harness::detail {
namespace {

using namespace reprise::detail;

// Blanks within double quotes belong to a value.
std::vector<std::string> split_assignments(std::string_view text) {
    std::vector<std::string> words(1);
    bool is_quoted = false;
    for (const char letter : text) {
        if (letter == '"')
            is_quoted = !is_quoted;
        else if (is_quoted || (letter != ' ' && letter != '\t'))
            words.back() += letter;
        else
            words.emplace_back();
    }
    std::erase(words, "");
    return words;
}

} // namespace

Result<> Trace::read(const input::detail::TraceWord& word, Values& line) const {
    if (word.text.starts_with('!'))
        return read_event(std::string_view(word.text).substr(1), line);
    if (lower_case(word.text) == "disconnected") {
        line.connected = false;
        return {};
    }
    if (format_.held == nullptr)
        return fail(format("{} means nothing: this game has no held input", in_quotes(word.text)));
    if (word.text.find('=') != std::string::npos)
        return assign_field(line.held, word.text, content_);
    return read_key(word, line.held);
}

// A bare word names a `bool` field of the held structure, or else a key of its first pad.
Result<> Trace::read_key(const input::detail::TraceWord& word, Value& held) const {
    input::Pad* pad = held.type() == &type_of<input::Pad>() ? static_cast<input::Pad*>(held.data()) : nullptr;
    std::vector<std::string_view> flags;
    for (const Field& field : held.type()->fields) {
        void* member = offset_by(held.data(), field.offset);
        if (field.type == &type_of<input::Pad>() && pad == nullptr)
            pad = static_cast<input::Pad*>(member);
        if (field.type->kind != Kind::boolean)
            continue;
        if (lower_case(field.name) == lower_case(word.text)) {
            *static_cast<bool*>(member) = true;
            return {};
        }
        flags.push_back(field.name);
    }
    const std::string near_flag = suggestion(word.text, flags);
    if (pad != nullptr)
        if (const Result<input::Pad> key = input::detail::parse_key(word, buttons_); key || near_flag.empty())
            return key.map([&](input::Pad pressed) { *pad |= pressed; });
    return fail(format("{} is no key of this game{}", in_quotes(word.text), near_flag));
}

Result<> Trace::read_event(std::string_view text, Values& line) const {
    const std::size_t open = std::min(text.find('('), text.size());
    if (open != text.size() && !text.ends_with(')'))
        return fail("an event is written !Name or !Name(field=value field=value)");
    std::vector<std::string_view> names;
    for (const Type* type : format_.events) {
        names.push_back(type->name);
        if (lower_case(type->name) != lower_case(text.substr(0, open)))
            continue;
        if (line.events.size() == TickInput::max_events)
            return fail(format("a player has at most {} events on one tick", TickInput::max_events));
        Value& event = line.events.emplace_back(*type);
        if (open != text.size())
            for (const std::string& assignment : split_assignments(text.substr(open + 1, text.size() - open - 2)))
                REPRISE_TRY(assign_field(event, assignment, content_));
        return {};
    }
    return fail(format("{} is no event of this game{}", in_quotes(text.substr(0, open)),
                       suggestion(text.substr(0, open), names)));
}

Result<> assign_field(Value& target, std::string_view assignment, const Content& content) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos)
        return fail(format("{} is no FIELD=VALUE", in_quotes(assignment)));
    return field_from_text(*target.type(), target.data(), assignment.substr(0, equals), assignment.substr(equals + 1),
                           content);
}

Result<Trace> Trace::load(const std::string& path, const World& world, std::span<const std::string> buttons) {
    Trace trace;
    trace.format_ = world.blank_input().format();
    trace.content_ = world.content();
    trace.buttons_.assign(buttons.begin(), buttons.end());
    Values values = trace.blank();
    const auto check = [&](const input::detail::TraceWord& word) -> Result<> {
        trace.words_.append(word.text).push_back('\n');
        const Result<> read = trace.read(word, values);
        return read ? read : fail(read.error().diagnostics.front().message, word.location);
    };
    const auto keep = [&](const input::detail::TraceRun& run) {
        trace.lines_.push_back(
            {trace.length() + static_cast<Tick>(run.count), static_cast<std::uint32_t>(trace.words_.size())});
        values.events.clear();
    };
    REPRISE_TRY(read_text(path).and_then(
        [&](const std::string& text) { return input::detail::parse_trace(text, path, check, keep); }));
    return trace;
}

Result<> Trace::write(Tick index, int player, TickInput& input) const {
    const auto line =
        std::partition_point(lines_.begin() + 1, lines_.end(), [&](const Line& each) { return each.end <= index; });
    if (line == lines_.end())
        return {};
    const Line& before = *std::prev(line);
    if (std::exchange(end_of_latest_, line->end) != line->end) {
        latest_ = blank();
        for (std::size_t at = before.end_of_words; at != line->end_of_words; at = words_.find('\n', at) + 1)
            REPRISE_TRY(read({words_.substr(at, words_.find('\n', at) - at), {}}, latest_));
    }
    if (const Type* held = latest_.held.type())
        held->lifetime.copy(input.held_data(player), latest_.held.data());
    input.set_connected(player, latest_.connected);
    if (index == before.end)
        for (const Value& event : latest_.events)
            REPRISE_TRY(input.add_event(player, *event.type(), event.data()));
    return {};
}

} // namespace reprise::harness::detail
