// Loads a MUGEN file by translating it into a `CommandFile`. mugen_sections.cpp splits the text into sections and
// values, this file reads the settings, and mugen_command.cpp rewrites each command in the native language. What that
// language cannot say is left to `MatchRules::mugen`, which the compiler applies through mugen_rules.cpp.
#include <algorithm>
#include <utility>

#include <reprise/input/command_file.hpp>

#include "input/common.hpp"
#include "input/mugen.hpp"
#include "input/program.hpp"

namespace reprise::input {
namespace {

using detail::MugenSection;
using detail::MugenValue;

/// What `[Defaults]` and each command may set, with Ikemen GO's defaults.
struct MugenSettings {
    int time = 15;
    /// With 0, any one step may take all of the `time`.
    int step_time = 0;
    int buffer = 1;
    bool auto_strict = true;
    bool waits_in_hitpause = true;
    bool shared = true;
};

/// Ikemen GO's button assist, which is on by default, joins presses that are this many ticks apart.
constexpr int mugen_chord = 1;

class MugenLoader {
public:
    Result<CommandFile> load(std::string_view text, std::string_view file) {
        const Result<std::vector<MugenSection>> read = detail::read_mugen_sections(text, file, file_.warnings);
        REPRISE_TRY(read);
        const std::vector<MugenSection>& sections = *read;
        const auto commands =
            static_cast<std::size_t>(std::count_if(sections.begin(), sections.end(), [](const MugenSection& it) {
                return it.kind == MugenSection::Kind::command;
            }));
        if (commands > max_commands)
            return fail(detail::too_many_commands(commands), {std::string(file)});

        for (const MugenSection& section : sections) {
            if (section.kind == MugenSection::Kind::remap)
                read_remap(section);
            if (section.kind == MugenSection::Kind::defaults)
                defaults_ = read_settings(section);
        }
        Error no_errors;
        const detail::Vocabulary vocabulary(file_, no_errors);
        for (const MugenSection& section : sections)
            if (section.kind == MugenSection::Kind::command)
                read_command(section, vocabulary);
        std::stable_sort(file_.warnings.begin(), file_.warnings.end(),
                         [](const Diagnostic& a, const Diagnostic& b) { return a.location.line < b.location.line; });
        if (!file_.commands.empty())
            return std::move(file_);
        // No section can be found in an encoding such as UTF-32, and then that is the thing to report.
        if (commands == 0)
            REPRISE_TRY(parse_text(text, file));
        Error errors{std::move(file_.warnings)};
        errors.diagnostics.push_back({commands == 0 ? "this is no MUGEN command file: it has no [Command] section"
                                                    : "no command is left: every [Command] section was skipped",
                                      {std::string(file)}});
        return fail(std::move(errors));
    }

private:
    void warn(std::string message, Location location) {
        file_.warnings.push_back({std::move(message), std::move(location), Severity::warning});
    }

    void read_remap(const MugenSection& section) {
        const auto index_of = [](std::string_view name) {
            return name.size() == 1 ? detail::mugen_buttons.find(lower_case(name)) : std::string_view::npos;
        };
        for (const auto& [key, value] : section.values) {
            const std::size_t from = index_of(key);
            const std::size_t to = index_of(value.text);
            if (from == std::string_view::npos || (to == std::string_view::npos && !value.text.empty()))
                warn("this remap is ignored: the buttons are a b c x y z s d w m", value.location);
            else
                remap_[from] = value.text.empty() ? "" : detail::usual_remap[to];
        }
    }

    /// The whole number that `value` starts with, as in Ikemen GO, or else `usual`. `wanted` is for the warning.
    int read_number(const MugenValue* value, int usual, std::string_view wanted) {
        if (value == nullptr)
            return usual;
        std::string_view rest = value->text;
        const int sign = rest.starts_with('-') ? -1 : 1;
        rest.remove_prefix(rest.find_first_of("+-") == 0 ? 1 : 0);
        const std::string_view digits = detail::take_digits(rest);
        const std::int64_t size = detail::saturated_number(digits);
        const int used =
            digits.empty() ? usual : sign * static_cast<int>(std::min<std::int64_t>(size, max_command_ticks));
        if (digits.empty() || !rest.empty() || size > max_command_ticks)
            warn(detail::format("{} is {}; {} is used", detail::quote(value->text), wanted, used), value->location);
        return used;
    }

    /// A negative number acts as 0, which is how files say that `steptime` is not set.
    int read_ticks(const MugenValue* value, int usual) {
        const std::string wanted = detail::format("no number of ticks from 0 to {}", max_command_ticks);
        return std::max(read_number(value, usual, wanted), 0);
    }

    bool read_switch(const MugenValue* value, bool usual) {
        return read_number(value, usual ? 1 : 0, "neither 0 nor 1") != 0;
    }

    MugenSettings read_settings(const MugenSection& section) {
        MugenSettings settings;
        settings.time = read_ticks(section.find("time"), defaults_.time);
        settings.step_time = read_ticks(section.find("steptime"), defaults_.step_time);
        settings.buffer = std::max(read_ticks(section.find("buffer.time"), defaults_.buffer), 1);
        settings.auto_strict = read_switch(section.find("autogreater"), defaults_.auto_strict);
        settings.waits_in_hitpause = read_switch(section.find("buffer.hitpause"), defaults_.waits_in_hitpause);
        settings.shared = read_switch(section.find("buffer.shared"), defaults_.shared);
        const MugenValue* pause_end = section.find("buffer.pauseend");
        if (pause_end != nullptr && read_switch(pause_end, settings.waits_in_hitpause) != settings.waits_in_hitpause)
            warn(R"("buffer.pauseend" is ignored: all frozen ticks are alike here, and "buffer.hitpause" decides)",
                 pause_end->location);
        return settings;
    }

    void read_command(const MugenSection& section, const detail::Vocabulary& vocabulary) {
        const MugenValue* name = section.find("name");
        const MugenValue* command = section.find("command");
        if (name == nullptr || !detail::is_printable_name(name->text)) {
            warn("a command without a readable name is skipped", section.location);
            return;
        }
        CommandSpec spec{detail::escaped_name(name->text)};
        const std::string skipped = detail::format("command {} is skipped: ", detail::quote(spec.name));
        if (command == nullptr) {
            warn(skipped + R"(it has no "command")", section.location);
            return;
        }
        spec.location = command->location;
        if (!reprise::detail::is_utf8(command->text)) {
            warn(skipped + R"(its "command" is not UTF-8 text; save the file as UTF-8)", spec.location);
            return;
        }
        const MugenSettings settings = read_settings(section);
        const auto translated = detail::translate_mugen_command(command->text, remap_, settings.auto_strict);
        if (!translated) {
            const Diagnostic& cause = translated.error().diagnostics[0];
            spec.location.column += cause.location.column - 1;
            warn(skipped + cause.message, spec.location);
            return;
        }
        const auto steps = detail::parse_command(translated->text, vocabulary);
        if (!steps) {
            warn(skipped + steps.error().diagnostics[0].message, spec.location);
            return;
        }
        spec.command = translated->text;
        spec.rules = MatchRules::mugen;
        spec.facing = FacingRule::at_input;
        spec.shared = settings.shared;
        spec.ages_frozen = !settings.waits_in_hitpause;
        spec.time = settings.time;
        const int window = settings.step_time > 0 ? settings.step_time : settings.time;
        spec.window = std::min(window, max_window);
        if (window > max_window && steps->size() > 1)
            warn(detail::format("a step may take at most {} ticks, not {}", max_window, window), spec.location);
        if (translated->has_chord)
            spec.chord = mugen_chord;
        spec.buffer = translated->only_holds ? 1 : settings.buffer;
        if (const MugenValue* own = section.find("buffer.time"); own != nullptr && spec.buffer != settings.buffer)
            warn(R"("buffer.time" is 1 for a command that only holds keys, as in MUGEN)", own->location);
        file_.commands.push_back(std::move(spec));
    }

    detail::MugenRemap remap_ = detail::usual_remap;
    MugenSettings defaults_;
    CommandFile file_;
};

} // namespace

bool is_mugen(std::string_view text) {
    return detail::has_command_section(decode_text(text)) && !Json::parse(text);
}

Result<CommandFile> parse_mugen(std::string_view text, std::string_view file) {
    return MugenLoader().load(decode_text(text), file);
}

} // namespace reprise::input
