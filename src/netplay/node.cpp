#include "netplay/node.hpp"

#include "netplay/diagnosis.hpp"

namespace reprise::netplay::detail {

void Node::set_clock(Time now) {
    // The application may start a match before it has passed in any time, so the pacer starts at the first.
    if (!std::exchange(has_clock_, true)) {
        now_ = now;
        pacer = Pacer(options.tick_rate, now);
    }
    now_ = std::max(now_, now);
}

void Node::receive(const Packet& packet, Time now) {
    set_clock(now);
    if (phase == Phase::closed)
        return;
    bool accepted = false;
    if (packet.bytes.starts_with(static_cast<char>(PacketKind::sealed)))
        accepted = packet.bytes.size() <= max_packet_bytes && receive_sealed(packet);
    else if (const std::optional<Greeting> greeting = Greeting::read(packet.bytes))
        accepted = greet(packet, *greeting);
    statistics.rejected += accepted ? 0 : 1;
}

bool Node::open_packet(Peer& peer, std::string_view bytes) {
    std::string_view rest;
    const Link::Arrival arrival = peer.link.open(bytes, now_, plain_, rest);
    statistics.repeated_packets += arrival == Link::Arrival::repeated ? 1 : 0;
    if (arrival == Link::Arrival::newest && peer.in_match)
        return peer.exchange.read(rest, *timeline, now_, statistics);
    return arrival != Link::Arrival::rejected;
}

std::span<const Event> Node::update(Time now, const ReadInput& read_input) {
    set_clock(now);
    ticked_ = false;
    if (phase != Phase::closed)
        work(read_input);
    report_faults();
    report_failure();
    statistics.ticks_ahead = pacer.ahead();

    outgoing_.clear();
    for (const auto& [to, packet] : std::span(packets_).first(std::exchange(packet_count_, 0))) {
        outgoing_.push_back({to, packet.bytes});
        ++statistics.sent_packets;
        statistics.sent_bytes += packet.bytes.size();
    }
    // `outgoing_` points into these packets, so the answers that `receive` writes meanwhile go to the other buffer.
    packets_.swap(sent_packets_);
    reported_.swap(pending_);
    pending_.clear();
    return reported_;
}

ByteWriter& Node::next_packet(Address to) {
    constexpr std::size_t usual_most = 1500;
    if (packet_count_ == packets_.size())
        packets_.emplace_back().second.bytes.reserve(usual_most);
    packets_[packet_count_].first = to;
    return packets_[packet_count_++].second;
}

void Node::post(Address to, std::string_view bytes) {
    constexpr std::size_t most_waiting = 256;
    if (packet_count_ < most_waiting)
        next_packet(to).bytes = bytes;
}

void Node::transmit(Peer& peer) {
    constexpr std::size_t budget = 1100;
    constexpr int most_packets = 16;
    constexpr double ticks_between_idle_packets = 0.95;
    // New input is sent at once. Without any, a packet still goes about once a tick, to acknowledge and to keep alive.
    const bool has_input = ticked_ && peer.in_match && (local != 0 || peer.exchange.is_host);
    if (!has_input && peer.sent_at != Time::min() && pacer.ticks_in(now_ - peer.sent_at) < ticks_between_idle_packets)
        return;
    peer.sent_at = now_;
    // Each packet has room for one fragment. The exchange goes in the last, because the peer reads it only from the
    // newest packet; if that packet is half full already, the exchange gets one of its own.
    for (int count = 1;; ++count) {
        peer.link.begin(scratch_, now_);
        const bool is_last = count == most_packets || !peer.link.has_due_fragment(now_);
        if (is_last && peer.in_match && scratch_.bytes.size() > budget / 2) {
            peer.link.seal(scratch_.bytes, next_packet(peer.address));
            peer.link.begin(scratch_, now_);
        }
        if (is_last && peer.in_match)
            peer.exchange.write(scratch_, *timeline, budget);
        peer.link.seal(scratch_.bytes, next_packet(peer.address));
        if (is_last)
            return;
    }
}

bool Node::has_lingered(Peer& peer) const {
    constexpr Time shortest = std::chrono::milliseconds(100);
    constexpr Time longest = std::chrono::seconds(2);
    while (peer.link.messages.take(most_message_bytes)) {
    }
    return now_ - *peer.closing_since >= (peer.link.messages.backlog() == 0 ? shortest : longest);
}

LoadOptions Node::world_options() const {
    return {options.content, options.history + Timeline::most_unconfirmed};
}

void Node::begin_match(World world, Tick last_tick) {
    input_ = world.blank_input();
    timeline.emplace(std::move(world), last_tick, present, options, statistics);
    pacer = Pacer(options.tick_rate, now_);
    phase = Phase::playing;
    ending.reset();
    desync.reset();
    faults = {};
    emit(Event::Kind::started);
}

void Node::report_failure() {
    if (const std::optional<Error> failure = timeline ? timeline->take_failure() : std::nullopt)
        emit(Event::Kind::failure, -1, failure->text());
}

void Node::report_faults() {
    if (!timeline || timeline->world.stopped())
        return;
    for (const Fault& fault : faults.collect(timeline->world, timeline->confirmed()))
        emit(Event::Kind::fault, -1, fault.text());
}

void Node::recover(const World& state) {
    report_faults(); // The world forgets them with its state.
    timeline->restore(state);
    emit(Event::Kind::recovered);
}

void Node::end_match(Ending why) {
    report_faults();
    report_failure();
    phase = Phase::lobby;
    ending = why;
    emit(Event::Kind::ended);
}

void Node::run_ticks(Tick window, Tick hurry_until, const ReadInput& read_input) {
    pacer.elapse(now_);
    for (int done = 0; done < Pacer::burst && (pacer.is_due(done) || timeline->tick() < hurry_until); ++done) {
        if (timeline->at_end()) {
            pacer.stall();
            return;
        }
        supply(timeline->tick() + options.delay + 1, read_input);
        if (!timeline->can_step(window)) {
            statistics.stalled_ticks += pacer.stall() && done == 0 ? 1 : 0;
            return;
        }
        timeline->step();
        pacer.tick();
        ticked_ = true;
    }
}

void Node::supply_local(Tick end, const ReadInput& read_input) {
    if (timeline->all_known(local) >= end)
        return;
    if (read_input)
        read_input(*input_);
    for (int player = 0; player < players; ++player) {
        if (!has(local, player))
            continue;
        // The input delay leaves the first ticks without input, so they get blank frames.
        while (timeline->known(player) < end - 1)
            timeline->add(player, timeline->codec.blank(true));
        timeline->codec.pack(*input_, player, true, scratch_);
        if (timeline->known(player) < end)
            timeline->add(player, scratch_.bytes);
    }
    input_->clear_events();
}

double Node::ticks_ahead_of(const Peer& peer) const {
    // A peer that has been silent for longer may be stalled, so the estimate does not count that time.
    constexpr Time longest_silence = std::chrono::milliseconds(100);
    const Time age = peer.link.round_trip() / 2 + std::min(now_ - peer.exchange.heard_at, longest_silence);
    return timeline->tick() - peer.exchange.tick - pacer.ticks_in(age);
}

void Node::emit(Event::Kind kind, int player, std::string text) {
    pending_.push_back({kind, player, std::move(text)});
}

void Node::set_present(PlayerSet now_present, const std::string& reason) {
    for (int player = 0; player < players; ++player) {
        if (has(now_present & ~present & ~local, player))
            emit(Event::Kind::joined, player);
        if (has(present & ~now_present, player))
            emit(Event::Kind::left, player, reason);
    }
    present = now_present;
}

void Node::report_desync(Desync found, std::string_view host_state, std::string_view guest_state) {
    if (!host_state.empty() && !guest_state.empty()) {
        if (const Result<> written = compare_states(options, host_state, guest_state, found); !written)
            emit(Event::Kind::failure, -1, written.error().text());
        statistics.rejected += found.difference ? 0 : 1;
    }
    emit(Event::Kind::desync, found.player, report_of(found));
    desync = std::move(found);
}

std::string Node::printable(std::string_view text) {
    constexpr std::size_t longest = 1000;
    std::string safe(text.substr(0, longest));
    for (std::size_t at = 0; at < safe.size(); ++at) {
        const auto byte = static_cast<unsigned char>(safe[at]);
        // U+0080 to U+009F are control characters too.
        const bool is_wide_control = byte >= 0x80 && byte < 0xa0 && at > 0 && safe[at - 1] == '\xc2';
        if (byte < ' ' || byte == 0x7f || is_wide_control)
            safe[at] = '?';
    }
    return safe;
}

} // namespace reprise::netplay::detail
