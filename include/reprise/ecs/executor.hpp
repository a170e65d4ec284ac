#pragma once

#include <cstddef>

namespace reprise {

/// Runs a world's work on the threads of a job system; see `Schedule::run_on`. It cannot affect the result.
class Executor {
public:
    /// One piece of work. It never throws, waits for another job, or calls `run`.
    using Job = void (*)(void* context, std::size_t index);

    Executor() = default;
    Executor(const Executor&) = delete;
    Executor& operator=(const Executor&) = delete;
    virtual ~Executor() = default;

    /// Calls `job(context, index)` once for each index below `count`, in any order and on any threads, this one too.
    /// Returns on this thread, after all have finished. Worlds on different threads may call it concurrently.
    virtual void run(std::size_t count, Job job, void* context) = 0;
};

} // namespace reprise
