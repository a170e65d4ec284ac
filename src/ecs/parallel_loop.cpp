#include <reprise/ecs/parallel_loop.hpp>

#include "ecs/world_core.hpp"
#include "state/internal/writer.hpp"

// A parallel loop splits its rows into equal parts, one for each job. A job changes only its own rows, and puts all
// else (cues, faults and deferred actions) into its own backlog. After the join the backlogs are applied in the order
// of the parts, which is the order of the rows, so the result does not depend on the number of threads.
namespace reprise::detail {
namespace {

/// Enough to even out uneven rows, and few enough that each is worth handing over.
constexpr std::size_t most_loop_jobs = 64;

/// What one part of a loop leaves for the join.
struct LoopPart {
    void run(WorldCore& world, const Lane& system, LoopSlice slice, const void* work, std::size_t from,
             std::size_t to) {
        lane.system = system.system;
        lane.is_in_loop = true;
        lane.backlog = &backlog;
        const Dispatcher::InLane in_lane(world.dispatcher, lane);
        slice(work, from, to, backlog);
    }

    Lane lane;
    Backlog backlog;
    Interval interval;
};

void run_loop_on_threads(WorldCore& world, std::size_t rows, LoopSlice slice, const void* work,
                         Dispatcher::Timer& timer) {
    Lane& system = world.dispatcher.lane();
    std::array<LoopPart, most_loop_jobs> all_parts;
    const std::span<LoopPart> parts = std::span(all_parts).first(std::min(rows, most_loop_jobs));
    world.dispatcher.fork(parts.size(), [&](std::size_t index) {
        LoopPart& part = parts[index];
        Writer writer(world.store);
        if (system.intervals != nullptr)
            part.interval = Interval::begin(Interval::Of::loop_job);
        part.run(world, system, slice, work, rows * index / parts.size(), rows * (index + 1) / parts.size());
        if (system.intervals != nullptr)
            part.interval.finish(writer.settle());
    });
    timer.stop();
    for (LoopPart& part : parts) {
        if (system.intervals != nullptr)
            system.intervals->push_back(part.interval);
        part.backlog.apply(world);
    }
}

} // namespace

void run_loop(WorldCore& world, std::size_t rows, LoopSlice slice, const void* work) {
    Dispatcher::Timer timer(world.dispatcher, reinterpret_cast<std::uintptr_t>(slice), rows);
    if (timer.is_worth_threads())
        return run_loop_on_threads(world, rows, slice, work, timer);
    LoopPart whole;
    whole.run(world, world.dispatcher.lane(), slice, work, 0, rows);
    timer.stop();
    whole.backlog.apply(world);
}

} // namespace reprise::detail
