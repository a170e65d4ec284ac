#include "ecs/fault_ledger.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

constexpr std::size_t faults_shown = 256;
/// Enough for a rollback of 256 ticks that are full of faults.
constexpr std::ptrdiff_t faults_listed = 4096;
constexpr auto earliest_faults = static_cast<std::ptrdiff_t>(FaultLog::most_kept);
/// How many confirmed ticks keep a total of their own, at least.
constexpr std::size_t totals_kept = 1024;

} // namespace

void FaultLedger::add(Tick tick, std::string_view system, std::string message, Tick oldest) {
    if (totals_.empty() || totals_.back().tick != tick) {
        if (totals_.size() > 2 * totals_kept && totals_[2 * totals_kept].tick < oldest)
            fold(totals_kept);
        totals_.push_back({tick, count()});
    }
    ++totals_.back().count;
    if (listed_.size() >= most_in_a_tick && listed_[listed_.size() - most_in_a_tick].tick == tick)
        return;
    if (std::ssize(listed_) == 2 * faults_listed)
        listed_.erase(listed_.begin() + earliest_faults, listed_.end() - faults_listed);
    listed_.push_back({tick, std::string(system), std::move(message)});
}

void FaultLedger::fold(std::size_t count) {
    folded_ = totals_[count - 1];
    totals_.erase(totals_.begin(), totals_.begin() + static_cast<std::ptrdiff_t>(count));
}

void FaultLedger::rewind(Tick tick) {
    while (!listed_.empty() && listed_.back().tick >= tick)
        listed_.pop_back();
    while (!totals_.empty() && totals_.back().tick >= tick)
        totals_.pop_back();
}

FaultLedger FaultLedger::summary() const {
    FaultLedger copy;
    const std::span<const Fault> shown = latest();
    const std::ptrdiff_t earliest = std::min(earliest_faults, std::ssize(listed_) - std::ssize(shown));
    copy.listed_.assign(listed_.begin(), listed_.begin() + earliest);
    copy.listed_.insert(copy.listed_.end(), shown.begin(), shown.end());
    const std::size_t folded = totals_.size() - std::min(totals_.size(), totals_kept);
    copy.folded_ = folded == 0 ? folded_ : totals_[folded - 1];
    copy.totals_.assign(totals_.begin() + static_cast<std::ptrdiff_t>(folded), totals_.end());
    return copy;
}

std::uint64_t FaultLedger::count_before(Tick tick) const {
    const auto later =
        std::partition_point(totals_.begin(), totals_.end(), [&](const Total& total) { return total.tick < tick; });
    return later == totals_.begin() ? folded_.count : std::prev(later)->count;
}

std::span<const Fault> FaultLedger::latest() const {
    return std::span(listed_).last(std::min(listed_.size(), faults_shown));
}

std::span<const Fault> FaultLedger::since(Tick tick) const {
    const auto first =
        std::partition_point(listed_.begin(), listed_.end(), [&](const Fault& fault) { return fault.tick < tick; });
    return std::span(listed_).subspan(static_cast<std::size_t>(first - listed_.begin()));
}

} // namespace reprise::detail
