#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace reprise {
namespace detail {
class ProfileLog;
}

/// Measures the time and the journal bytes of steps and systems; see `Schedule::report_to`. It is thread-safe.
class Profile {
public:
    /// What was measured of a system's `run`, with the reactions and the structural changes that it set off.
    struct Row {
        std::string name;
        std::uint64_t runs = 0; ///< A tick that is simulated again counts again.
        std::chrono::nanoseconds time{};
        std::chrono::nanoseconds longest{};
        std::uint64_t journal_bytes = 0; ///< A value that several systems write in a tick counts for the first.
    };

    /// The trace keeps the latest `most_events`, at 48 bytes each. The rows include every event.
    explicit Profile(std::size_t most_events = 250'000);
    Profile(const Profile&) = delete;
    Profile& operator=(const Profile&) = delete;
    ~Profile();

    /// While it is paused, steps are not measured and cost no more than without it.
    void set_paused(bool paused);
    /// Forgets all measurements.
    void clear();

    /// The systems that have run, in the schedule's order.
    [[nodiscard]] std::vector<Row> systems() const;
    /// The measurements of whole steps. Where systems overlap, a step's time is less than the sum of theirs.
    [[nodiscard]] Row steps() const;

    /// The rows as text, the slowest system first.
    [[nodiscard]] std::string table() const;
    /// Steps, systems and the jobs of parallel loops, by thread, in the Trace Event JSON format that Perfetto opens.
    [[nodiscard]] std::string trace() const;

private:
    friend class detail::ProfileLog;

    std::unique_ptr<detail::ProfileLog> log_;
};

} // namespace reprise
