#ifndef REPRISE_CAPI_THREADS_H
#define REPRISE_CAPI_THREADS_H

#include <reprise/capi/base.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming)

// Running systems in parallel. The result is always that of running them one by one, in the order in which they were
// added; their declared access says which of them conflict.

/// Which members of a schedule an executor may run at once. A game's systems start in a sequence.
enum {
    REPRISE_ORDER_SEQUENCE = 0,  ///< None.
    REPRISE_ORDER_AUTOMATIC = 1, ///< Those that do not conflict.
    REPRISE_ORDER_PARALLEL = 2   ///< All. No world can be made if two of them conflict.
};

/// The systems that are added between these two calls form a schedule, which is one member of the one around it.
REPRISE_API reprise_status reprise_game_begin_schedule(reprise_game* game, uint32_t order);
REPRISE_API reprise_status reprise_game_end_schedule(reprise_game* game);

/// One piece of work. It never waits for another.
typedef void (*reprise_job)(void* batch, uint32_t index);

/// An application's job system.
typedef struct reprise_executor_desc {
    uint32_t struct_size;
    uint32_t least_work; ///< In microseconds: work that recently took less stays on the stepping thread. Try 100.
    /// Calls `job(batch, index)` once for each index below `count`, in any order and on any threads, and returns when
    /// they have finished. The library then does any that it left out. Several worlds may call it at once.
    void (*run)(uint32_t count, reprise_job job, void* batch, void* user);
    void* user;
} reprise_executor_desc;

/// Lends threads to all worlds of the game. Its systems' callbacks may then run on any of them.
REPRISE_API reprise_status reprise_game_set_executor(reprise_game* game, const reprise_executor_desc* desc);
/// Readable text that says which systems run at once, and what each of the others waits for. It is in the thread's
/// buffer.
REPRISE_API reprise_status reprise_world_plan(reprise_world* world, const char** text);

// NOLINTEND(modernize-*,readability-identifier-naming)

#endif
