#pragma once

#include "ecs/internal/world_reader.hpp"

// Watching a step between its systems, as the sync test and the debugger do.
namespace reprise::detail {

/// A world in the middle of a step, when one system has just had its turn.
class StepPause {
public:
    StepPause(WorldCore& world, std::size_t system) : world_(&world), system_(system) {}

    /// That system's place in the schedule.
    [[nodiscard]] std::size_t system() const { return system_; }
    /// The tick that is being simulated; -1 in `initialize`.
    [[nodiscard]] Tick tick() const;
    [[nodiscard]] WorldReader world() const { return WorldReader(*world_); }
    /// A hash of the state, for comparing with the same pause in another world.
    [[nodiscard]] std::uint64_t checksum() const;
    /// This moment, as something for `rewind_to_pause`.
    [[nodiscard]] std::uint64_t mark() const;
    /// The cues of this tick so far.
    [[nodiscard]] std::span<const CueEvent> cues() const;
    /// The systems that may have changed the component, resource or local of this name during the turn.
    [[nodiscard]] std::vector<std::string_view> suspects(std::string_view name) const;

private:
    WorldCore* world_;
    std::size_t system_;
};

class StepObserver {
public:
    virtual void after_system(const StepPause& pause) = 0;

    /// Systems take turns for an observer unless this is set. If they overlap, it is called only after the last one.
    bool lets_systems_overlap = false;

protected:
    ~StepObserver() = default;
};

/// `World::create`, with a pause after each `initialize`.
[[nodiscard]] Result<World> create_observed(const Schedule& schedule, WorldOptions options, StepObserver& observer);
/// `World::step`, with a pause after each `run`.
void step_observed(World& world, const TickInput& input, StepObserver& observer);
/// Puts the state back to a pause that is still in history. No system can run from there, so the world is abandoned.
void rewind_to_pause(World& world, std::uint64_t mark);

/// Whether the world runs some of its systems at once, given enough work.
[[nodiscard]] bool overlaps_systems(const World& world);
/// Makes the world hand work to its executor however small it is.
void always_use_threads(World& world);

} // namespace reprise::detail
