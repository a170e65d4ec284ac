#include <reprise/capi/threads.h>

#include "capi/world.hpp"

namespace reprise::capi {
namespace {

/// Runs a world's jobs on the application's job system. A world relies on each job running exactly once, so each has a
/// flag: a second call for it is ignored, and jobs that the application left out run afterwards. The flags are on the
/// stack, so jobs are handed over in batches.
class CallbackExecutor final : public Executor {
public:
    explicit CallbackExecutor(const reprise_executor_desc& desc) : desc_(desc) {}

    void run(std::size_t count, Job job, void* context) override {
        for (std::size_t first = 0; first < count; first += Batch::most_jobs) {
            Batch batch{job, context, first, static_cast<std::uint32_t>(std::min(count - first, Batch::most_jobs))};
            desc_.run(batch.count, &Batch::run_once, &batch, desc_.user);
            for (std::uint32_t index = 0; index < batch.count; ++index)
                Batch::run_once(&batch, index);
        }
    }

private:
    struct Batch {
        static constexpr std::size_t most_jobs = 256;

        static void run_once(void* erased, std::uint32_t index) {
            auto* batch = static_cast<Batch*>(erased);
            if (batch != nullptr && index < batch->count && !batch->taken[index].exchange(true))
                batch->job(batch->context, batch->first + index);
        }

        Job job;
        void* context;
        std::size_t first;
        std::uint32_t count;
        std::array<std::atomic<bool>, most_jobs> taken{};
    };

    reprise_executor_desc desc_;
};

} // namespace

REPRISE_API reprise_status reprise_game_begin_schedule(reprise_game* game, uint32_t order) {
    return add_to_game(__func__, game, [&](Addition& addition) {
        expect_range(order, 0, REPRISE_ORDER_PARALLEL, "the order");
        addition.game.open_schedules.push_back(order == REPRISE_ORDER_PARALLEL    ? Schedule::parallel()
                                               : order == REPRISE_ORDER_AUTOMATIC ? Schedule::automatic()
                                                                                  : Schedule());
    });
}

REPRISE_API reprise_status reprise_game_end_schedule(reprise_game* game) {
    return add_to_game(__func__, game, [&](Addition& addition) {
        if (addition.game.open_schedules.empty())
            refuse(REPRISE_ERROR_NOT_NOW, "no schedule has begun");
        Schedule ended = std::move(addition.game.open_schedules.back());
        addition.game.open_schedules.pop_back();
        addition.game.innermost().add(std::move(ended));
    });
}

REPRISE_API reprise_status reprise_game_set_executor(reprise_game* game, const reprise_executor_desc* desc) {
    return add_to_game(__func__, game, [&](Addition& addition) {
        const reprise_executor_desc given = read_struct(desc, "desc");
        required(given.run, "run");
        const std::int64_t least_nanoseconds = std::int64_t{given.least_work} * 1000;
        addition.game.game.schedule.run_on(std::make_shared<CallbackExecutor>(given), least_nanoseconds);
    });
}

REPRISE_API reprise_status reprise_world_plan(reprise_world* world, const char** text) {
    return produce(__func__, text, "text", [&] { return buffered(resolve<WorldObject>(world).world->plan()).c_str(); });
}

} // namespace reprise::capi
