// Gate with its full stack, in its busiest state: every guard has woken and walks his beat.
#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <optional>

#include "cases.hpp"
#include "gate/rules/game.hpp"
#include "support/memory.hpp"

namespace scale {
namespace {

using namespace reprise;

constexpr Tick depth = 8;
constexpr Tick all_awake = 420;
constexpr double frame_ms = 16;
constexpr std::array sizes{1'000, 10'000, 100'000};

class Match {
public:
    Match(const Content& content, int guards)
        : world_(World::create(gate::make_game().schedule,
                               {.setup = Value(gate::Settings{guards}), .content = content, .history = depth})
                     .value()),
          input_(world_.blank_input()) {
        while (world_.tick() < all_awake)
            world_.step(input_);
        while (world_.tick() < all_awake + depth)
            step();
        roll_back();
    }

    /// Rewinds and simulates again with other input, taking a checksum after each tick.
    void roll_back() {
        REPRISE_EXPECTS(world_.rewind(world_.tick() - depth), "history must reach back");
        ++round_;
        for (Tick tick = 0; tick < depth; ++tick)
            step();
    }

    /// The mean of some rollbacks, in milliseconds.
    double time_rollbacks(int count) {
        const auto start = std::chrono::steady_clock::now();
        for (int done = 0; done < count; ++done)
            roll_back();
        return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count() / count;
    }

    /// The times of rollbacks, in rising order. The match moves on by a tick after every fourth.
    std::vector<double> time_frames(int frames) {
        std::vector<double> times;
        for (int frame = 0; frame < frames; ++frame) {
            times.push_back(time_rollbacks(1));
            if (frame % 4 == 3)
                step();
        }
        std::sort(times.begin(), times.end());
        return times;
    }

    void expect_sound() const {
        REPRISE_EXPECTS(world_.faults().empty() && world_.resource<gate::Attempt>().stage == gate::Stage::sneaking,
                        "the attempt must still be under way");
        REPRISE_EXPECTS(world_.checksum() == world_.clone().checksum(), "the checksum must miss no write");
    }

private:
    // The intruder paces by his hatch, out of sight, so that matches of all sizes take the same course.
    void step() {
        input_.held<gate::Held>(0) = {round_ % 2 == 0 ? input::keys::left : input::keys::right, {0, 1}};
        world_.step(input_);
        benchmark::DoNotOptimize(world_.checksum());
    }

    World world_;
    TickInput input_;
    int round_ = 0;
};

double median_of(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

/// Gives the milliseconds of a rollback at 10,000 guards.
double measure_growth(bench::Suite& suite, const Content& content) {
    std::array<std::optional<Match>, sizes.size()> matches;
    std::array<double, sizes.size()> bytes{};
    for (std::size_t size = 0; size < sizes.size(); ++size) {
        const double before = bench::allocated_bytes().value_or(0);
        matches[size].emplace(content, sizes[size]);
        bytes[size] = bench::allocated_bytes().value_or(0) - before;
    }

    // Ratios are taken within each round, since the machine's speed drifts between them.
    constexpr int rounds = 15;
    std::array<std::vector<double>, sizes.size()> times;
    std::array<std::vector<double>, sizes.size()> growths;
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t size = 0; size < sizes.size(); ++size) {
            times[size].push_back(matches[size]->time_rollbacks(std::max(30'000 / sizes[size], 1)));
            if (size != 0)
                growths[size].push_back(times[size].back() / times[size - 1].back());
        }
    }

    for (std::size_t size = 0; size < sizes.size(); ++size) {
        const std::string guards = std::to_string(sizes[size]);
        matches[size]->expect_sound();
        suite.figure("rollback_ms_at_" + guards + "_guards", median_of(times[size]));
        if (bytes[0] > 0)
            suite.figure("megabytes_at_" + guards + "_guards", bytes[size] / 1e6);
    }
    suite.figure("growth_per_10x", std::max(median_of(growths[1]), median_of(growths[2])), "target: at most 13");
    if (bytes[0] > 0)
        suite.figure("memory_growth_per_10x", std::max(bytes[1] / bytes[0], bytes[2] / bytes[1]), "target: at most 13");
    else
        bench::Suite::skip("the figures of memory", "they need glibc's allocator");
    return median_of(times[1]);
}

/// Each trial aims just under the frame, going by the one before. Only a number that was seen to fit is reported.
void measure_most_guards(bench::Suite& suite, const Content& content, double ms_at_10000) {
    constexpr int frames = 200;
    constexpr int least_trials = 3;
    constexpr int most_trials = 5;
    constexpr std::array<std::size_t, 2> ranks{frames / 2, frames * 99 / 100 - 1};
    std::array<int, ranks.size()> most{};
    // After three trials the margin widens, since the slowest frames do not shrink in proportion.
    const auto aim = [](int guards, double ms, double share) {
        return std::max(static_cast<int>(guards * frame_ms / ms * share) / 50 * 50, 50);
    };
    int guards = aim(sizes[1], ms_at_10000, 0.97);
    for (int trial = 0; trial < least_trials || (trial < most_trials && most[1] == 0); ++trial) {
        Match match(content, guards);
        const std::vector<double> times = match.time_frames(frames);
        match.expect_sound();
        for (std::size_t goal = 0; goal < ranks.size(); ++goal)
            if (times[ranks[goal]] <= frame_ms)
                most[goal] = std::max(most[goal], guards);
        // The median has the first trial, and the second too unless it came close.
        const bool median_is_open = most[0] == 0 || (trial == 0 && times[ranks[0]] < 0.9 * frame_ms);
        guards = aim(guards, times[ranks[median_is_open ? 0 : 1]], trial >= 2 ? 0.8 : 0.97);
    }
    suite.figure("most_guards_in_16_ms_median", most[0]);
    suite.figure("most_guards_in_16_ms_p99", most[1], most[1] == 0 ? "no trial fitted: is the machine busy?" : "");
}

} // namespace

void measure_guards(bench::Suite& suite) {
    const Content content = gate::load_content(gate::default_content_folder()).value();
    measure_most_guards(suite, content, measure_growth(suite, content));
}

} // namespace scale
