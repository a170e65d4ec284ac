#include <algorithm>
#include <map>

#include <reprise/input/command_file.hpp>

#include "input/common.hpp"
#include "input/mugen_command.hpp"
#include "input/program.hpp"

namespace reprise::input {
namespace {

struct MugenValue {
    std::string_view text;
    Location location;
};

struct MugenSection {
    /// In lower case, as are the keys.
    std::string name;
    Location location;
    std::map<std::string, MugenValue> values;

    [[nodiscard]] const MugenValue* find(const std::string& key) const {
        const auto found = values.find(key);
        return found != values.end() ? &found->second : nullptr;
    }
};

std::string_view without_mugen_comment(std::string_view line) {
    const std::size_t open = line.find('"');
    const std::size_t close = open < line.find(';') ? line.find('"', open + 1) : std::string_view::npos;
    return line.substr(0, line.find(';', close != std::string_view::npos ? close : 0));
}

class MugenLoader {
public:
    Result<CommandFile> load(std::string_view text, std::string_view file) {
        read_sections(text, file);
        const auto commands = static_cast<std::size_t>(std::count_if(
            sections_.begin(), sections_.end(), [](const MugenSection& section) { return section.name == "command"; }));
        if (commands == 0)
            return fail("this is no MUGEN command file: it has no [Command] section", {std::string(file)});
        if (commands > max_commands)
            return fail(detail::too_many_commands(commands), {std::string(file)});

        for (std::size_t index = 0; index < remap_.size(); ++index)
            remap_[index] = default_name(index);
        for (const MugenSection& section : sections_) {
            if (section.name == "remap")
                read_remap(section);
            if (section.name == "defaults") {
                time_ = read_ticks(section.find("command.time"), time_);
                buffer_ = read_ticks(section.find("command.buffer.time"), buffer_);
            }
        }
        Error no_errors;
        const detail::Vocabulary vocabulary(file_, no_errors);
        for (const MugenSection& section : sections_)
            if (section.name == "command")
                read_command(section, vocabulary);
        std::stable_sort(file_.warnings.begin(), file_.warnings.end(),
                         [](const Diagnostic& a, const Diagnostic& b) { return a.location.line < b.location.line; });
        return std::move(file_);
    }

private:
    void warn(std::string message, Location location) {
        file_.warnings.push_back({std::move(message), std::move(location), Severity::warning});
    }

    [[nodiscard]] const std::string& default_name(std::size_t mugen_button) const {
        return file_.buttons[detail::mugen_button_indices[mugen_button]];
    }

    void read_sections(std::string_view text, std::string_view file) {
        bool wanted = false;
        for (Location place{std::string(file), 1, 1}; !text.empty(); ++place.line) {
            const std::string_view whole = detail::take_until(text, '\n');
            std::string_view line = detail::without_blanks(without_mugen_comment(whole));
            if (line.starts_with('[')) {
                line.remove_prefix(1);
                std::string name = lower_case(detail::without_blanks(detail::take_until(line, ']')));
                wanted = name == "command" || name == "remap" || name == "defaults";
                if (wanted)
                    sections_.push_back({std::move(name), place});
            } else if (wanted && line.find('=') != std::string_view::npos) {
                std::string key = lower_case(detail::without_blanks(detail::take_until(line, '=')));
                MugenValue value{unquoted(detail::without_blanks(line), place), place};
                const std::string_view before = whole.substr(0, value.text.data() - whole.data());
                value.location.column += static_cast<std::uint32_t>(detail::character_count(before));
                add_value(key, value);
            }
        }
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
        if (const std::string_view rest = detail::without_blanks(inside.substr(end + close.size())); !rest.empty())
            warn(detail::format("{} after the closing quote is ignored; a comment starts with ;", detail::quote(rest)),
                 line);
        return inside.substr(0, end);
    }

    void add_value(const std::string& key, const MugenValue& value) {
        constexpr std::array<std::string_view, 4> known{"name", "command", "time", "buffer.time"};
        const Location line{value.location.file, value.location.line, 1};
        if (sections_.back().name == "command" && std::find(known.begin(), known.end(), key) == known.end())
            warn(detail::format("the key {} is ignored{}", detail::quote(key), detail::suggestion(key, known)), line);
        else if (!sections_.back().values.try_emplace(key, value).second)
            warn(detail::format("the key {} is repeated; the first counts", detail::quote(key)), line);
    }

    void read_remap(const MugenSection& section) {
        const auto index_of = [](std::string_view name) {
            return name.size() == 1 ? detail::mugen_buttons.find(lower_case(name)) : std::string_view::npos;
        };
        for (const auto& [key, value] : section.values) {
            const std::size_t from = index_of(key);
            const std::size_t to = index_of(value.text);
            if (from == std::string_view::npos || (to == std::string_view::npos && !value.text.empty()))
                warn("this remap is ignored: the buttons are a b c x y z s d w", value.location);
            else
                remap_[from] = value.text.empty() ? "" : default_name(to);
        }
    }

    int read_ticks(const MugenValue* value, int usual) {
        if (value == nullptr)
            return usual;
        std::string_view rest = value->text;
        const std::int64_t ticks = detail::saturated_number(detail::take_digits(rest));
        if (!value->text.empty() && rest.empty() && ticks <= max_command_ticks)
            return static_cast<int>(ticks);
        const int used = rest.empty() && ticks > 0 ? max_command_ticks : usual;
        warn(detail::format("{} is no number of ticks from 0 to {}; {} is used", detail::quote(value->text),
                            max_command_ticks, used),
             value->location);
        return used;
    }

    void read_command(const MugenSection& section, const detail::Vocabulary& vocabulary) {
        const MugenValue* name = section.find("name");
        const MugenValue* command = section.find("command");
        if (name == nullptr || !detail::is_printable_name(name->text)) {
            warn("a command without a readable name is skipped", section.location);
            return;
        }
        CommandSpec spec{std::string(name->text)};
        const std::string skipped = detail::format("command {} is skipped: ", detail::quote(spec.name));
        if (command == nullptr) {
            warn(skipped + R"(it has no "command")", section.location);
            return;
        }
        spec.location = command->location;
        const Result<detail::MugenCommand> translated = detail::translate_mugen_command(command->text, remap_);
        if (!translated) {
            const Diagnostic& cause = translated.error().diagnostics[0];
            spec.location.column += cause.location.column - 1;
            warn(skipped + cause.message, spec.location);
            return;
        }
        if (const auto steps = detail::parse_command(translated->text, vocabulary); !steps) {
            warn(skipped + steps.error().diagnostics[0].message, spec.location);
            return;
        }
        spec.command = translated->text;
        // MUGEN limits only the whole command, so any one step may take all of that time.
        spec.time = read_ticks(section.find("time"), time_);
        spec.window = std::min(*spec.time, max_window);
        const int buffer = read_ticks(section.find("buffer.time"), buffer_);
        spec.buffer = translated->only_holds ? 1 : std::max(buffer, 1);
        file_.commands.push_back(std::move(spec));
    }

    std::vector<MugenSection> sections_;
    detail::MugenRemap remap_;
    int time_ = 15;
    int buffer_ = 1;
    CommandFile file_;
};

} // namespace

Result<CommandFile> parse_mugen(std::string_view text, std::string_view file) {
    return MugenLoader().load(decode_text(text), file);
}

} // namespace reprise::input
