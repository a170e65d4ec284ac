#include "debug/search.hpp"

namespace reprise::debug {
namespace {

std::optional<Entity> pulsed_entity(const NodeBreakpoint& breakpoint, const Activity& activity) {
    for (const script::detail::Pulse& pulse : activity.pulses)
        if (const script::detail::Pulse::Ends ends = pulse.ends();
            ends.graph == breakpoint.graph && (ends.from == breakpoint.node || ends.to == breakpoint.node))
            return pulse.instance.entity;
    return std::nullopt;
}

/// Simulates the ticks from `first` to `last`, and gives the first hit or the last.
std::optional<Hit> scan_ticks(Playback& playback, std::span<const Breakpoint> breakpoints, Tick first, Tick last,
                              bool wants_first, const Lens& lens) {
    std::vector<std::vector<Condition::Reading>> readings(breakpoints.size());
    bool needs_pulses = false;
    for (std::size_t index = 0; index < breakpoints.size(); ++index) {
        if (const auto* condition = std::get_if<Condition>(&breakpoints[index]))
            readings[index] = condition->read(playback.at(first - 1), lens);
        else
            needs_pulses = true;
    }
    std::optional<Hit> hit;
    Activity activity;
    for (Tick tick = first; tick <= last && !(hit && wants_first); ++tick) {
        const World& world = needs_pulses ? playback.watch(tick, activity) : playback.at(tick);
        for (std::size_t index = 0; index < breakpoints.size(); ++index) {
            std::optional<Entity> entity;
            if (const auto* condition = std::get_if<Condition>(&breakpoints[index])) {
                const auto before = std::exchange(readings[index], condition->read(world, lens));
                entity = condition->came_true(before, readings[index]);
            } else {
                entity = pulsed_entity(std::get<NodeBreakpoint>(breakpoints[index]), activity);
            }
            if (entity && (!hit || hit->tick != tick))
                hit = Hit{tick, index, *entity};
        }
    }
    return hit;
}

} // namespace

Searched search(Playback& playback, std::span<const Breakpoint> breakpoints, Tick from, Tick to, const Lens& lens,
                const HasTime& has_time) {
    constexpr Tick piece = 32;
    Searched searched{.reached = from};
    while (searched.reached != to && !searched.hit) {
        Tick& reached = searched.reached;
        if (to > from) {
            const Tick last = std::min(reached + piece, to);
            searched.hit = scan_ticks(playback, breakpoints, reached + 1, last, true, lens);
            reached = last;
        } else if (reached - 1 == playback.first()) {
            reached = to; // Nothing leads to the first state.
        } else {
            // The simulation only runs forwards, so going back takes one keyframe's ticks after another.
            const Tick first = std::max(playback.keyframe_up_to(reached - 2) + 1, to);
            searched.hit = scan_ticks(playback, breakpoints, first, reached - 1, false, lens);
            reached = first;
        }
        if (!has_time())
            break;
    }
    return searched;
}

} // namespace reprise::debug
