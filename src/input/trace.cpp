#include <array>
#include <utility>

#include "input/common.hpp"
#include "input/internal/trace_words.hpp"
#include "input/vocabulary.hpp"

namespace reprise::input {
namespace {

using detail::TraceRun;
using detail::TraceWord;

/// A file that is not a trace at all would otherwise give an error for each of its lines.
constexpr std::size_t most_trace_errors = 100;
constexpr std::size_t most_trace_words = 1000;

std::vector<TraceWord> split_trace_line(std::string_view line, Location place) {
    std::vector<TraceWord> words;
    bool in_word = false;
    bool in_quotes = false;
    int depth = 0;
    while (!line.empty() && (line[0] != '#' || in_quotes)) {
        const std::string_view letter = reprise::detail::first_characters(line, 1);
        line.remove_prefix(letter.size());
        ++place.column;
        if (detail::blank_length(letter) > 0 && depth <= 0 && !in_quotes) {
            in_word = false;
            continue;
        }
        if (!in_word && words.size() > most_trace_words)
            break;
        if (!in_word)
            words.push_back({{}, place});
        in_word = true;
        words.back().text += letter;
        in_quotes = in_quotes != (letter == "\"");
        if (!in_quotes && (letter == "(" || letter == ")"))
            depth += letter == "(" ? 1 : -1;
    }
    return words;
}

/// Turns lines into runs, carrying the facing and the freeze from each to the next.
class TraceParser {
public:
    using Check = std::function<Result<>(const TraceWord&)>;
    using Keep = std::function<void(const TraceRun&)>;

    /// For each run, calls `check` on every word and then `keep`.
    Result<> parse(std::string_view text, std::string_view file, const Check& check, const Keep& keep) {
        const Result<std::string> decoded = parse_text(text, file);
        REPRISE_TRY(decoded);
        std::string_view rest = *decoded;
        for (Location place{std::string(file), 1, 0}; !rest.empty(); ++place.line) {
            if (errors_.diagnostics.size() >= most_trace_errors) {
                errors_.diagnostics.push_back({"too many errors; the rest was not read", place});
                break;
            }
            run_.words = split_trace_line(detail::take_until(rest, '\n'), place);
            if (run_.words.empty() || read_switch() || !read_count())
                continue;
            if (run_.words.size() > most_trace_words)
                report(detail::format("a line has at most {} words", most_trace_words), run_.words.back());
            run_.words.erase(run_.words.begin());
            for (const TraceWord& word : run_.words)
                if (errors_.diagnostics.size() < most_trace_errors)
                    if (const Result<> checked = check(word); !checked)
                        errors_.diagnostics.insert(errors_.diagnostics.end(), checked.error().diagnostics.begin(),
                                                   checked.error().diagnostics.end());
            keep(run_);
        }
        if (!errors_.diagnostics.empty())
            return fail(std::move(errors_));
        return {};
    }

private:
    void report(std::string message, const TraceWord& word) {
        errors_.diagnostics.push_back({std::move(message), word.location});
    }

    bool read_switch() {
        const std::string first = lower_case(run_.words[0].text);
        const std::string value = run_.words.size() == 2 ? lower_case(run_.words[1].text) : "";
        if (first == "facing" && (value == "left" || value == "right"))
            run_.facing = value == "left" ? Facing::left : Facing::right;
        else if (first == "freeze" && (value == "on" || value == "off"))
            run_.frozen = value == "on";
        else if (first == "facing")
            report(R"(write "facing left" or "facing right" on a line of its own)", run_.words.back());
        else if (first == "freeze")
            report(R"(write "freeze on" or "freeze off" on a line of its own)", run_.words.back());
        else
            return false;
        return true;
    }

    bool read_count() {
        const TraceWord& word = run_.words[0];
        std::string_view rest = word.text;
        const std::int64_t count = detail::saturated_number(detail::take_digits(rest));
        if (!rest.empty()) {
            constexpr std::array<std::string_view, 2> switches{"facing", "freeze"};
            report(detail::format("a line starts with a count of ticks, not {}{}", detail::quote(word.text),
                                  detail::suggestion(word.text, switches)),
                   word);
            return false;
        }
        if (count == 0 || count > max_trace_ticks - ticks_) {
            report(count == 0 ? "a count is at least 1"
                              : detail::format("the trace is longer than {} ticks", max_trace_ticks),
                   word);
            return false;
        }
        run_.count = static_cast<std::uint32_t>(count);
        ticks_ += run_.count;
        return true;
    }

    TraceRun run_;
    std::uint32_t ticks_ = 0;
    Error errors_;
};

} // namespace

Result<> detail::parse_trace(std::string_view text, std::string_view file, const TraceParser::Check& check,
                             const TraceParser::Keep& keep) {
    return TraceParser().parse(text, file, check, keep);
}

Result<Pad> detail::parse_key(const TraceWord& word, std::span<const std::string> buttons) {
    REPRISE_EXPECTS(buttons.size() <= max_buttons, "a pad has 24 buttons");
    std::vector<std::string_view> names(detail::direction_names.begin(), detail::direction_names.end());
    names.insert(names.end(), buttons.begin(), buttons.end());
    if (const auto bit = detail::find_name(names, word.text))
        return Pad{1U << *bit};

    // The nearest name to a position such as D would be some button, which is not what was meant.
    std::string hint = detail::find_position(word.text) ? "" : detail::suggestion(word.text, names);
    if (hint.empty()) {
        hint = "; the keys are";
        for (const std::string_view name : names)
            hint.append(" ").append(name);
    }
    return fail("unknown key " + detail::quote(word.text) + hint, word.location);
}

Result<std::vector<PadRun>> parse_pad_trace(std::string_view text, std::span<const std::string> buttons,
                                            std::string_view file) {
    std::vector<PadRun> runs;
    Pad pad;
    const auto check = [&](const TraceWord& word) {
        return detail::parse_key(word, buttons).map([&](Pad key) { pad |= key; });
    };
    const auto keep = [&](const TraceRun& run) {
        runs.push_back({run.count, std::exchange(pad, keys::none), run.facing, run.frozen});
    };
    return TraceParser().parse(text, file, check, keep).map([&] { return std::move(runs); });
}

Result<std::vector<PadRun>> load_pad_trace(std::string_view path, std::span<const std::string> buttons) {
    return read_text(path).and_then([&](const std::string& text) { return parse_pad_trace(text, buttons, path); });
}

} // namespace reprise::input
