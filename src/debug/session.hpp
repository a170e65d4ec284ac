#pragma once

#include "debug/changes.hpp"
#include "debug/search.hpp"
#include "debug/subject.hpp"

namespace reprise::debug {

/// One subject in the debugger: its run, and after an edit the earlier run to compare it with.
class Session {
public:
    explicit Session(Subject subject);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    /// Simulates what is left to simulate, a tick at least.
    void work(const HasTime& has_time);
    [[nodiscard]] bool finished() const;
    /// The tick at which the subject ends; while bots are playing, the latest at which it can.
    [[nodiscard]] Tick last() const { return original_->first() + subject_.length; }
    /// The same, but while bots are playing only as far as they have got. A dump has just the tick that is shown.
    [[nodiscard]] Tick known_last() const { return is_dump() ? edited_->first() : subject_.tape.end() - 1; }

    /// Starts a run with the content as it is now, if that has changed. If it is broken, the runs stay as they are.
    void reload();
    /// Why the latest `reload` failed; empty if it did not.
    [[nodiscard]] const Error& broken() const { return broken_; }
    /// Drops the earlier run, so that the next edit is compared with this one.
    void accept_edit();
    /// Rises whenever a tick that was shown may look different.
    [[nodiscard]] int revision() const { return revision_; }

    /// The run that is shown.
    [[nodiscard]] Playback& run() { return edited_ ? *edited_ : *original_; }
    /// The run before the edit, or the first state of a desync dump; null if there is neither.
    [[nodiscard]] Playback* other() { return edited_ ? original_.get() : nullptr; }
    /// The tick of `other` that is compared with `tick`. Two saves may be of different ticks.
    [[nodiscard]] Tick other_tick(Tick tick) const { return is_dump() ? original_->first() : tick; }
    [[nodiscard]] bool is_dump() const { return subject_.counterpart.has_value(); }

    /// How `run` differs from `other` at a tick. Precondition: there is one, and `run` has reached the tick.
    [[nodiscard]] std::vector<Change> changes_at(Tick tick, std::size_t most);
    /// The first tick with any, among those that have been reached.
    [[nodiscard]] std::optional<Tick> first_difference() const { return first_difference_; }
    /// The first few of that tick.
    [[nodiscard]] std::span<const Change> first_changes() const { return first_changes_; }

    /// For showing fields, and for comparing them.
    [[nodiscard]] Lens lens() const { return {is_dump() ? Lens::Depth::exact : Lens::Depth::people, buttons_}; }
    [[nodiscard]] Lens comparing_lens() const {
        return {is_dump() ? Lens::Depth::exact : Lens::Depth::outcome, buttons_};
    }
    [[nodiscard]] const Debuggee& debuggee() const { return subject_.debuggee; }
    [[nodiscard]] std::span<const std::string> files() const { return subject_.files; }
    [[nodiscard]] std::span<const Diagnostic> warnings() const { return subject_.warnings; }

private:
    void advance_original();
    void check_recording();
    void compare_frontier();
    [[nodiscard]] std::vector<Change> changes_of(const World& world, std::size_t most);

    Subject subject_;
    std::vector<std::string> buttons_;
    std::unique_ptr<Playback> original_;
    std::unique_ptr<Playback> edited_; ///< Never ahead of `original_`.
    std::optional<Tick> first_difference_;
    std::vector<Change> first_changes_;
    Error broken_;
    int revision_ = 0;
};

} // namespace reprise::debug
