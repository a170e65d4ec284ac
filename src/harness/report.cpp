#include "harness/report.hpp"

#include <cstdio>

#include "core/internal/format.hpp"
#include "harness/internal/process.hpp"

namespace reprise::harness::detail {
namespace {

/// `value` on one line, with a blank after each colon and comma, since scripts search reports for `"ticks": 60`.
/// nlohmann writes those blanks only in its layout of many lines. A line end within a string is escaped, so all that
/// this replaces is layout.
std::string spaced_line(const JsonOutput& value) {
    std::string line;
    for (const char letter : json_text(value, 0))
        if (letter != '\n' || line.ends_with(','))
            line += letter == '\n' ? ' ' : letter;
    return line + '\n';
}

} // namespace

void Report::set_difference(const std::optional<Difference>& difference) {
    if (!difference)
        return set("difference", nullptr);
    set("difference", {{"tick", difference->tick},
                       {"system", difference->system.empty() ? JsonOutput() : JsonOutput(difference->system)},
                       {"entity", difference->entity ? JsonOutput(to_string(difference->entity)) : JsonOutput()},
                       {"component", difference->component},
                       {"field", difference->field},
                       {"left", difference->left},
                       {"right", difference->right}});
}

void Report::add_world(const Program& program, const World& world) {
    const std::string digest = to_hex(world.digest());
    if (program.summary) {
        const std::string summary = program.summary(world);
        say(summary);
        set("summary", summary);
    }
    say(format("{} ticks, digest {}", world.tick(), digest));
    set("ticks", world.tick());
    set("digest", digest);
}

int Report::print(bool as_json) const {
    const std::string text = as_json ? spaced_line(json_) : lines_;
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        print_diagnostics(std::array{Diagnostic{"cannot write the report to standard output"}});
        return exit_bad_input;
    }
    return json_.at("ok").get<bool>() ? 0 : exit_check_failed;
}

void FaultWatch::look(const World& world) {
    constexpr std::uint64_t most_printed = 20;
    for (const Fault& fault : world.faults())
        if ((!seen_before_ || fault.tick >= *seen_before_) && ++count_ <= most_printed)
            std::fprintf(stderr, "fault: %s\n", fault.text().c_str());
    seen_before_ = world.tick();
}

} // namespace reprise::harness::detail
