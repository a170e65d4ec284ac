#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include <reprise/ecs/schedule.hpp>

namespace reprise::test_support {

/// An executor on `std::thread`, for ThreadSanitizer and for platforms without oneTBB. It serves one world at a time.
///
/// Thread `n` takes every job whose index leaves remainder `n`, last first. So work really is done on other threads
/// and out of order, however small it is and however busy the machine.
class ThreadExecutor final : public Executor {
public:
    /// `threads` counts the calling one.
    explicit ThreadExecutor(std::size_t threads) : threads_(threads) {
        for (std::size_t thread = 1; thread < threads; ++thread)
            workers_.emplace_back([this, thread] { serve(thread); });
    }
    ~ThreadExecutor() override {
        begin({});
        for (std::thread& worker : workers_)
            worker.join();
    }

    void run(std::size_t count, Job job, void* context) override {
        const Batch batch{count, job, context};
        begin(batch);
        do_share(batch, 0);
        std::unique_lock lock(mutex_);
        finished_.wait(lock, [&] { return busy_ == 0; });
    }

    /// How many times `run` has been called.
    [[nodiscard]] std::size_t batches() const { return batches_; }

private:
    struct Batch {
        std::size_t count = 0;
        Job job = nullptr; ///< Null ends the workers.
        void* context = nullptr;
    };

    void begin(const Batch& batch) {
        const std::scoped_lock lock(mutex_);
        batch_ = batch;
        busy_ = workers_.size();
        ++batches_;
        begun_.notify_all();
    }

    void do_share(const Batch& batch, std::size_t thread) const {
        for (std::size_t index = batch.count; index-- > 0;)
            if (index % threads_ == thread)
                batch.job(batch.context, index);
    }

    void serve(std::size_t thread) {
        std::unique_lock lock(mutex_);
        for (std::size_t served = 0;; ++served) {
            begun_.wait(lock, [&] { return batches_ != served; });
            const Batch batch = batch_;
            if (batch.job == nullptr)
                return;
            lock.unlock();
            do_share(batch, thread);
            lock.lock();
            if (--busy_ == 0)
                finished_.notify_one();
        }
    }

    std::size_t threads_;
    std::mutex mutex_;
    std::condition_variable begun_;
    std::condition_variable finished_;
    Batch batch_;
    std::size_t batches_ = 0;
    std::size_t busy_ = 0;
    std::vector<std::thread> workers_;
};

/// Makes the schedule's worlds hand all that they can to a new `ThreadExecutor`, however little work it is.
inline std::shared_ptr<ThreadExecutor> run_on_threads(Schedule& schedule, std::size_t threads) {
    auto executor = std::make_shared<ThreadExecutor>(threads);
    schedule.run_on(executor, {});
    return executor;
}

} // namespace reprise::test_support
