#include "harness/report.hpp"

#include <cstdio>

#include <reprise/core/json.hpp>

#include "core/format.hpp"
#include "harness/internal/process.hpp"

namespace reprise::harness::detail {

void Report::say(std::string_view line) {
    lines_ += format("{}\n", line);
}

void Report::set(std::string_view key, std::string_view json) {
    members_ += format(", {}: {}", json_quote(key), json);
}

void Report::set_difference(const std::optional<Difference>& difference) {
    if (!difference)
        return set("difference", "null");
    const Difference& found = *difference;
    set("difference",
        format(R"({{"tick": {}, "system": {}, "entity": {}, "component": {}, "field": {}, "left": {}, "right": {}}})",
               found.tick, found.system.empty() ? "null" : json_quote(found.system),
               found.entity ? json_quote(to_string(found.entity)) : "null", json_quote(found.component),
               json_quote(found.field), json_quote(found.left), json_quote(found.right)));
}

void Report::add_world(const Program& program, const World& world) {
    const std::string digest = to_hex(world.digest());
    if (program.summary) {
        const std::string summary = program.summary(world);
        say(summary);
        set("summary", json_quote(summary));
    }
    say(format("{} ticks, digest {}", world.tick(), digest));
    set("ticks", std::to_string(world.tick()));
    set("digest", json_quote(digest));
}

int Report::print(bool as_json) const {
    const std::string text = as_json ? format("{{\"ok\": {}{}}}\n", passed_, members_) : lines_;
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        print_diagnostics(std::array{Diagnostic{"cannot write the report to standard output"}});
        return 2;
    }
    return passed_ ? 0 : 1;
}

void print_diagnostics(std::span<const Diagnostic> diagnostics, std::string_view file) {
    if (!diagnostics.empty())
        std::fprintf(stderr, "%s\n",
                     fail(Error{{diagnostics.begin(), diagnostics.end()}}, file).value().text().c_str());
}

void FaultWatch::look(const World& world) {
    constexpr std::uint64_t most_printed = 20;
    for (const Fault& fault : world.faults())
        if ((!seen_before_ || fault.tick >= *seen_before_) && ++count_ <= most_printed)
            std::fprintf(stderr, "fault: %s\n", fault.text().c_str());
    seen_before_ = world.tick();
}

Progress::Progress() : on_terminal_(is_terminal(stderr)) {}

Progress::~Progress() {
    if (shown_)
        std::fprintf(stderr, "\r%40s\r", "");
}

void Progress::show(Tick done, std::optional<Tick> total) {
    if (!on_terminal_ || std::chrono::steady_clock::now() - last_ < std::chrono::milliseconds(200))
        return;
    last_ = std::chrono::steady_clock::now();
    shown_ = true;
    std::fprintf(stderr, "\rtick %d%s", done, total ? format(" of {}", *total).c_str() : "");
}

} // namespace reprise::harness::detail
