#include <reprise/core/json.hpp>

#include "debug/condition.hpp"
#include "debug/internal/playback.hpp"

namespace reprise::debug {
namespace {

using detail::Condition;

/// A breakpoint that has been checked.
struct Stop {
    const Breakpoint& breakpoint;
    std::optional<Condition> condition; ///< Nothing for a breakpoint on a node.

    /// The entity for which it hits on the tick that `world` has just simulated, if there is one.
    std::optional<Entity> hit(const World& world, const detail::Activity& activity) {
        if (condition)
            return condition->follow(world);
        for (const script::detail::Pulse& pulse : activity.pulses)
            if (const script::detail::Pulse::Ends ends = pulse.ends();
                ends.graph == breakpoint.graph && (ends.from == breakpoint.node || ends.to == breakpoint.node))
                return pulse.instance.entity;
        return std::nullopt;
    }
};

/// Simulates the ticks from `first` to `last`, and gives the first hit or the last.
std::optional<Hit> scan_ticks(detail::Playback& playback, std::span<Stop> stops, Tick first, Tick last,
                              bool wants_first) {
    playback.reach(last);
    bool needs_pulses = false;
    for (Stop& stop : stops) {
        if (stop.condition)
            stop.condition->start(playback.at(first - 1));
        else
            needs_pulses = true;
    }
    std::optional<Hit> hit;
    detail::Activity activity;
    for (Tick tick = first; tick <= last && !(hit && wants_first); ++tick) {
        const World& world = needs_pulses ? playback.watch(tick, activity) : playback.at(tick);
        for (std::size_t index = 0; index < stops.size(); ++index)
            if (const auto entity = stops[index].hit(world, activity); entity && (!hit || hit->tick != tick))
                hit = Hit{tick, index, *entity};
    }
    return hit;
}

} // namespace

// A search goes piece by piece, so that its caller can interrupt it. The simulation only runs forwards, so a backward
// search takes the ticks after one keyframe as a piece, keeps their last hit, and then moves to the keyframe before.
Result<Search> Run::find(std::span<const Breakpoint> breakpoints, Tick from, Tick to,
                         const std::function<bool()>& keep_going) {
    constexpr Tick forward_piece = 32;
    REPRISE_TRY(check_tick(from));
    REPRISE_TRY(check_tick(to));
    std::vector<Stop> stops;
    for (const Breakpoint& breakpoint : breakpoints) {
        if (breakpoint.graph.empty()) {
            Result<Condition> condition = Condition::parse(breakpoint.condition, world(), playback_->buttons());
            REPRISE_TRY(condition);
            stops.push_back({breakpoint, std::move(*condition)});
        } else {
            const script::Graph* graph = world().content().find(Ref<script::Graph>(breakpoint.graph));
            if (graph == nullptr || !script::detail::has_node(*graph, breakpoint.node))
                return fail("there is no node " + json_quote(breakpoint.node), {breakpoint.graph});
            stops.push_back({breakpoint});
        }
    }
    playback_->reach(from);
    std::optional<Hit> hit;
    Tick reached = from;
    while (reached != to && !hit) {
        if (to > from) {
            const Tick last = std::min(reached + forward_piece, to);
            hit = scan_ticks(*playback_, stops, reached + 1, last, true);
            reached = last;
        } else if (reached - 1 == first_tick()) {
            reached = to; // No tick leads to the first state, so nothing can come true there.
        } else {
            const Tick first = std::max(playback_->keyframe_up_to(reached - 2) + 1, to);
            hit = scan_ticks(*playback_, stops, first, reached - 1, false);
            reached = first;
        }
        if (keep_going && !keep_going())
            break;
    }
    playback_->at(hit ? hit->tick : reached);
    return Search{hit, reached};
}

} // namespace reprise::debug
