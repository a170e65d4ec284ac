#include "debug/session.hpp"

#include "core/format.hpp"

namespace reprise::debug {
namespace {

/// The first entries in which two logs of one tick differ, if there are any.
std::optional<Change> log_change(std::span<const LogEntry> left, std::span<const LogEntry> right) {
    const auto same = [](const LogEntry& one, const LogEntry& other) { return one.text == other.text; };
    const auto [lefts, rights] = std::mismatch(left.begin(), left.end(), right.begin(), right.end(), same);
    if (lefts == left.end() && rights == right.end())
        return std::nullopt;
    return Change{{},
                  "(log)",
                  lefts != left.end() ? std::optional(lefts->text) : std::nullopt,
                  rights != right.end() ? std::optional(rights->text) : std::nullopt};
}

} // namespace

Session::Session(Subject subject)
    : subject_(std::move(subject)),
      buttons_(!debuggee().buttons.empty() ? debuggee().buttons : input::default_buttons()),
      original_(std::make_unique<Playback>(subject_.first, subject_.tape)) {
    if (subject_.counterpart) {
        edited_ = std::make_unique<Playback>(*subject_.counterpart, subject_.tape);
        compare_frontier();
    }
}

bool Session::finished() const {
    return is_dump() || (edited_ ? edited_ : original_)->reached() == last();
}

void Session::work(const HasTime& has_time) {
    while (!finished()) {
        if (edited_ && edited_->reached() < original_->reached()) {
            edited_->advance();
            compare_frontier();
        } else {
            advance_original();
        }
        if (!has_time())
            break;
    }
}

void Session::advance_original() {
    if (original_->frontier().tick() == subject_.tape.end()) {
        const Result<std::optional<TickInput>> input = subject_.play(original_->frontier());
        if (!input)
            subject_.warnings.push_back({"the match ends early: " + input.error().text(), {}, Severity::warning});
        if (!input || !*input) {
            subject_.length = original_->reached() - original_->first();
            return;
        }
        subject_.tape.append(**input);
    }
    original_->advance();
    check_recording();
}

void Session::check_recording() {
    const World& world = original_->frontier();
    const auto recorded = subject_.digests.find(world.tick());
    if (recorded == subject_.digests.end() || recorded->second == world.digest())
        return;
    subject_.digests.clear();
    subject_.warnings.push_back(
        {reprise::detail::format("the recorded input plays out differently here, at the latest from tick {} on",
                                 original_->reached()),
         {},
         Severity::warning});
}

void Session::compare_frontier() {
    constexpr std::size_t most = 6;
    if (first_difference_)
        return;
    first_changes_ = changes_of(edited_->frontier(), most);
    if (!first_changes_.empty())
        first_difference_ = edited_->reached();
}

std::vector<Change> Session::changes_of(const World& world, std::size_t most) {
    const Tick tick = world.tick() - 1;
    std::vector<Change> changes = changes_between(original_->at(other_tick(tick)), world, comparing_lens(), most);
    if (std::optional<Change> logged = log_change(original_->log(tick, tick), edited_->log(tick, tick));
        logged && changes.size() < most)
        changes.push_back(std::move(*logged));
    return changes;
}

std::vector<Change> Session::changes_at(Tick tick, std::size_t most) {
    return changes_of(edited_->at(tick), most);
}

void Session::reload() {
    if (!subject_.restart)
        return;
    const Result<World> start = subject_.restart();
    broken_ = start ? Error() : start.error();
    if (!start || start->content().hash() == run().frontier().content().hash())
        return;
    ++revision_;
    first_difference_.reset();
    edited_.reset();
    if (start->content().hash() == original_->frontier().content().hash())
        return;
    edited_ = std::make_unique<Playback>(*start, subject_.tape);
    compare_frontier();
}

void Session::accept_edit() {
    if (!edited_ || is_dump())
        return;
    ++revision_;
    first_difference_.reset();
    subject_.digests.clear();
    original_ = std::move(edited_);
}

} // namespace reprise::debug
