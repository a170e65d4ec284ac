#pragma once

#include <cstddef>

namespace reprise {

/// Lends worlds the threads of a job system; see `Schedule::run_on`. Play does not depend on what it does.
class Executor {
public:
    /// One piece of work. It never throws, waits for another job, or calls `run`.
    using Job = void (*)(void* context, std::size_t index);

    Executor() = default;
    Executor(const Executor&) = delete;
    Executor& operator=(const Executor&) = delete;
    virtual ~Executor() = default;

    /// Calls `job(context, index)` once for each index below `count`, in any order and on any threads, this one too.
    /// Returns on this thread, after all have finished. Worlds that are stepped on several threads call it at once.
    virtual void run(std::size_t count, Job job, void* context) = 0;
};

} // namespace reprise
