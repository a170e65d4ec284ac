#include "harness/internal/report.hpp"

#include <cstdio>

#include "core/internal/format.hpp"
#include "harness/internal/process.hpp"

namespace reprise::harness::detail {

using namespace reprise::detail;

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

void Report::add_faults(const FaultLog& faults) {
    JsonOutput first = JsonOutput::array();
    for (const Fault& fault : faults.first())
        first.push_back({{"tick", fault.tick}, {"system", fault.system}, {"message", fault.message}});
    set("faults", faults.count());
    set("first_faults", std::move(first));
    if (!faults.empty())
        say(format("{}{} {}{}", is_ok() ? "" : "FAILED: ", faults.count(), faults.count() == 1 ? "fault" : "faults",
                   faults.first().empty() ? "" : ", first at " + faults.first().front().text()));
}

void Report::check_faults(const FaultLog& faults) {
    if (!faults.empty())
        fail_check();
    add_faults(faults);
}

int Report::print(bool as_json) const {
    const std::string text = as_json ? spaced_line(json_) : lines_;
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        print_diagnostics(std::array{Diagnostic{"cannot write the report to standard output"}});
        return exit_bad_input;
    }
    return is_ok() ? 0 : exit_check_failed;
}

} // namespace reprise::harness::detail
