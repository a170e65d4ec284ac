// The cost of one tick of 64 commands on a busy pad, in instructions (under callgrind) and in time.
#include <cstdio>
#include <filesystem>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <reprise/core/files.hpp>
#include <reprise/input.hpp>

#include "history_search.hpp"
#include "support/busy_pad.hpp"
#include "support/suite.hpp"

namespace reprise::bench {
namespace {

using input::CommandId;
using input::CommandList;
using input::Pad;

constexpr std::size_t tick_count = 100'000;

/// Which commands fired on which ticks, in brief.
struct Tally {
    std::uint64_t firings = 0;
    std::uint64_t hash = 0;

    void add(std::size_t tick, CommandId id) {
        ++firings;
        hash = (hash ^ (tick << 16U | id)) * 0x100000001b3;
    }
    bool operator==(const Tally&) const = default;
};

// Callgrind counts what happens within the functions named `counted_*`.
[[gnu::noinline]] Tally counted_reader(const CommandList& commands, std::span<const Pad> pads) {
    Tally tally;
    input::Reader reader;
    for (std::size_t tick = 0; tick < pads.size(); ++tick) {
        reader.update(commands, pads[tick]);
        reader.for_each_fired([&](CommandId id) { tally.add(tick, id); });
    }
    return tally;
}

[[gnu::noinline]] Tally counted_search(const CommandList& commands, std::span<const Pad> pads) {
    Tally tally;
    HistorySearch search(commands);
    for (std::size_t tick = 0; tick < pads.size(); ++tick)
        search.update(pads[tick], [&](CommandId id) { tally.add(tick, id); });
    return tally;
}

/// Runs this program again, as `program mode`, under callgrind.
Result<double> instructions_per_tick(const std::string& program, const std::string& mode) {
    std::string report = (std::filesystem::temp_directory_path() / "reprise-callgrind-XXXXXX").string();
    const int descriptor = mkstemp(report.data());
    if (descriptor < 0)
        return fail("cannot create a temporary file", {report});
    close(descriptor);
    std::vector<std::string> words{"valgrind",
                                   "--tool=callgrind",
                                   "--quiet",
                                   "--toggle-collect=*::counted_" + mode + "(*",
                                   "--callgrind-out-file=" + report,
                                   program,
                                   "--count-" + mode};
    std::vector<char*> arguments(words.size() + 1);
    std::transform(words.begin(), words.end(), arguments.begin(), [](std::string& word) { return word.data(); });
    pid_t child = 0;
    int status = -1;
    if (posix_spawnp(&child, "valgrind", nullptr, nullptr, arguments.data(), environ) == 0)
        waitpid(child, &status, 0);
    const std::string text = read_file(report).value_or("");
    std::filesystem::remove(report);

    constexpr std::string_view label = "\ntotals: ";
    const std::size_t at = text.find(label);
    const double total = status == 0 && at != std::string::npos ? std::stod(text.substr(at + label.size())) : 0;
    if (total == 0)
        return fail("callgrind counted nothing; is valgrind installed?");
    return total / tick_count;
}

Result<int> run(int argc, char** argv) {
    const Result<CommandList> commands = CommandList::load(COMMAND_FILE);
    if (!commands)
        return fail(commands.error());
    const std::vector<Pad> pads = busy_pad(tick_count);
    const std::string_view mode = argc == 2 ? argv[1] : "";
    if (mode == "--count-reader" || mode == "--count-search")
        return (mode == "--count-reader" ? counted_reader : counted_search)(*commands, pads).firings > 0 ? 0 : 1;

    Suite suite(argc, argv);
    const Tally tally = counted_reader(*commands, pads);
    if (tally != counted_search(*commands, pads))
        return fail("the reader and the history search fire different commands");
    const Result<double> ours = instructions_per_tick(argv[0], "reader");
    const Result<double> baseline = instructions_per_tick(argv[0], "search");
    if (!ours || !baseline)
        return fail(ours ? baseline.error() : ours.error());

    suite.add("reader", [&] { benchmark::DoNotOptimize(counted_reader(*commands, pads)); });
    suite.add("history search", [&] { benchmark::DoNotOptimize(counted_search(*commands, pads)); });
    suite.measure();
    suite.figure("instructions_per_tick", *ours, "target: at most 1000");
    suite.figure("history_search_instructions_per_tick", *baseline);
    suite.figure("input_nanoseconds_per_tick", suite.seconds("reader") * 1e9 / tick_count);
    suite.figure("input_speedup_vs_history_search", suite.seconds("history search") / suite.seconds("reader"));
    suite.figure("input_firings_per_tick", static_cast<double>(tally.firings) / tick_count, "the same for both");
    return suite.report();
}

} // namespace
} // namespace reprise::bench

int main(int argc, char** argv) {
    const reprise::Result<int> status = reprise::bench::run(argc, argv);
    if (!status)
        std::fprintf(stderr, "%s\n", status.error().text().c_str());
    return status.value_or(1);
}
