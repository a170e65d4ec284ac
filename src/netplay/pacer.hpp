#pragma once

#include <algorithm>

#include <reprise/netplay/transport.hpp>

namespace reprise::netplay::detail {

/// Says when a tick is due. Passing time earns credit, and each tick spends one. A machine that is ahead of its peer
/// would have to predict further and roll back more, so `steer` makes it earn credit up to 8% slower, and one that is
/// behind faster. The player sees no pause.
class Pacer {
public:
    /// The most ticks in one update.
    static constexpr int burst = 8;
    /// The highest tick rate.
    static constexpr int fastest = 240;

    Pacer() = default;
    Pacer(int tick_rate, Time now) : rate_(tick_rate), last_(now) {}

    [[nodiscard]] double ticks_in(Time span) const { return std::chrono::duration<double>(span).count() * rate_; }

    void elapse(Time now) {
        const double passed = ticks_in(now - last_);
        credit_ = std::min(credit_ + passed * speed_, double{burst});
        since_stall_ += passed;
        last_ = now;
    }

    /// A second tick needs a margin; otherwise frames as long as a tick would alternate between none and two.
    [[nodiscard]] bool is_due(int done) const { return credit_ >= (done == 0 ? 1 : 1.5); }
    void tick() { credit_ = std::max(credit_ - 1, 0.0); }
    /// Gives up the time that waiting has cost. True once for each tick's worth of waiting.
    bool stall() {
        credit_ = std::min(credit_, 1.0);
        const bool counts = since_stall_ >= 0.9;
        since_stall_ = counts ? 0 : since_stall_;
        return counts;
    }

    /// Takes a measure of how many ticks this machine is ahead. A host never hurries, or the peers could speed each
    /// other up without end.
    void steer(double ahead, bool may_hurry) {
        constexpr double smoothing = 0.1;
        constexpr double tolerance = 0.6;
        constexpr double gain = 0.02;
        constexpr double most = 0.08;
        ahead_ += (std::clamp(ahead, -30.0, 30.0) - ahead_) * smoothing;
        const double excess = ahead_ - std::clamp(ahead_, -tolerance, tolerance);
        speed_ = 1 - std::clamp(excess * gain, may_hurry ? -most : 0, most);
    }

    [[nodiscard]] double ahead() const { return ahead_; }
    [[nodiscard]] double fraction() const { return std::min(credit_, 1.0); }

private:
    int rate_ = 60;
    Time last_{};
    double credit_ = 0; ///< In ticks.
    double speed_ = 1;
    double ahead_ = 0;
    double since_stall_ = 1;
};

} // namespace reprise::netplay::detail
