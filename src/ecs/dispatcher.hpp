#pragma once

#include <chrono>
#include <reprise/core/value.hpp>
#include <reprise/ecs/detail/backlog.hpp>
#include <reprise/ecs/schedule.hpp>

#include "core/internal/fault_scope.hpp"
#include "ecs/id_map.hpp"
#include "ecs/profile_log.hpp"
#include "state/internal/store.hpp"

namespace reprise::detail {

/// What one thread is doing in a world: a system's turn, or a part of a parallel loop.
struct Lane {
    std::size_t system = 0; ///< The one whose phase or reaction is running.
    int reaction_depth = 0;
    bool reactions_halted = false;
    bool is_in_loop = false;
    Backlog* backlog = nullptr; ///< Where cues and faults wait, if work that precedes them may be unfinished.
    std::size_t deferred_faults = 0;
    std::vector<Value> stand_ins;               ///< Default values, given out for missing components.
    std::vector<Interval>* intervals = nullptr; ///< Null unless the step is measured.
};

/// Hands a world's work to its executor, and knows which lane each thread is in. While jobs are out, the world is said
/// to be forked. Jobs do not nest: a parallel loop within a job runs on that job's thread.
class Dispatcher {
public:
    Dispatcher(Store& store, FaultSink& faults, const Schedule& schedule)
        : store_(&store), faults_(&faults), executor_(schedule.executor_.get()),
          least_work_(schedule.least_nanoseconds_) {}

    [[nodiscard]] bool is_forked() const { return is_forked_; }
    /// Makes it hand all work to the executor, however small.
    void fork_always() { least_work_ = {}; }
    /// The calling thread's lane.
    [[nodiscard]] Lane& lane() { return *current_lane(); }

    /// Calls `job(index)` on the executor, under the conditions that systems need. Each must enter a lane and make a
    /// `Writer`. Precondition: it has an executor, and is not forked. If a job throws, so does this, once all have
    /// ended.
    template <class Job>
    void fork(std::size_t count, Job job) {
        const auto call = [](void* context, std::size_t index) { (*static_cast<Job*>(context))(index); };
        fork(count, call, &job);
    }

    /// Puts the calling thread in a lane for as long as it lasts.
    class InLane {
    public:
        InLane(Dispatcher& dispatcher, Lane& lane)
            : current_(&dispatcher.current_lane()), outer_(std::exchange(*current_, &lane)) {}
        InLane(const InLane&) = delete;
        InLane& operator=(const InLane&) = delete;
        ~InLane() { *current_ = outer_; }

    private:
        Lane** current_;
        Lane* outer_;
    };

    /// Decides whether work is worth handing to threads, from how long it took last time. The result of the work is the
    /// same either way.
    class Timer {
    public:
        Timer(Dispatcher& dispatcher, std::uintptr_t work, std::size_t pieces);
        [[nodiscard]] bool is_worth_threads() const { return is_worth_threads_; }
        void stop();

    private:
        Dispatcher* dispatcher_ = nullptr; ///< Null if there is nothing to learn.
        std::uint64_t key_ = 0;
        Interval::Time start_;
        bool is_worth_threads_ = false;
    };

private:
    void fork(std::size_t count, Executor::Job job, void* context);
    [[nodiscard]] Lane*& current_lane() { return is_forked_ ? lane_of_job() : unforked_lane_; }
    [[nodiscard]] static Lane*& lane_of_job();

    Store* store_;
    FaultSink* faults_;
    Executor* executor_;
    std::chrono::nanoseconds least_work_;
    IdMap<bool> was_long_;
    bool is_forked_ = false;
    Lane main_lane_;
    Lane* unforked_lane_ = &main_lane_;
};

} // namespace reprise::detail
