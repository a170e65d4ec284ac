#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>

namespace reprise::bench {

/// Times cases beside their baselines and prints named figures.
///
///     Suite suite(argc, argv);
///     suite.add("ours", [&] { benchmark::DoNotOptimize(ours()); });
///     suite.add("flat", [&] { benchmark::DoNotOptimize(flat()); });
///     suite.measure();
///     suite.figure("speedup_vs_flat", suite.seconds("flat") / suite.seconds("ours"), "target: at least 3");
///     return suite.report();
class Suite {
public:
    /// Takes `--json` and `--help`; exits on anything else.
    Suite(int argc, char** argv);

    /// Adds a case that times whole calls of `work`.
    void add(const std::string& name, std::function<void()> work);

    /// Adds a case with a Google Benchmark loop of its own, for set-up that must not be timed.
    void add_loop(const std::string& name, std::function<void(benchmark::State&)> loop);

    /// Times the cases added since the last call. Their repetitions are interleaved, so that a busy spell of the
    /// machine falls on all alike.
    void measure(int repetitions = 15, double seconds_per_repetition = 0.05);

    /// The median wall time of one iteration of a measured case.
    [[nodiscard]] double seconds(const std::string& name) const;

    /// Records a finite number under a snake_case name that no other benchmark uses.
    void figure(const std::string& name, double value, const std::string& note = {});

    /// Says on standard error which figures are left out, and why.
    static void skip(const std::string& figures, const std::string& reason);

    /// Prints the times and figures as a table, or the figures as JSON. Returns the exit status.
    [[nodiscard]] int report() const;

private:
    struct Figure {
        double value = 0;
        std::string note;
    };

    bool json_ = false;
    std::vector<benchmark::internal::Benchmark*> waiting_;
    std::map<std::string, double> medians_;
    std::map<std::string, Figure> figures_;
};

} // namespace reprise::bench
