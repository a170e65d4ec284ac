#include "debug/internal/session.hpp"

#include "debug/internal/changes.hpp"

namespace reprise::debug::detail {

Session::Session(Run run, WorldMaker restart) : original_(std::move(run)), restart_(std::move(restart)) {}

Session::Session(Run left, Run right) : original_(std::move(left)), edited_(std::move(right)), is_dump_(true) {
    std::vector<Diagnostic>& warnings = playback().recording()->warnings;
    warnings.insert(warnings.begin(), original_.warnings().begin(), original_.warnings().end());
    compare_frontier();
}

// The edited run follows the original one tick by tick, so that each of its ticks can be compared when it is new.
void Session::work(const std::function<bool()>& keep_going) {
    while (!finished()) {
        if (edited_ && playback().reached() < other()->reached()) {
            playback().advance();
            compare_frontier();
        } else {
            Playback::of(original_).advance();
        }
        if (!keep_going())
            break;
    }
}

// The two saves of a dump may be of different ticks.
void Session::seek_other(Tick tick) {
    other()->at(is_dump_ ? original_.first_tick() : tick);
}

void Session::compare_frontier() {
    constexpr std::size_t most = 6;
    if (first_difference_)
        return;
    const Tick tick = playback().reached();
    seek_other(tick);
    first_changes_ = changes_between(*other(), playback(), playback().frontier(), most);
    if (!first_changes_.empty())
        first_difference_ = tick;
}

std::vector<Change> Session::changes_at(Tick tick, std::size_t most) {
    playback().at(tick);
    seek_other(tick);
    return changes(original_, run(), most);
}

void Session::reload() {
    if (!restart_)
        return;
    const Result<World> start = restart_();
    broken_ = start ? Error() : start.error();
    if (!start || start->content().hash() == run().world().content().hash())
        return;
    ++revision_;
    first_difference_.reset();
    edited_.reset();
    if (start->content().hash() == original_.world().content().hash())
        return;
    edited_ = Playback::start(*start, playback().recording());
    compare_frontier();
}

void Session::accept_edit() {
    if (!edited_ || is_dump_)
        return;
    ++revision_;
    first_difference_.reset();
    playback().recording()->digests.clear();
    original_ = std::move(*edited_);
    edited_.reset();
}

} // namespace reprise::debug::detail
