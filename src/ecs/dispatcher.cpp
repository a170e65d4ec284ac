#include "ecs/dispatcher.hpp"

#include <reprise/core/hash.hpp>

#include "core/internal/float_modes.hpp"
#include "ecs/internal/exceptions.hpp"
#include "ecs/internal/step_watch.hpp"

namespace reprise::detail {
namespace {

struct Batch {
    Heap* heap;
    FaultSink* faults;
    StepWatch* watch;
    std::size_t count;
    Executor::Job job;
    void* context;
    std::atomic<std::size_t> finished = 0;
    std::atomic<bool> has_failed = false;
    std::exception_ptr failure;

    void run_job(std::size_t index) const {
        const HeapScope heap_scope(heap);
        const FaultScope fault_scope(faults);
        const StandardFloatModes float_modes;
        const StepWatch::Scope watch_scope(watch);
        StepWatch::paint_stack();
        job(context, index);
    }

    // No exception may pass through the executor, which may be written in another language.
    static void run(void* context, std::size_t index) noexcept {
        Batch& batch = *static_cast<Batch*>(context);
        REPRISE_EXPECTS(index < batch.count, "the executor ran a job that it was not given");
        std::exception_ptr thrown = exception_from([&] { batch.run_job(index); });
        if (thrown && !batch.has_failed.exchange(true))
            batch.failure = std::move(thrown);
        batch.finished.fetch_add(1, std::memory_order_relaxed);
    }

    // An executor that throws ends the process, because jobs may still be running on the stack that would be unwound.
    void run_on(Executor& executor) noexcept {
        // While it waits, this thread may take up the application's other jobs, whose containers are not the world's.
        const HeapScope ordinary_heap(nullptr);
        const FaultScope outside_any_step(nullptr);
        const StepWatch::Scope unwatched(nullptr);
        executor.run(count, run, this);
        REPRISE_EXPECTS(finished == count, "the executor must run each job once before it returns");
    }
};

} // namespace

Lane*& Dispatcher::lane_of_job() {
    thread_local Lane* lane = nullptr;
    return lane;
}

void Dispatcher::fork(std::size_t count, Executor::Job job, void* context) {
    is_forked_ = true;
    store_->set_shared(true);
    Batch batch{&store_->heap(), faults_, StepWatch::current(), count, job, context};
    batch.run_on(*executor_);
    store_->set_shared(false);
    is_forked_ = false;
    if (batch.failure)
        std::rethrow_exception(batch.failure);
}

Dispatcher::Timer::Timer(Dispatcher& dispatcher, std::uintptr_t work, std::size_t pieces) {
    if (dispatcher.executor_ == nullptr || dispatcher.is_forked_ || pieces < 2)
        return;
    is_worth_threads_ = true;
    if (dispatcher.least_work_.count() <= 0)
        return;
    dispatcher_ = &dispatcher;
    key_ = scramble(work);
    is_worth_threads_ = dispatcher.was_long_.find(key_);
    start_ = std::chrono::steady_clock::now();
}

void Dispatcher::Timer::stop() {
    // Work that ran on threads gets half the threshold. Otherwise the speed-up would send it straight back to one
    // thread.
    if (dispatcher_ != nullptr)
        dispatcher_->was_long_[key_] =
            std::chrono::steady_clock::now() - start_ > dispatcher_->least_work_ / (is_worth_threads_ ? 2 : 1);
}

} // namespace reprise::detail
