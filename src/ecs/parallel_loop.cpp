#include <reprise/ecs/parallel_loop.hpp>

#include "ecs/world_core.hpp"
#include "state/writer.hpp"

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
    Stretch stretch;
};

void run_loop_on_threads(WorldCore& world, std::size_t rows, LoopSlice slice, const void* work,
                         Dispatcher::Timer& timer) {
    Lane& system = world.dispatcher.lane();
    std::array<LoopPart, most_loop_jobs> all_parts;
    const std::span<LoopPart> parts = std::span(all_parts).first(std::min(rows, most_loop_jobs));
    world.dispatcher.fork(parts.size(), [&](std::size_t index) {
        LoopPart& part = parts[index];
        Writer writer(world.store);
        if (system.stretches != nullptr)
            part.stretch = Stretch::begin(Stretch::Of::loop_job);
        part.run(world, system, slice, work, rows * index / parts.size(), rows * (index + 1) / parts.size());
        if (system.stretches != nullptr)
            part.stretch.finish(writer.settle());
    });
    timer.stop();
    for (LoopPart& part : parts) {
        if (system.stretches != nullptr)
            system.stretches->push_back(part.stretch);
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
