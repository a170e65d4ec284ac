#include "harness/trace.hpp"

#include <algorithm>

#include "input/trace_words.hpp"
#include <reprise/core/text.hpp>

#include "core/format.hpp"
#include "core/reflect.hpp"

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

/// Gives each word of a line its meaning.
class WordReader {
public:
    WordReader(const InputFormat& format, std::span<const std::string> buttons) : format_(&format), buttons_(buttons) {}

    Result<> read(const input::detail::TraceWord& word, Trace::Line& line) const {
        if (word.text.starts_with('!'))
            return read_event(std::string_view(word.text).substr(1), line);
        if (lower_case(word.text) == "disconnected") {
            line.connected = false;
            return {};
        }
        if (format_->held == nullptr)
            return fail(format("{} means nothing: this game has no held input", in_quotes(word.text)));
        if (word.text.find('=') != std::string::npos)
            return assign(line.held, word.text);
        return read_key(word, line.held);
    }

private:
    static Result<> assign(Value& target, std::string_view assignment) {
        const std::size_t equals = assignment.find('=');
        if (equals == std::string_view::npos)
            return fail(format("{} is no FIELD=VALUE", in_quotes(assignment)));
        return field_from_text(*target.type(), target.data(), assignment.substr(0, equals),
                               assignment.substr(equals + 1));
    }

    Result<> read_key(const input::detail::TraceWord& word, Value& held) const {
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

    Result<> read_event(std::string_view text, Trace::Line& line) const {
        const std::size_t open = std::min(text.find('('), text.size());
        if (open != text.size() && !text.ends_with(')'))
            return fail("an event is written !Name or !Name(field=value field=value)");
        std::vector<std::string_view> names;
        for (const Type* type : format_->events) {
            names.push_back(type->name);
            if (lower_case(type->name) != lower_case(text.substr(0, open)))
                continue;
            if (line.events.size() == TickInput::max_events)
                return fail(format("a player has at most {} events on one tick", TickInput::max_events));
            Value& event = line.events.emplace_back(*type);
            if (open != text.size())
                for (const std::string& assignment : split_assignments(text.substr(open + 1, text.size() - open - 2)))
                    if (Result<> assigned = assign(event, assignment); !assigned)
                        return assigned;
            return {};
        }
        return fail(format("{} is no event of this game{}", in_quotes(text.substr(0, open)),
                           suggestion(text.substr(0, open), names)));
    }

    const InputFormat* format_;
    std::span<const std::string> buttons_;
};

} // namespace

Result<Trace> Trace::load(const std::string& path, const TickInput& blank, std::span<const std::string> buttons) {
    const auto runs =
        read_text(path).and_then([&](const std::string& text) { return input::detail::parse_trace(text, path); });
    if (!runs)
        return fail(runs.error());
    constexpr std::size_t most_problems = 100;
    const InputFormat& shape = blank.format();
    const WordReader reader(shape, buttons);
    Trace trace;
    Error problems;
    for (const input::detail::TraceRun& run : *runs) {
        Line line{trace.length(), trace.length() + static_cast<Tick>(run.count),
                  shape.held != nullptr ? Value(*shape.held) : Value()};
        for (const input::detail::TraceWord& word : run.words)
            if (const Result<> read = reader.read(word, line); !read && problems.diagnostics.size() < most_problems)
                problems.diagnostics.push_back({read.error().diagnostics.front().message, word.location});
        trace.lines_.push_back(std::move(line));
    }
    if (!problems.diagnostics.empty())
        return fail(std::move(problems));
    return trace;
}

Result<> Trace::write(Tick index, int player, TickInput& input) const {
    const auto line =
        std::partition_point(lines_.begin(), lines_.end(), [&](const Line& each) { return each.end <= index; });
    if (line == lines_.end())
        return {};
    if (const Type* held = line->held.type())
        held->lifetime.copy(input.held_data(player), line->held.data());
    input.set_connected(player, line->connected);
    if (index == line->start)
        for (const Value& event : line->events)
            if (Result<> added = input.add_event(player, *event.type(), event.data()); !added)
                return added;
    return {};
}

} // namespace reprise::harness::detail
