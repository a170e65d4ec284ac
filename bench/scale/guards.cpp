// Gate with its full stack, in its busiest state: every guard has woken and walks his beat.
#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <optional>

#include "cases.hpp"
#include "gate/rules/game.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace scale {
namespace {

using namespace reprise;

constexpr Tick depth = 8;
constexpr Tick all_awake = 420;
constexpr double frame_ms = 16;
constexpr std::array sizes{1'000, 10'000, 100'000};

/// What the process has taken from the allocator, whether or not it has touched it.
std::optional<double> allocated_bytes() {
#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)
    const struct mallinfo2 taken = mallinfo2();
    return static_cast<double>(taken.uordblks + taken.hblkhd);
#else
    return {};
#endif
}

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

    /// The times of rollbacks, in rising order. The match moves on by a tick after every fourth.
    std::vector<double> time_frames(int frames) {
        std::vector<double> times;
        for (int frame = 0; frame < frames; ++frame) {
            const auto start = std::chrono::steady_clock::now();
            roll_back();
            times.push_back(
                std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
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

/// The larger of the two steps.
double growth_of(const std::array<double, sizes.size()>& costs) {
    return std::max(costs[1] / costs[0], costs[2] / costs[1]);
}

/// Gives the milliseconds of a rollback at 10,000 guards.
double measure_growth(bench::Suite& suite, const Content& content) {
    std::array<std::optional<Match>, sizes.size()> matches;
    std::array<double, sizes.size()> bytes{};
    for (std::size_t size = 0; size < sizes.size(); ++size) {
        const double before = allocated_bytes().value_or(0);
        matches[size].emplace(content, sizes[size]);
        bytes[size] = allocated_bytes().value_or(0) - before;
        suite.add("guards/" + std::to_string(sizes[size]), [&match = *matches[size]] { match.roll_back(); });
    }
    suite.measure(11, 0.1);

    std::array<double, sizes.size()> times{};
    for (std::size_t size = 0; size < sizes.size(); ++size) {
        const std::string guards = std::to_string(sizes[size]);
        matches[size]->expect_sound();
        times[size] = suite.seconds("guards/" + guards) * 1e3;
        suite.figure("rollback_ms_at_" + guards + "_guards", times[size]);
        if (bytes[size] > 0)
            suite.figure("megabytes_at_" + guards + "_guards", bytes[size] / 1e6);
    }
    suite.figure("growth_per_10x", growth_of(times), "target: at most 13");
    if (bytes[0] > 0)
        suite.figure("memory_growth_per_10x", growth_of(bytes), "target: at most 13");
    else
        bench::Suite::skip("the figures of memory", "they need glibc's allocator");
    return times[1];
}

/// Each trial aims just under the frame, going by the one before. Only a number that was seen to fit is reported.
void measure_most_guards(bench::Suite& suite, const Content& content, double ms_at_10000) {
    constexpr int frames = 200;
    constexpr int most_trials = 5;
    constexpr std::array<std::size_t, 2> ranks{frames / 2, frames * 99 / 100 - 1};
    std::array<int, ranks.size()> most{};
    const auto aim = [](int guards, double ms) {
        return std::max(static_cast<int>(guards * frame_ms / ms * 0.97) / 50 * 50, 50);
    };
    int guards = aim(sizes[1], ms_at_10000);
    for (int trial = 0; trial < most_trials; ++trial) {
        Match match(content, guards);
        const std::vector<double> times = match.time_frames(frames);
        match.expect_sound();
        for (std::size_t goal = 0; goal < ranks.size(); ++goal)
            if (times[ranks[goal]] <= frame_ms)
                most[goal] = std::max(most[goal], guards);
        if (most[0] != 0 && most[1] != 0 && trial >= 2)
            break;
        // The median has the first trial, and the second too unless it came close.
        const bool median_is_open = most[0] == 0 || (trial == 0 && times[ranks[0]] < 0.9 * frame_ms);
        guards = aim(guards, times[ranks[median_is_open ? 0 : 1]]);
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
