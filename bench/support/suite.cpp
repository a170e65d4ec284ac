#include "support/suite.hpp"

#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include <nlohmann/json.hpp>

#include <reprise/core/diagnostics.hpp>

namespace reprise::bench {
namespace {

class MedianCollector : public benchmark::BenchmarkReporter {
public:
    explicit MedianCollector(std::map<std::string, double>& medians) : medians_(medians) {}

    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs)
            if (run.aggregate_name == "median")
                medians_[run.run_name.function_name] = run.GetAdjustedRealTime();
    }

private:
    std::map<std::string, double>& medians_;
};

} // namespace

Suite::Suite(int argc, char** argv) {
    for (int index = 1; index < argc; ++index) {
        const std::string_view argument = argv[index];
        if (argument != "--json") {
            const bool asked = argument == "--help";
            std::fprintf(asked ? stdout : stderr, "usage: %s [--json]\n", argv[0]);
            std::exit(asked ? 0 : 2);
        }
        json_ = true;
    }
    std::string interleave = "--benchmark_enable_random_interleaving=true";
    std::array<char*, 3> options{argv[0], interleave.data(), nullptr};
    int count = 2;
    benchmark::Initialize(&count, options.data());
}

void Suite::add(const std::string& name, std::function<void()> work) {
    add_loop(name, [work = std::move(work)](benchmark::State& state) {
        while (state.KeepRunning())
            work();
    });
}

void Suite::add_loop(const std::string& name, std::function<void(benchmark::State&)> loop) {
    REPRISE_EXPECTS(medians_.emplace(name, 0).second, "each case needs a name of its own");
    waiting_.push_back(benchmark::RegisterBenchmark(name.c_str(), std::move(loop)));
}

void Suite::measure(int repetitions, double seconds_per_repetition) {
    REPRISE_EXPECTS(repetitions >= 2, "a median needs at least two repetitions");
    for (auto* registered : waiting_)
        registered->Repetitions(repetitions)->MinTime(seconds_per_repetition)->UseRealTime()->Unit(benchmark::kSecond);
    MedianCollector collector(medians_);
    benchmark::RunSpecifiedBenchmarks(&collector);
    benchmark::ClearRegisteredBenchmarks();
    waiting_.clear();
}

double Suite::seconds(const std::string& name) const {
    const auto found = medians_.find(name);
    REPRISE_EXPECTS(found != medians_.end() && found->second > 0, "no case of this name was measured");
    return found->second;
}

void Suite::figure(const std::string& name, double value, const std::string& note) {
    REPRISE_EXPECTS(!name.empty() && name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == name.npos,
                    "a figure's name must be snake_case");
    REPRISE_EXPECTS(std::isfinite(value), "a figure must be finite");
    REPRISE_EXPECTS(figures_.emplace(name, Figure{value, note}).second, "each figure needs a name of its own");
}

void Suite::skip(const std::string& figures, const std::string& reason) {
    std::fprintf(stderr, "Skipped %s: %s.\n", figures.c_str(), reason.c_str());
}

int Suite::report() const {
    if (json_) {
        nlohmann::json values = nlohmann::json::object();
        for (const auto& [name, entry] : figures_)
            values[name] = entry.value;
        std::puts(values.dump(2).c_str());
    } else {
        for (const auto& [name, median] : medians_)
            std::printf("%-48s %12.3f us\n", name.c_str(), median * 1e6);
        std::printf("\n");
        for (const auto& [name, entry] : figures_)
            std::printf("%-48s %12.3f    %s\n", name.c_str(), entry.value, entry.note.c_str());
    }
    return std::fflush(stdout) == 0 ? 0 : 2;
}

} // namespace reprise::bench
