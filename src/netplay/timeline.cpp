#include "netplay/timeline.hpp"

#include "ecs/internal/control.hpp"

namespace reprise::netplay::detail {

Timeline::Timeline(World start, Tick last_tick, PlayerSet present, const Options& options, Statistics& statistics)
    : world(std::move(start)), codec(world.blank_input()), options_(&options), statistics_(&statistics),
      first_tick_(tick()), last_tick_(last_tick), confirmed_(tick()), plain_(capacity), chained_(capacity),
      input_(world.blank_input()), confirmed_input_(input_) {
    known_.fill(tick());
    for (int player = 0; player < world.players(); ++player)
        frames_.emplace_back(capacity, codec.blank(has(present, player)));
    plain_[slot(tick())] = world.checksum();
    adopt_checksum(world.checksum());
}

Tick Timeline::all_known(PlayerSet slots) const {
    Tick first = never;
    for (int player = 0; player < std::ssize(frames_); ++player)
        first = has(slots, player) ? std::min(first, known(player)) : first;
    return first;
}

void Timeline::add(int player, std::string_view real) {
    const Tick at = known_[player]++;
    std::string& kept = frames_[player][slot(at)];
    if (at < tick() && kept != real)
        first_wrong_ = std::min(first_wrong_, at);
    kept = real;
}

bool Timeline::at_end() const {
    return tick() >= last_tick_ || (options_->finished && options_->finished(world));
}

bool Timeline::can_step(Tick window) const {
    return tick() < all_known() + window && tick() < confirmed_ + most_unconfirmed;
}

void Timeline::predict(int player) {
    std::string_view predicted = codec.without_events(frame(player, known(player) - 1));
    if (options_->predict && predicted[0] != 0) {
        input_.clear_events();
        codec.unpack(predicted, player, input_);
        options_->predict(player, tick() - known(player) + 1, input_);
        codec.pack(input_, player, true, prediction_);
        predicted = prediction_.bytes;
    }
    frames_[player][slot(tick())] = predicted;
}

void Timeline::read_frames(Tick tick, TickInput& input) const {
    input.clear_events();
    for (int player = 0; player < world.players(); ++player)
        codec.unpack(frame(player, tick), player, input);
}

void Timeline::step() {
    // A tick whose input is all known is never rolled back. Unless history is kept for desync reports, it can skip the
    // journal, which is what the rest of this function does.
    if (options_->history != 0 || tick() != confirmed_ || tick() >= std::min(limit_, all_known()))
        return simulate();
    read_frames(tick(), input_);
    world.step_confirmed(input_);
    plain_[slot(tick())] = world.checksum();
    confirm_next();
}

void Timeline::simulate() {
    for (int player = 0; player < world.players(); ++player)
        if (tick() >= known(player))
            predict(player);
    read_frames(tick(), input_);
    world.step(input_);
    // A confirmed tick is simulated again only on the way back from `look_at`, and its checksum is known.
    if (tick() > confirmed_)
        plain_[slot(tick())] = world.checksum();
}

template <class Look>
void Timeline::look_at(Tick tick, Look look) {
    const Tick present = world.tick();
    REPRISE_EXPECTS(world.rewind(tick), "that tick is no longer in history");
    look();
    while (world.tick() < present && (world.tick() < confirmed_ || !at_end()))
        simulate();
}

void Timeline::confirm_next() {
    // An application may go on updating a session whose world has stopped, perhaps before its last tick had a checksum.
    expect_not_stopped(world);
    const Tick done = confirmed_++;
    chained_[slot(confirmed_)] = combine(checksum(done), plain_[slot(confirmed_)]);
    if (recorder_ || options_->confirmed)
        read_frames(done, confirmed_input_);
    if (options_->confirmed)
        options_->confirmed(done, confirmed_input_);
    if (!recorder_)
        return;
    Result<> recorded;
    if (recorder_->needs_world())
        look_at(confirmed_, [&] { recorded = recorder_->record(confirmed_input_, world); });
    else
        recorded = recorder_->record(confirmed_input_);
    if (!recorded) {
        failure_ = std::move(recorded.error());
        recorder_.reset();
    }
}

void Timeline::confirm_known() {
    while (confirmed_ < std::min({limit_, all_known(), tick()}))
        confirm_next();
}

void Timeline::settle(Tick limit) {
    limit_ = limit;
    if (const Tick wrong = std::exchange(first_wrong_, never); wrong < tick()) {
        ++statistics_->rollbacks;
        statistics_->rollback_depth = tick() - wrong;
        statistics_->deepest_rollback = std::max(statistics_->deepest_rollback, tick() - wrong);
        const Tick present = tick();
        REPRISE_EXPECTS(world.rewind(wrong), "a tick that is not confirmed is always in history");
        if (options_->history == 0)
            confirm_known(); // So that `step` can confirm more as it goes.
        while (tick() < present && !at_end())
            step();
    }
    confirm_known();
    confirm_cues_before(world, confirmed_);
}

void Timeline::forget_before(Tick agreed) {
    world.confirm(std::clamp(agreed, confirmed_ - options_->history, confirmed_));
}

void Timeline::stop(Tick end) {
    for (settle(end); tick() < std::min(end, all_known()); settle(end))
        step();
    REPRISE_EXPECTS(world.rewind(confirmed_), "the confirmed tick is always in history");
    if (Result<> finished = recorder_ ? recorder_->finish(world) : Result<>(); !finished)
        failure_ = std::move(finished.error());
    recorder_.reset();
    stopped_ = true;
    // Only a guest whose rule for the end is not the host's can have confirmed more.
    if (end < confirmed_ && world.rewind(end))
        confirmed_ = end;
    cancel_unconfirmed_cues(world);
}

bool Timeline::has_checksum(Tick tick) const {
    return tick <= confirmed_ && tick >= std::max(first_tick_, confirmed_ - reach);
}

std::string Timeline::save_at(Tick tick) {
    std::string state;
    look_at(tick, [&] { state = save(options_->game, world); });
    return state;
}

void Timeline::restore(const World& state) {
    stop(confirmed_);
    stopped_ = false;
    world.restore(state);
    first_tick_ = confirmed_ = tick();
    first_wrong_ = never;
    for (int player = 0; player < world.players(); ++player) {
        if (known(player) < tick()) {
            frames_[player][slot(tick() - 1)] = std::string(frame(player, known(player) - 1));
            known_[player] = tick();
        }
    }
}

Result<> Timeline::record(std::string_view path) {
    if (stopped_)
        return fail("no match is running");
    if (recorder_)
        return fail("the match is being recorded already");
    Result<> started;
    look_at(confirmed_, [&] {
        started = Recorder::start(options_->game, world, path).map([&](Recorder made) { recorder_ = std::move(made); });
    });
    return started;
}

} // namespace reprise::netplay::detail
