#include "input/mugen.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "input/common.hpp"

namespace reprise::input::detail {
namespace {

using SectionKind = MugenSection::Kind;

constexpr std::array<std::string_view, 9> mugen_command_keys{
    "name",         "command", "time", "steptime", "autogreater", "buffer.time", "buffer.hitpause", "buffer.pauseend",
    "buffer.shared"};
constexpr std::size_t most_statements = 100'000;
constexpr std::string_view defaults_prefix = "command.";
constexpr std::array<std::string_view, 7> mugen_defaults_keys{
    "command.time",         "command.steptime",        "command.autogreater",
    "command.buffer.time",  "command.buffer.hitpause", "command.buffer.pauseend",
    "command.buffer.shared"};

/// A comment starts at the first `;`, unless that is between the line's first pair of quotes.
std::string_view without_mugen_comment(std::string_view line) {
    const std::size_t open = line.find('"');
    const std::size_t close = open < line.find(';') ? line.find('"', open + 1) : std::string_view::npos;
    return line.substr(0, line.find(';', close != std::string_view::npos ? close : 0));
}

/// What a line says, without its comment. Files that were joined have a byte-order mark in the middle.
std::string_view statement_of(std::string_view line) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return without_blanks(without_mugen_comment(line.substr(line.starts_with(mark) ? mark.size() : 0)));
}

/// Removes the `[NAME]` that `line` starts with, and returns the name in lower case.
std::string take_section_name(std::string_view& line) {
    line.remove_prefix(1);
    return lower_case(without_blanks(take_until(line, ']')));
}

SectionKind section_kind(std::string_view name) {
    // Ikemen GO takes `[Command Fireball]` and `[Command2]` too.
    if (name.starts_with("command"))
        return SectionKind::command;
    name = take_until(name, ' ');
    return name == "defaults" ? SectionKind::defaults : name == "remap" ? SectionKind::remap : SectionKind::other;
}

class SectionReader {
public:
    explicit SectionReader(std::vector<Diagnostic>& warnings) : warnings_(&warnings) {}

    Result<std::vector<MugenSection>> read(std::string_view text, std::string_view file) {
        for (Location place{std::string(file), 1, 1}; !text.empty(); ++place.line) {
            if (sections_.size() + value_count_ + warnings_->size() > most_statements)
                return fail(
                    format("a MUGEN file has at most {} command sections, settings and warnings", most_statements),
                    place);
            const std::string_view whole = take_until(text, '\n');
            const std::string_view line = statement_of(whole);
            if (line.starts_with('['))
                open_section(line, place);
            else if (line.find('=') != std::string_view::npos)
                read_value(line, whole, place);
            else if (kind_ != SectionKind::other && std::any_of(line.begin(), line.end(), is_word_character))
                warn(format(R"({} is ignored: it has no "=", and a comment starts with ;)", quote(line)), place);
        }
        return std::move(sections_);
    }

private:
    /// Only a stray line with letters or digits gets a warning. Many files have rulers of dashes that lack their `;`.
    static bool is_word_character(char letter) { return is_digit(letter) || (letter != '_' && starts_name(letter)); }

    void warn(std::string message, Location location) {
        warnings_->push_back({std::move(message), std::move(location), Severity::warning});
    }

    void open_section(std::string_view line, const Location& place) {
        constexpr std::array<std::string_view, 3> names{"command", "defaults", "remap"};
        const std::string name = take_section_name(line);
        kind_ = section_kind(name);
        has_warned_ = false;
        const auto is_same = [&](const MugenSection& earlier) { return earlier.kind == kind_; };
        if (kind_ == SectionKind::other) {
            if (const std::string hint = suggestion(name, names); !hint.empty())
                ignore_section(format("the section {} is ignored{}", quote(name), hint), place);
        } else if (kind_ != SectionKind::command && std::any_of(sections_.begin(), sections_.end(), is_same)) {
            ignore_section(format("the section {} is repeated; the first counts", quote(name)), place);
        } else {
            sections_.push_back({kind_, place});
            if (const std::string_view rest = without_blanks(line); !rest.empty())
                warn(format("{} after the section's name is ignored; a comment starts with ;", quote(rest)), place);
        }
    }

    void ignore_section(std::string message, const Location& place) {
        warn(std::move(message), place);
        kind_ = SectionKind::other;
        has_warned_ = true;
    }

    void read_value(std::string_view line, std::string_view whole, const Location& place) {
        const std::string key = lower_case(without_blanks(take_until(line, '=')));
        if (kind_ == SectionKind::other) {
            if (!has_warned_ && (key == "command" || key.starts_with(defaults_prefix)))
                warn(format("the key {} is ignored: it is outside a {} section", quote(key),
                            key == "command" ? "[Command]" : "[Defaults]"),
                     place);
            return;
        }
        const bool is_default = kind_ == SectionKind::defaults;
        const auto known = is_default ? std::span<const std::string_view>(mugen_defaults_keys) : mugen_command_keys;
        if (kind_ != SectionKind::remap && std::find(known.begin(), known.end(), key) == known.end()) {
            warn(format("the key {} is ignored{}", quote(key), suggestion(key, known)), place);
            return;
        }
        ++value_count_;
        MugenValue value{unquoted(without_blanks(line), place), place};
        const std::string_view before = whole.substr(0, value.text.data() - whole.data());
        value.location.column += static_cast<std::uint32_t>(character_count(before));
        if (!sections_.back().values.try_emplace(key.substr(is_default ? defaults_prefix.size() : 0), value).second)
            warn(format("the key {} is repeated; the first counts", quote(key)), place);
    }

    /// Any value may stand in quotes, straight or as a word processor curls them.
    std::string_view unquoted(std::string_view text, const Location& line) {
        const bool is_straight = text.starts_with('"');
        const std::string_view open = is_straight ? "\"" : "\xE2\x80\x9C";
        const std::string_view close = is_straight ? "\"" : "\xE2\x80\x9D";
        if (!text.starts_with(open))
            return text;
        const std::string_view inside = text.substr(open.size());
        const std::size_t end = inside.rfind(close);
        if (end == std::string_view::npos) {
            if (is_straight)
                warn("the closing quote is missing", line);
            return is_straight ? inside : text;
        }
        if (const std::string_view rest = without_blanks(inside.substr(end + close.size())); !rest.empty())
            warn(format("{} after the closing quote is ignored; a comment starts with ;", quote(rest)), line);
        return inside.substr(0, end);
    }

    std::vector<Diagnostic>* warnings_;
    std::vector<MugenSection> sections_;
    std::size_t value_count_ = 0;
    SectionKind kind_ = SectionKind::other;
    /// Whether the section as a whole has been reported, so that its keys need not be.
    bool has_warned_ = false;
};

} // namespace

Result<std::vector<MugenSection>> read_mugen_sections(std::string_view text, std::string_view file,
                                                      std::vector<Diagnostic>& warnings) {
    return SectionReader(warnings).read(text, file);
}

bool has_command_section(std::string_view text) {
    while (!text.empty()) {
        std::string_view line = statement_of(take_until(text, '\n'));
        if (line.starts_with('[') && section_kind(take_section_name(line)) == SectionKind::command)
            return true;
    }
    return false;
}

} // namespace reprise::input::detail
