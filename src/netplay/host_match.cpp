#include "core/format.hpp"
#include "ecs/internal/control.hpp"
#include "netplay/diagnosis.hpp"
#include "netplay/host.hpp"

// A match as its host runs it: the start, late joiners, desyncs, and the end.
namespace reprise::netplay::detail {

Result<> Host::start(const MatchOptions& match) {
    if (phase != Phase::lobby || closing_reason_)
        return fail("a match can only be started from the lobby");
    const Tick last_tick = match.ticks.value_or(max_tick);
    if (last_tick < 0 || last_tick > max_tick)
        return fail(format("a match has from 0 to {} ticks, not {}", max_tick, last_tick));
    Result<World> world = World::create(options.game.schedule,
                                        {players, match.seed, match.setup, options.content, world_options().history});
    REPRISE_TRY(world);
    const std::string header = write_header(options.game, *world);
    begin_match(std::move(*world), last_tick);
    for (Member& member : members_) {
        if (!member.is_active())
            continue;
        member.exchange.seated_at = member.exchange.seats != 0 ? 0 : never;
        member.diagnoses = 0;
        enter(member, {.header = header});
    }
    return {};
}

void Host::enter(Member& member, message::Start start) {
    member.exchange.begin(member.exchange.epoch + 1, *timeline, now_);
    member.in_match = true;
    member.has_paused = false;
    member.awaited_since = now_;
    start.epoch = member.exchange.epoch;
    start.last_tick = timeline->last_tick();
    member.send(start);
}

void Host::transfer_state(Member& member, bool recovery) {
    const Tick tick = timeline->confirmed();
    enter(member, {.state = timeline->save_at(tick),
                   .checksum = timeline->world_checksum(tick),
                   .chained = timeline->checksum(tick),
                   .recovery = recovery});
}

bool Host::is_far_behind(const Member& member) const {
    constexpr Tick most_lag = 900;
    return member.in_match && timeline->confirmed() - member.exchange.confirmed > most_lag;
}

// Nobody waits for a spectator, so the input that it lacks may be forgotten before `timeout` is over.
void Host::skip_ahead_after_pause(Member& member) {
    constexpr Time pause = std::chrono::milliseconds(500);
    member.has_paused = member.has_paused || now_ - member.link.heard_at() > pause;
    if (member.has_paused && is_far_behind(member) && !member.exchange.is_seated() && !member.dump)
        transfer_state(member, true);
}

void Host::fill_absent(PlayerSet slots, Tick end) {
    for (int player = 0; player < players; ++player)
        while (has(slots, player) && timeline->known(player) < end)
            timeline->add(player, timeline->codec.blank(false));
}

// A dropped player is absent from the first tick whose input never reached the host.
void Host::supply(Tick end, const ReadInput& read_input) {
    supply_local(end, read_input);
    PlayerSet supplied = local;
    for (const Member& member : members_)
        supplied |= member.in_match && member.exchange.is_seated() ? member.exchange.seats : 0;
    fill_absent(~supplied, end);
}

void Host::play(const ReadInput& read_input) {
    // No tick runs while the world stands at a predicted end. Dropped players' input must still be filled in, or that
    // end would never be confirmed.
    supply(std::min(timeline->tick(), local != 0 ? timeline->known(first_of(local)) : never), read_input);
    timeline->settle();

    const Member* slowest = nullptr;
    for (const Member& member : members_)
        if (member.in_match && member.exchange.is_seated())
            if (slowest == nullptr || ticks_ahead_of(member) > ticks_ahead_of(*slowest))
                slowest = &member;
    run_ticks(options.window, slowest != nullptr ? slowest->exchange.tick - tolerated_lag : 0, read_input);
    pacer.steer(slowest != nullptr ? ticks_ahead_of(*slowest) : 0, false);
    timeline->settle();

    Tick agreed = never;
    for (const Member& member : members_)
        agreed = member.in_match ? std::min(agreed, member.exchange.agreed) : agreed;
    timeline->forget_before(agreed);
    if (timeline->confirmed() == timeline->tick() && timeline->at_end())
        conclude(Ending::finished);
}

bool Host::handle(Member& member, const message::Ready& ready) {
    Exchange& exchange = member.exchange;
    if (!member.in_match || ready.epoch != exchange.epoch || exchange.is_seated())
        return true;
    if (exchange.seats == 0)
        return false;
    // The guest starts to supply input a round trip from now, so that its first frame arrives before anybody needs it.
    constexpr double margin = 4;
    constexpr double longest_lead = 60;
    const double lead = std::min(pacer.ticks_in(member.link.round_trip()) + margin, longest_lead);
    Tick tick = timeline->tick() + static_cast<Tick>(lead);
    for (int player = 0; player < players; ++player)
        tick = has(exchange.seats, player) ? std::max(tick, timeline->known(player)) : tick;
    fill_absent(exchange.seats, tick);
    exchange.seated_at = tick;
    member.send(message::Seat{tick});
    return true;
}

// A guest can keep its connection alive and yet send no input. This is true once the match has waited long for one.
bool Host::holds_up_match(Member& member) {
    const bool supplies = member.in_match && member.exchange.is_seated();
    Tick known = never;
    for (int player = 0; player < players && supplies; ++player)
        known = has(member.exchange.seats, player) ? std::min(known, timeline->known(player)) : known;
    const bool is_awaited = member.owes_end || (supplies && known <= timeline->confirmed());
    if (std::exchange(member.last_known, known) != known || !is_awaited)
        member.awaited_since = now_;
    constexpr int timeouts_to_wait = 3;
    return now_ - member.awaited_since > timeouts_to_wait * options.timeout;
}

Result<> Host::stop() {
    if (!is_running())
        return fail("no match is running");
    conclude(Ending::stopped);
    return {};
}

void Host::conclude(Ending why) {
    // A guest may have confirmed every tick whose input is complete, so the end cannot lie before that.
    for (timeline->settle(); timeline->can_step(0) && !timeline->at_end(); timeline->settle())
        timeline->step();
    timeline->stop(timeline->confirmed());
    conclusion_ = why;
    for (Member& member : members_) {
        if (!std::exchange(member.in_match, false))
            continue;
        ByteWriter rest;
        member.exchange.write(rest, *timeline, std::numeric_limits<std::size_t>::max());
        member.send(message::End{why, timeline->tick(), timeline->checksum(timeline->tick()), std::move(rest.bytes)});
        member.owes_end = member.exchange.is_seated();
    }
}

bool Host::handle(Member& member, const message::Ended& ended) {
    member.owes_end = member.owes_end && ended.epoch != member.exchange.epoch;
    return true;
}

// The match ends only when every player has answered, because until then one may find a desync in the last ticks.
void Host::end_if_all_have() {
    if (!conclusion_ || std::any_of(members_.begin(), members_.end(), [](const Member& each) { return each.owes_end; }))
        return;
    release_absent_seats();
    end_match(*std::exchange(conclusion_, std::nullopt));
}

bool Host::handle(Member& member, const message::Checksums& checksums) {
    if (!timeline || checksums.epoch != member.exchange.epoch)
        return true;
    if (member.dump)
        return false;
    member.dump = find_divergence(checksums, *timeline);
    if (member.dump)
        member.send(*member.dump);
    return member.dump.has_value();
}

void Host::close_diagnosis(Member& member, std::string_view guest_state) {
    const message::Dump own = *std::exchange(member.dump, std::nullopt);
    report_desync({own.parted - 1, own.exact, first_of(member.exchange.seats)}, own.state, guest_state);
}

bool Host::handle(Member& member, const message::Dump& dump) {
    constexpr int most_recoveries = 8;
    if (!member.dump)
        return false;
    close_diagnosis(member, dump.state);
    if (options.recover && member.in_match && ++member.diagnoses <= most_recoveries)
        transfer_state(member, true);
    else if (!member.exchange.is_seated())
        drop(member, "its world differs from the host's", true);
    else if (is_running())
        conclude(Ending::desync);
    else if (conclusion_)
        conclusion_ = Ending::desync;
    return true;
}

} // namespace reprise::netplay::detail
