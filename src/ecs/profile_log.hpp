#pragma once

#include <atomic>
#include <mutex>
#include <span>
#include <thread>

#include <reprise/ecs/entity.hpp>
#include <reprise/ecs/profile.hpp>

namespace reprise::detail {

/// The time that one thread spent on a step, a system or a job of a loop.
struct Interval {
    using Time = std::chrono::steady_clock::time_point;
    enum class Of : std::uint8_t { step, system, loop_job };

    [[nodiscard]] static Interval begin(Of of) {
        return {std::chrono::steady_clock::now(), {}, std::this_thread::get_id(), 0, of};
    }
    void finish(std::size_t bytes) {
        end = std::chrono::steady_clock::now();
        journal_bytes = bytes;
    }

    Time start;
    Time end;
    std::thread::id thread;
    std::size_t journal_bytes = 0;
    Of of = Of::step;
};

/// The data of a `Profile`. Worlds add their measurements to it.
class ProfileLog {
public:
    static constexpr std::uint32_t row_of_steps = 0;

    explicit ProfileLog(std::size_t most_events);
    [[nodiscard]] static ProfileLog& of(const Profile& profile) { return *profile.log_; }

    [[nodiscard]] bool is_paused() const { return paused_.load(std::memory_order_relaxed); }
    [[nodiscard]] std::uint32_t row_of_system(const std::string& name);
    void add(std::uint32_t row, Tick tick, std::span<const Interval> intervals);

private:
    friend class reprise::Profile;

    struct Event {
        Interval interval;
        std::uint32_t row = 0;
        Tick tick = 0;
    };

    std::atomic<bool> paused_ = false;
    std::mutex mutex_;
    std::vector<Profile::Row> rows_{{"step"}};
    std::size_t most_events_;
    std::vector<Event> events_; ///< A ring, once it is full.
    std::size_t next_event_ = 0;
};

} // namespace reprise::detail
