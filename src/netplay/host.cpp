#include <list>

#include "core/internal/format.hpp"
#include "ecs/internal/control.hpp"
#include "netplay/diagnosis.hpp"
#include "netplay/identity.hpp"
#include "netplay/node.hpp"

namespace reprise::netplay::detail {
namespace {

/// The centre of a session. It gives out the slots, relays all input, and alone decides when a player joins or drops.
class Host final : public Node {
public:
    Host(Options chosen, const Key& secret, message::Join identity)
        : Node(std::move(chosen), secret), identity_(std::move(identity)) {
        phase = Phase::lobby;
        players = options.players;
        present = local = (PlayerSet{1} << options.local_players) - 1;
    }

private:
    /// A guest, as its host knows it.
    struct Member : Peer {
        using Peer::Peer;

        [[nodiscard]] bool is_active() const { return admitted && !closing_since; }

        Greeting answer;
        Time greeted_at{};
        bool admitted = false;
        Time quiet_until = Time::min(); ///< Its messages wait until then, so that it cannot flood the others.
        bool owes_end = false;
        bool has_paused = false; ///< Whether it has been silent for a while since it got its world.
        Tick last_known = 0;
        Time awaited_since{};
        std::optional<message::Dump> dump; ///< The host's half of a diagnosis.
        int diagnoses = 0;
    };

    [[nodiscard]] bool is_running() const { return phase == Phase::playing && !conclusion_; }

    // The host's side of the lobby: the handshake, slots, messages, and leaving.

    [[nodiscard]] Member* member_at(Address address) {
        for (Member& member : members_)
            if (member.address == address)
                return &member;
        return nullptr;
    }

    // A hello with the right version and signature gets an answer with a fresh public key, and a `Member` that is not
    // admitted until its `Join` arrives. A repeated hello gets the same answer, since the first may have been lost.
    bool greet(const Packet& packet, const Greeting& greeting) override {
        if (greeting.kind != PacketKind::hello || closing_reason_)
            return false;
        Greeting answer{PacketKind::answer, protocol_version, !options.key.empty(), {}, greeting.guest};
        if (greeting.version != protocol_version || !Greeting::is_signed(packet.bytes, secret_)) {
            answer.verdict =
                greeting.version != protocol_version ? Greeting::Verdict::other_protocol : Greeting::Verdict::wrong_key;
            post(packet.peer, answer.write(nullptr));
            return false;
        }
        if (const Member* known = member_at(packet.peer)) {
            if (known->answer.guest == greeting.guest)
                post(packet.peer, known->answer.write(&secret_));
            // The sender's address can be forged, so a hello never replaces a connection that has been proven.
            if (known->answer.guest == greeting.guest || known->link.is_proven())
                return true;
            members_.remove_if([&](const Member& member) { return &member == known; });
        }

        const KeyPair keys = KeyPair::random();
        const std::optional<Cipher> cipher = Cipher::agree(keys, greeting.guest, true);
        if (!cipher)
            return false;
        constexpr std::ptrdiff_t most_unadmitted = 32;
        const auto is_unadmitted = [](const Member& member) { return !member.is_active(); };
        if (std::count_if(members_.begin(), members_.end(), is_unadmitted) >= most_unadmitted)
            members_.erase(std::find_if(members_.begin(), members_.end(), is_unadmitted));
        Member& member = members_.emplace_back(packet.peer, *cipher, now_);
        answer.host = keys.public_key;
        member.answer = answer;
        member.greeted_at = now_;
        member.exchange.is_host = true;
        post(packet.peer, answer.write(&secret_));
        return true;
    }

    bool receive_sealed(const Packet& packet) override {
        Member* member = member_at(packet.peer);
        return member != nullptr && open_packet(*member, packet.bytes);
    }

    void read_messages(Member& member) {
        using namespace message;
        while (!member.closing_since && member.quiet_until <= now_) {
            const auto bytes =
                member.link.messages.take(most_message_bytes + (member.dump ? options.max_state_bytes : 0));
            if (!bytes && !member.link.messages.overflowed())
                return;
            const auto handler = [&](const auto& read) { return handle(member, read); };
            if (!bytes || !(member.admitted ? dispatch<Goodbye, Chat, Ready, Ended, Checksums, Dump>(*bytes, handler)
                                            : dispatch<Join, Goodbye>(*bytes, handler))) {
                ++statistics.rejected;
                drop(member, "it sent a message that is malformed or too large", true);
            }
        }
    }

    [[nodiscard]] std::string reason_to_drop(Member& member) {
        constexpr std::size_t spare_fragments = 4096;
        if (!member.admitted)
            return now_ - member.greeted_at > options.patience ? "it never introduced itself" : "";
        if (now_ - member.link.heard_at() > options.timeout)
            return "it timed out";
        if (is_far_behind(member) ||
            member.link.messages.backlog() > options.max_state_bytes / Reliable::fragment_bytes + spare_fragments)
            return "it fell too far behind";
        return holds_up_match(member) ? "it held up the match" : "";
    }

    void work(const ReadInput& read_input) override {
        if (is_running())
            timeline->settle();
        for (Member& member : members_) {
            read_messages(member);
            skip_ahead_after_pause(member);
            if (const std::string reason = member.closing_since ? std::string() : reason_to_drop(member);
                !reason.empty())
                drop(member, reason, true);
        }
        if (is_running())
            play(read_input);
        end_if_all_have();

        if (present != local) {
            statistics.ping = {};
            statistics.loss = 0;
        }
        for (Member& member : members_) {
            if (member.link.is_proven())
                transmit(member);
            if (member.is_active() && member.exchange.seats != 0) {
                statistics.ping = std::max(statistics.ping, member.link.round_trip());
                statistics.loss = std::max(statistics.loss, member.link.loss());
            }
        }
        members_.remove_if([&](Member& member) { return member.closing_since && has_lingered(member); });
        if (closing_reason_ && members_.empty()) {
            phase = Phase::closed;
            emit(Event::Kind::closed);
        }
    }

    [[nodiscard]] Result<PlayerSet> find_seats(const message::Join& join) {
        if (join.players == 0) {
            const auto watches = [](const Member& member) { return member.is_active() && member.exchange.seats == 0; };
            if (std::count_if(members_.begin(), members_.end(), watches) >= options.max_spectators)
                return fail("there is no room for another spectator");
            return 0;
        }
        PlayerSet own = 0;
        PlayerSet free = 0;
        for (int player = 0; player < players; ++player) {
            own |= same_ticket(tickets_[player], join.ticket) ? 1U << player : 0;
            if (tickets_[player].empty() && !has(local, player) && std::popcount(free) < join.players)
                free |= 1U << player;
        }
        if (own != 0 && std::popcount(own) != join.players)
            return fail(format("the ticket is for {} players, not {}", std::popcount(own), join.players));
        if (own == 0 && std::popcount(free) < join.players)
            return fail("there are not enough free slots; that of a dropped player is kept for whoever has its ticket");
        return own != 0 ? own : free;
    }

    bool handle(Member& member, const message::Join& join) {
        constexpr std::size_t most_items = 20'000;
        if (join.players < 0 || join.players > max_players || join.content.size() > most_items)
            return false;
        const std::string difference = mismatch(join, identity_, options.content);
        const Result<PlayerSet> seats = difference.empty() ? find_seats(join) : fail(difference);
        if (!seats) {
            drop(member, seats.error().text(), false);
            return true;
        }
        const bool returns = *seats != 0 && !tickets_[first_of(*seats)].empty();
        // A player can be back before their old connection has timed out.
        for (Member& other : members_)
            if (other.is_active() && (other.exchange.seats & *seats) != 0)
                drop(other, "it has joined again", true);
        const std::string issued = *seats == 0 ? std::string() : returns ? join.ticket : random_ticket();
        set_tickets(*seats, issued);

        member.admitted = true;
        member.awaited_since = now_;
        member.exchange.seats = *seats;
        member.send(message::Welcome{players, options.tick_rate, *seats, issued});
        announce(present | *seats);
        if (is_running())
            transfer_state(member, false);
        return true;
    }

    bool handle(Member& member, const message::Goodbye& goodbye) {
        member.closing_since = now_;
        // A guest that gave up because of an error keeps its slots, so that it can try again.
        drop(member, goodbye.reason.empty() ? "it left" : printable(goodbye.reason), !goodbye.reason.empty());
        return true;
    }

    // Each message moves `quiet_until` on by `cost`. That lets a guest send 20 at once, and 20 a second from then on.
    bool handle(Member& member, const message::Chat& chat) {
        constexpr Time burst = std::chrono::seconds(1);
        constexpr Time cost = std::chrono::milliseconds(50);
        if (!has(member.exchange.seats, chat.player) || chat.bytes.size() > Session::max_message_bytes)
            return false;
        member.quiet_until = std::max(member.quiet_until, now_ - burst) + cost;
        broadcast(message::write(chat), &member);
        emit(Event::Kind::message, chat.player, chat.bytes);
        return true;
    }

    Result<> chat(std::string_view bytes, int player) override {
        broadcast(message::write(message::Chat{player, std::string(bytes)}));
        return {};
    }

    void broadcast(const std::string& bytes, const Member* except = nullptr) {
        for (Member& member : members_)
            if (member.is_active() && &member != except)
                member.link.messages.send(bytes);
    }

    void announce(PlayerSet now_present, const std::string& reason = {}) {
        set_present(now_present, reason);
        broadcast(message::write(message::Roster{present, reason}));
    }

    // An empty value frees the slots.
    void set_tickets(PlayerSet slots, const std::string& value) {
        for (int player = 0; player < players; ++player)
            if (has(slots, player))
                tickets_[player] = value;
    }

    void drop(Member& member, const std::string& reason, bool keeps_seats) {
        if (!member.closing_since)
            member.send(message::Goodbye{
                (member.admitted ? "the host dropped this machine: " : "the host refused this machine: ") + reason});
        member.closing_since = now_;
        member.in_match = member.owes_end = false;
        if (member.dump)
            close_diagnosis(member, {});
        const PlayerSet seats = std::exchange(member.exchange.seats, 0);
        if (seats == 0)
            return;
        if (!keeps_seats || phase != Phase::playing)
            set_tickets(seats, {});
        announce(present & ~seats, reason);
    }

    void leave() override {
        if (closing_reason_)
            return;
        if (is_running())
            conclude(Ending::stopped);
        closing_reason_.emplace();
        for (Member& member : members_) {
            if (member.dump)
                close_diagnosis(member, {});
            if (!member.closing_since && member.link.is_proven())
                member.send(message::Goodbye{"the host has left"});
            member.closing_since = member.closing_since.value_or(now_);
            member.owes_end = false;
        }
        end_if_all_have();
    }

    // A match as its host runs it: the start, late joiners, desyncs, and the end.

    Result<> start(const MatchOptions& match) override {
        if (phase != Phase::lobby || closing_reason_)
            return fail("a match can only be started from the lobby");
        const Tick last_tick = match.ticks.value_or(max_tick);
        if (last_tick < 0 || last_tick > max_tick)
            return fail(format("a match has from 0 to {} ticks, not {}", max_tick, last_tick));
        Result<World> world = World::create(
            options.game.schedule, {players, match.seed, match.setup, options.content, world_options().history});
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

    void enter(Member& member, message::Start start) {
        member.exchange.begin(member.exchange.epoch + 1, *timeline, now_);
        member.in_match = true;
        member.has_paused = false;
        member.awaited_since = now_;
        start.epoch = member.exchange.epoch;
        start.last_tick = timeline->last_tick();
        member.send(start);
    }

    void transfer_state(Member& member, bool recovery) {
        const Tick tick = timeline->confirmed();
        enter(member, {.state = timeline->save_at(tick),
                       .checksum = timeline->world_checksum(tick),
                       .chained = timeline->checksum(tick),
                       .recovery = recovery});
    }

    [[nodiscard]] bool is_far_behind(const Member& member) const {
        constexpr Tick most_lag = 900;
        return member.in_match && timeline->confirmed() - member.exchange.confirmed > most_lag;
    }

    // Nobody waits for a spectator, so the input that it lacks may be forgotten before `timeout` is over.
    void skip_ahead_after_pause(Member& member) {
        constexpr Time pause = std::chrono::milliseconds(500);
        member.has_paused = member.has_paused || now_ - member.link.heard_at() > pause;
        if (member.has_paused && is_far_behind(member) && !member.exchange.is_seated() && !member.dump)
            transfer_state(member, true);
    }

    void fill_absent(PlayerSet slots, Tick end) {
        for (int player = 0; player < players; ++player)
            while (has(slots, player) && timeline->known(player) < end)
                timeline->add(player, timeline->codec.blank(false));
    }

    // A dropped player is absent from the first tick whose input never reached the host.
    void supply(Tick end, const ReadInput& read_input) override {
        supply_local(end, read_input);
        PlayerSet supplied = local;
        for (const Member& member : members_)
            supplied |= member.in_match && member.exchange.is_seated() ? member.exchange.seats : 0;
        fill_absent(~supplied, end);
    }

    void play(const ReadInput& read_input) {
        // No tick runs while the world stands at a predicted end. Dropped players' input must still be filled in, or
        // that end would never be confirmed.
        supply(std::min(timeline->tick(), timeline->all_known(local)), read_input);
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

    bool handle(Member& member, const message::Ready& ready) {
        Exchange& exchange = member.exchange;
        if (!member.in_match || ready.epoch != exchange.epoch || exchange.is_seated())
            return true;
        if (exchange.seats == 0)
            return false;
        // The guest starts to supply input a round trip from now, so that its first frame arrives before anybody needs
        // it.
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
    [[nodiscard]] bool holds_up_match(Member& member) {
        const bool supplies = member.in_match && member.exchange.is_seated();
        const Tick known = supplies ? timeline->all_known(member.exchange.seats) : never;
        const bool is_awaited = member.owes_end || (supplies && known <= timeline->confirmed());
        if (std::exchange(member.last_known, known) != known || !is_awaited)
            member.awaited_since = now_;
        constexpr int timeouts_to_wait = 3;
        return now_ - member.awaited_since > timeouts_to_wait * options.timeout;
    }

    Result<> stop() override {
        if (!is_running())
            return fail("no match is running");
        conclude(Ending::stopped);
        return {};
    }

    void conclude(Ending why) {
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
            member.send(
                message::End{why, timeline->tick(), timeline->checksum(timeline->tick()), std::move(rest.bytes)});
            member.owes_end = member.exchange.is_seated();
        }
    }

    bool handle(Member& member, const message::Ended& ended) {
        member.owes_end = member.owes_end && ended.epoch != member.exchange.epoch;
        return true;
    }

    // The match ends only when every player has answered, because until then one may find a desync in the last ticks.
    void end_if_all_have() {
        if (!conclusion_ ||
            std::any_of(members_.begin(), members_.end(), [](const Member& each) { return each.owes_end; }))
            return;
        set_tickets(~present, {});
        end_match(*std::exchange(conclusion_, std::nullopt));
    }

    bool handle(Member& member, const message::Checksums& checksums) {
        if (!timeline || checksums.epoch != member.exchange.epoch)
            return true;
        if (member.dump)
            return false;
        member.dump = find_divergence(checksums, *timeline);
        if (member.dump)
            member.send(*member.dump);
        return member.dump.has_value();
    }

    void close_diagnosis(Member& member, std::string_view guest_state) {
        const message::Dump own = *std::exchange(member.dump, std::nullopt);
        report_desync({own.parted - 1, own.exact, first_of(member.exchange.seats)}, own.state, guest_state);
    }

    bool handle(Member& member, const message::Dump& dump) {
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

    message::Join identity_;
    std::list<Member> members_;
    std::array<std::string, max_players> tickets_; ///< A slot with a ticket is taken, or kept for a dropped player.
    std::optional<Ending> conclusion_;             ///< Set while the players confirm the end.
};

} // namespace

std::unique_ptr<Node> make_host(Options options, const Key& secret, message::Join identity) {
    return std::make_unique<Host>(std::move(options), secret, std::move(identity));
}

} // namespace reprise::netplay::detail
