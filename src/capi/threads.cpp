#include <reprise/capi/threads.h>

#include "capi/world.hpp"

namespace reprise::capi {
namespace {

/// Holds an application's job system to the rule that each job runs exactly once, which a world takes for granted.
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
    return guard(__func__, [&] {
        Definition& definition = Addition(game).game;
        expect_range(order, 0, REPRISE_ORDER_PARALLEL, "the order");
        definition.open_schedules.push_back(order == REPRISE_ORDER_PARALLEL    ? Schedule::parallel()
                                            : order == REPRISE_ORDER_AUTOMATIC ? Schedule::automatic()
                                                                               : Schedule());
    });
}

REPRISE_API reprise_status reprise_game_end_schedule(reprise_game* game) {
    return guard(__func__, [&] {
        Definition& definition = Addition(game).game;
        if (definition.open_schedules.empty())
            refuse(REPRISE_ERROR_NOT_NOW, "no schedule has begun");
        Schedule ended = std::move(definition.open_schedules.back());
        definition.open_schedules.pop_back();
        definition.innermost().add(std::move(ended));
    });
}

REPRISE_API reprise_status reprise_game_set_executor(reprise_game* game, const reprise_executor_desc* desc) {
    return guard(__func__, [&] {
        Definition& definition = Addition(game).game;
        const reprise_executor_desc given = read_struct(desc, "desc");
        required(given.run, "run");
        definition.game.schedule.run_on(std::make_shared<CallbackExecutor>(given),
                                        std::int64_t{given.least_work} * 1000);
    });
}

REPRISE_API reprise_status reprise_world_plan(reprise_world* world, const char** text) {
    return produce(__func__, text, "text", [&] { return buffered(resolve<WorldObject>(world).world->plan()).c_str(); });
}

} // namespace reprise::capi
