#include <algorithm>

#include "core/internal/format.hpp"
#include "core/internal/json_output.hpp"
#include "ecs/internal/trace_file.hpp"
#include "ecs/profile_log.hpp"

namespace reprise {
namespace detail {

ProfileLog::ProfileLog(std::size_t most_events) : most_events_(most_events) {
    events_.reserve(most_events);
}

std::uint32_t ProfileLog::row_of_system(const std::string& name) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::find_if(rows_.begin() + 1, rows_.end(), [&](const auto& row) { return row.name == name; });
    const auto row = static_cast<std::uint32_t>(found - rows_.begin());
    if (found == rows_.end())
        rows_.push_back({name});
    return row;
}

void ProfileLog::add(std::uint32_t row, Tick tick, std::span<const Interval> intervals) {
    const std::scoped_lock lock(mutex_);
    for (const Interval& interval : intervals) {
        if (interval.of != Interval::Of::loop_job) {
            const auto time = std::chrono::duration_cast<std::chrono::nanoseconds>(interval.end - interval.start);
            Profile::Row& sums = rows_[row];
            ++sums.runs;
            sums.time += time;
            sums.longest = std::max(sums.longest, time);
            sums.journal_bytes += interval.journal_bytes;
        }
        if (events_.size() < most_events_)
            events_.push_back({interval, row, tick});
        else if (most_events_ != 0)
            events_[next_event_++ % most_events_] = {interval, row, tick};
    }
}

} // namespace detail

namespace {

double microseconds_in(std::chrono::nanoseconds time) {
    return std::chrono::duration<double, std::micro>(time).count();
}

std::string table_line(const Profile::Row& row, std::size_t name_width, std::chrono::nanoseconds whole) {
    const std::uint64_t runs = std::max<std::uint64_t>(row.runs, 1);
    const double share = whole.count() != 0 ? 100 * microseconds_in(row.time) / microseconds_in(whole) : 0;
    return detail::format("{:<{}} {:>9} {:>10.2f} {:>11.2f} {:>6.1f}% {:>14}\n", row.name, name_width, row.runs,
                          microseconds_in(row.time) / static_cast<double>(runs), microseconds_in(row.longest), share,
                          (row.journal_bytes + runs / 2) / runs);
}

} // namespace

Profile::Profile(std::size_t most_events) : log_(std::make_unique<detail::ProfileLog>(most_events)) {}

Profile::~Profile() = default;

void Profile::set_paused(bool paused) {
    log_->paused_ = paused;
}

void Profile::clear() {
    const std::scoped_lock lock(log_->mutex_);
    for (Row& row : log_->rows_)
        row = {std::move(row.name)};
    log_->events_.clear();
    log_->next_event_ = 0;
}

std::vector<Profile::Row> Profile::systems() const {
    const std::scoped_lock lock(log_->mutex_);
    std::vector<Row> rows(log_->rows_.begin() + 1, log_->rows_.end());
    std::erase_if(rows, [](const Row& row) { return row.runs == 0; });
    return rows;
}

Profile::Row Profile::steps() const {
    const std::scoped_lock lock(log_->mutex_);
    return log_->rows_[detail::ProfileLog::row_of_steps];
}

std::string Profile::table() const {
    std::vector<Row> rows = systems();
    std::stable_sort(rows.begin(), rows.end(), [](const Row& a, const Row& b) { return a.time > b.time; });
    rows.push_back(steps());
    rows.back().name = "(whole step)";
    std::size_t width = 0;
    for (const Row& row : rows)
        width = std::max(width, row.name.size());
    std::string text = detail::format("{:<{}} {:>9} {:>10} {:>11} {:>7} {:>14}\n", "system", width, "runs", "mean us",
                                      "longest us", "share", "journal B/run");
    for (const Row& row : rows)
        text += table_line(row, width, rows.back().time);
    return text;
}

std::string Profile::trace() const {
    using detail::Interval;
    using detail::JsonOutput;
    std::unique_lock lock(log_->mutex_);
    auto events = log_->events_;
    const std::vector<Row> rows = log_->rows_;
    lock.unlock();
    // A viewer nests events in the order in which it reads them, so the outer of two that start together is first.
    std::sort(events.begin(), events.end(), [](const auto& a, const auto& b) {
        return std::tie(a.interval.start, b.interval.end, a.interval.of) <
               std::tie(b.interval.start, a.interval.end, b.interval.of);
    });

    // Each event becomes text by itself, because one JSON tree of them all would take several times the memory.
    std::string text(detail::trace_opening);
    const auto write = [&](const JsonOutput& event) { text += "\n" + detail::json_text(event) + ","; };
    write({{"ph", "M"}, {"pid", 1}, {"name", "process_name"}, {"args", {{"name", "Reprise"}}}});
    std::vector<std::thread::id> threads;
    for (const auto& [interval, row, tick] : events) {
        const auto thread = std::find(threads.begin(), threads.end(), interval.thread) - threads.begin() + 1;
        if (thread > std::ssize(threads)) {
            threads.push_back(interval.thread);
            const JsonOutput args{{"name", detail::format("thread {}", thread)}};
            write({{"ph", "M"}, {"pid", 1}, {"tid", thread}, {"name", "thread_name"}, {"args", args}});
        }
        write({{"ph", "X"},
               {"pid", 1},
               {"tid", thread},
               {"ts", microseconds_in(interval.start - events.front().interval.start)},
               {"dur", microseconds_in(interval.end - interval.start)},
               {"name", rows[row].name + (interval.of == Interval::Of::loop_job ? " (loop)" : "")},
               {"args", {{"tick", tick}, {"journal_bytes", interval.journal_bytes}}}});
    }
    text.pop_back(); // The last event has no comma after it.
    text += "\n]}\n";
    return text;
}

} // namespace reprise
