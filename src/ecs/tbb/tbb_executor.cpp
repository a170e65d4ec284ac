#include <reprise/ecs/tbb_executor.hpp>

#include <optional>

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <reprise/core/diagnostics.hpp>

namespace reprise {
namespace {

class TbbExecutor final : public Executor {
public:
    explicit TbbExecutor(int threads) : arena_(threads) {
        if (threads > tbb::info::default_concurrency())
            more_than_cores_.emplace(tbb::global_control::max_allowed_parallelism, static_cast<std::size_t>(threads));
    }

    void run(std::size_t count, Job job, void* context) override {
        const auto one = [=](std::size_t index) { job(context, index); };
        // The jobs are few and already as large as they should be.
        arena_.execute([&] { tbb::parallel_for(std::size_t{0}, count, one, tbb::simple_partitioner()); });
    }

private:
    std::optional<tbb::global_control> more_than_cores_;
    tbb::task_arena arena_;
};

} // namespace

std::shared_ptr<Executor> make_tbb_executor(int threads) {
    REPRISE_EXPECTS(threads >= 0 && threads <= 256, "an executor has from 1 to 256 threads, or 0 for one on each core");
    return std::make_shared<TbbExecutor>(threads != 0 ? threads : tbb::info::default_concurrency());
}

} // namespace reprise
