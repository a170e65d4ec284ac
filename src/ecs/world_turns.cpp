#include "ecs/internal/step_watch.hpp"
#include "ecs/world_core.hpp"
#include "state/internal/writer.hpp"

// How the systems take their turns. A turn is one call of a system's phase, with the reactions that it sets off,
// followed by the structural changes that they requested. Without an executor the turns run one by one. With one they
// follow the `Plan`; cues and faults then wait in each system's backlog until the step ends, so that they keep the
// schedule's order.
namespace reprise::detail {

void WorldCore::perform(Lane& lane, std::size_t system, SystemType::Phase phase) {
    lane.system = system;
    call(system, phase);
    // At most one job of a stage can request changes. The others must leave its requests alone.
    if (!dispatcher.is_forked() || plan_->footprint(system).restructures())
        structure.apply();
    lane.stand_ins.clear();
}

// A `Writer` lets this thread journal while others do, and counts the bytes for the profile.
void WorldCore::perform_as_writer(Lane& lane, std::size_t system, SystemType::Phase phase) {
    Writer writer(store);
    if (!is_measured_)
        return perform(lane, system, phase);
    std::vector<Interval>& intervals = systems[system].intervals;
    lane.intervals = &intervals;
    Interval whole = Interval::begin(Interval::Of::system);
    perform(lane, system, phase);
    whole.finish(writer.settle());
    for (const Interval& loop_job : intervals)
        whole.journal_bytes += loop_job.journal_bytes;
    intervals.push_back(whole);
    lane.intervals = nullptr;
}

void WorldCore::take_turn(std::size_t system, SystemType::Phase phase, StepObserver* observer) {
    if (phase == nullptr)
        return;
    ++turn_;
    if (observer != nullptr)
        StepWatch::paint_stack();
    if (is_measured_) [[unlikely]]
        perform_as_writer(dispatcher.lane(), system, phase);
    else
        perform(dispatcher.lane(), system, phase);
    if (observer != nullptr)
        observer->after_system({*this, system});
}

void WorldCore::run_job(const Plan::Job& job) {
    for (const std::size_t system : job) {
        Lane lane;
        lane.backlog = &systems[system].reports;
        const Dispatcher::InLane in_lane(dispatcher, lane);
        perform_as_writer(lane, system, systems[system].type->run);
    }
}

void WorldCore::run_plan() {
    for (const Plan::Stage& stage : plan_->stages()) {
        Dispatcher::Timer timer(dispatcher, reinterpret_cast<std::uintptr_t>(&stage), stage.size());
        if (timer.is_worth_threads())
            dispatcher.fork(stage.size(), [&](std::size_t job) { run_job(stage[job]); });
        else
            for (const Plan::Job& job : stage)
                run_job(job);
        timer.stop();
    }
    for (BoundSystem& system : systems)
        system.reports.apply(*this);
}

void WorldCore::run_systems(StepObserver* observer) {
    if (overlaps_systems() && (observer == nullptr || observer->lets_systems_overlap)) {
        ++turn_;
        run_plan();
        const auto runs = [](const BoundSystem& system) { return system.type->run != nullptr; };
        const auto last = systems.rend() - std::find_if(systems.rbegin(), systems.rend(), runs) - 1;
        if (observer != nullptr)
            observer->after_system({*this, static_cast<std::size_t>(last)});
        return;
    }
    for (std::size_t system = 0; system < systems.size(); ++system)
        take_turn(system, systems[system].type->run, observer);
}

void WorldCore::run_systems_measured(StepObserver* observer) {
    store.set_metered(is_measured_ = true);
    Interval step = Interval::begin(Interval::Of::step);
    run_systems(observer);
    step.finish(0);
    store.set_metered(is_measured_ = false);
    for (BoundSystem& system : systems) {
        if (!system.intervals.empty())
            step.journal_bytes += system.intervals.back().journal_bytes;
        profile_->add(system.profile_row, now.tick, system.intervals);
        system.intervals.clear();
    }
    profile_->add(ProfileLog::row_of_steps, now.tick, {&step, 1});
}

} // namespace reprise::detail
