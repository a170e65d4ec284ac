#include "ecs/internal/control.hpp"
#include "netplay/diagnosis.hpp"
#include "netplay/guest.hpp"

// A match as a guest follows it.
namespace reprise::netplay::detail {

Result<World> Guest::world_of(const message::Start& start) const {
    if (start.state.empty())
        return create_from_header(options.game, start.header, world_options());
    if (start.state.size() > options.max_state_bytes)
        return fail("it is too large");
    Result<Loaded> loaded = load(options.game, start.state, world_options());
    REPRISE_TRY(loaded);
    if (loaded->world.checksum() != start.checksum)
        return fail("it does not have the host's checksum");
    return std::move(loaded->world);
}

bool Guest::handle(const message::Start& start) {
    const bool may_recover = phase == Phase::playing && (sync_ == Sync::diagnosed || !host_->exchange.is_seated());
    if (start.last_tick > max_tick || (start.recovery && (!may_recover || start.state.empty())))
        return false;
    Result<World> world = world_of(start);
    if (world && (world->players() != players || (start.recovery && world->tick() < timeline->first_tick())))
        world = fail("it is of another match");
    if (!world) {
        ++statistics.rejected;
        close("the host's state cannot be used: " + printable(world.error().text()), true);
        return true;
    }
    Exchange& exchange = host_->exchange;
    if (start.recovery) {
        timeline->restore(*world);
        emit(Event::Kind::recovered);
    } else {
        if (phase == Phase::playing)
            finish(Ending::stopped);
        begin_match(std::move(*world), start.last_tick);
        exchange.seated_at = start.state.empty() && local != 0 ? 0 : never;
    }
    if (!start.state.empty())
        timeline->adopt_checksum(start.chained);
    exchange.begin(start.epoch, *timeline, now_);
    host_->in_match = pauses_ = true;
    asked_for_seat_ = false;
    sync_ = Sync::in_step;
    return true;
}

bool Guest::handle(const message::Seat& seat) {
    if (phase != Phase::playing || local == 0 || host_->exchange.is_seated() || seat.tick < timeline->confirmed())
        return false;
    host_->exchange.seated_at = seat.tick;
    return true;
}

void Guest::supply(Tick end, const ReadInput& read_input) {
    for (int player = 0; player < players; ++player)
        if (has(local, player) && timeline->known(player) < host_->exchange.seated_at)
            return;
    supply_local(end, read_input);
}

// This machine's own input is final only once the host has it: until then the host may drop the player.
void Guest::settle() {
    timeline->settle(host_->exchange.all_known(players));
}

void Guest::play(const ReadInput& read_input) {
    // A spectator stays a little behind, so that a late packet does not show.
    constexpr Tick cushion = 4;
    constexpr Tick caught_up = 12;
    const Exchange& exchange = host_->exchange;
    if (exchange.differs && sync_ == Sync::in_step)
        begin_diagnosis();
    if (sync_ != Sync::in_step)
        return;
    settle();
    if (exchange.is_seated()) {
        run_ticks(options.window, exchange.tick - tolerated_lag, read_input);
        pacer.steer(ticks_ahead_of(*host_), true);
    } else {
        run_ticks(0, timeline->all_known() - caught_up, read_input);
        pacer.steer(cushion - (timeline->all_known() - timeline->tick()), true);
    }
    settle();
    timeline->forget_before(exchange.agreed);

    const bool has_heard = exchange.compared >= timeline->first_tick();
    if (local != 0 && !exchange.is_seated() && has_heard && exchange.confirmed - timeline->tick() <= caught_up &&
        !std::exchange(asked_for_seat_, true))
        host_->send(message::Ready{exchange.epoch});
}

void Guest::finish(Ending why) {
    if (sync_ == Sync::awaits_dump)
        report_desync({host_->exchange.compared - 1, false, first_of(local)}, {}, {});
    timeline->stop(timeline->confirmed());
    host_->in_match = false;
    host_->send(message::Ended{host_->exchange.epoch});
    pauses_ = true;
    end_match(sync_ == Sync::in_step ? why : Ending::desync);
}

bool Guest::handle(const message::End& end) {
    Exchange& exchange = host_->exchange;
    if (!std::exchange(host_->in_match, false) || end.tick > timeline->last_tick() || end.ending > Ending::desync)
        return false;
    if (sync_ == Sync::in_step) {
        if (!exchange.read(end.exchange, *timeline, now_, statistics))
            return false;
        timeline->stop(end.tick);
        if (timeline->tick() != end.tick)
            return false;
        exchange.compare(end.tick, static_cast<std::uint32_t>(end.chained), *timeline, statistics);
        if (exchange.differs)
            begin_diagnosis();
    }
    if (sync_ != Sync::awaits_dump)
        finish(end.ending);
    return true;
}

void Guest::begin_diagnosis() {
    sync_ = Sync::awaits_dump;
    host_->send(list_checksums(*timeline, host_->exchange.epoch));
}

bool Guest::handle(const message::Dump& dump) {
    if (phase != Phase::playing || sync_ != Sync::awaits_dump || dump.parted < 0)
        return false;
    const bool is_kept = dump.tick >= timeline->world.oldest_tick() && dump.tick <= timeline->confirmed();
    const message::Dump own{.state = is_kept ? timeline->save_at(dump.tick) : std::string()};
    host_->send(own);
    sync_ = Sync::diagnosed;
    report_desync({dump.parted - 1, dump.exact, first_of(local)}, dump.state, own.state);
    if (!host_->in_match)
        finish(Ending::desync);
    return true;
}

} // namespace reprise::netplay::detail
