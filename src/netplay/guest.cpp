#include "core/internal/format.hpp"
#include "ecs/internal/control.hpp"
#include "netplay/diagnosis.hpp"
#include "netplay/node.hpp"

namespace reprise::netplay::detail {
namespace {

std::string refusal_of(const Greeting& answer, bool has_key) {
    if (answer.verdict == Greeting::Verdict::other_protocol)
        return format("the protocol differs: the host speaks version {}, and the guest version {}", answer.version,
                      protocol_version);
    return !answer.has_key ? "wrong key: the host uses none"
           : has_key       ? "wrong key: the host has another"
                           : "wrong key: the host asks for one, and none was given";
}

/// A machine that has joined a host, to play or to watch. One that comes late watches until it has caught up.
class Guest final : public Node {
public:
    Guest(Options chosen, const Key& secret, message::Join identity, Address host)
        : Node(std::move(chosen), secret), identity_(std::move(identity)), address_(host) {}

    Result<> start(const MatchOptions&) override { return fail("only the host starts a match"); }
    Result<> stop() override { return fail("only the host stops a match"); }

private:
    enum class Sync : std::uint8_t { in_step, awaits_dump, diagnosed };

    // A guest's connection: the handshake, messages, and leaving.

    void send_hello() {
        constexpr Time interval = std::chrono::milliseconds(100);
        if (now_ < next_hello_)
            return;
        next_hello_ = now_ + interval;
        post(address_, Greeting{.has_key = !options.key.empty(), .guest = keys_.public_key}.write(&secret_));
    }

    bool greet(const Packet& packet, const Greeting& greeting) override {
        if (packet.peer != address_ || greeting.kind != PacketKind::answer || greeting.guest != keys_.public_key)
            return false;
        if (host_ || closing_reason_)
            return true;
        if (greeting.verdict != Greeting::Verdict::accepted) {
            close(refusal_of(greeting, !options.key.empty()), false);
            return true;
        }
        const std::optional<Cipher> cipher =
            Greeting::is_signed(packet.bytes, secret_) ? Cipher::agree(keys_, greeting.host, false) : std::nullopt;
        if (cipher)
            host_.emplace(address_, *cipher, now_).send(identity_);
        return cipher.has_value();
    }

    bool receive_sealed(const Packet& packet) override {
        return host_ && packet.peer == address_ && open_packet(*host_, packet.bytes);
    }

    void read_messages() {
        using namespace message;
        const auto handler = [&](const auto& read) { return handle(read); };
        for (pauses_ = false; !closing_reason_ && !pauses_;) {
            const auto bytes = host_->link.messages.take(options.max_state_bytes + most_message_bytes);
            if (!bytes && !host_->link.messages.overflowed())
                return;
            if (!bytes || !(phase == Phase::connecting
                                ? dispatch<Welcome, Goodbye>(*bytes, handler)
                                : dispatch<Goodbye, Roster, Chat, Start, Seat, End, Dump>(*bytes, handler))) {
                ++statistics.rejected;
                close("the host sent a message that is malformed or too large", true);
            }
        }
    }

    void work(const ReadInput& read_input) override {
        first_hello_ = first_hello_.value_or(now_);
        if (host_)
            read_messages();
        if (phase == Phase::connecting && now_ - *first_hello_ > options.patience)
            close("the host does not answer", false);
        else if (phase != Phase::connecting && now_ - host_->link.heard_at() > options.timeout)
            close("the connection to the host was lost", false);
        if (phase == Phase::playing && !pauses_)
            play(read_input);

        if (host_) {
            transmit(*host_);
            statistics.ping = host_->link.round_trip();
            statistics.loss = host_->link.loss();
        } else if (!closing_reason_) {
            send_hello();
        }
        if (closing_reason_ && (!host_ || has_lingered(*host_))) {
            phase = Phase::closed;
            emit(Event::Kind::closed, -1, *closing_reason_);
        }
    }

    /// `tells_host` is false if the host is known to have gone.
    void close(std::string reason, bool tells_host) {
        if (closing_reason_)
            return;
        if (phase == Phase::playing)
            finish(reason.empty() ? Ending::stopped : Ending::disconnected);
        if (host_ && tells_host)
            host_->send(message::Goodbye{reason});
        if (host_)
            host_->closing_since = now_;
        closing_reason_ = std::move(reason);
    }

    void leave() override { close({}, true); }

    Result<> chat(std::string_view bytes, int player) override {
        constexpr std::size_t most_waiting = 4096;
        if (local == 0)
            return fail("a spectator cannot send messages");
        if (host_->link.messages.backlog() > most_waiting)
            return fail("too many messages are waiting to be sent");
        host_->send(message::Chat{player, std::string(bytes)});
        return {};
    }

    bool handle(const message::Welcome& welcome) {
        constexpr std::size_t longest_ticket = 64;
        if (welcome.players < 1 || welcome.players > max_players || welcome.tick_rate < 1 ||
            welcome.tick_rate > Pacer::fastest || welcome.seats >> welcome.players != 0 ||
            std::popcount(welcome.seats) != options.local_players || welcome.ticket.size() > longest_ticket)
            return false;
        players = options.players = welcome.players;
        options.tick_rate = welcome.tick_rate;
        pacer = Pacer(options.tick_rate, now_);
        present = local = host_->exchange.seats = welcome.seats;
        ticket = printable(welcome.ticket);
        phase = Phase::lobby;
        emit(Event::Kind::admitted, first_of(local));
        return true;
    }

    bool handle(const message::Goodbye& goodbye) {
        close(goodbye.reason.empty() ? "the host has left" : printable(goodbye.reason), false);
        return true;
    }

    bool handle(const message::Roster& roster) {
        set_present(roster.present & ((1U << players) - 1), printable(roster.reason));
        return true;
    }

    bool handle(const message::Chat& chat) {
        if (chat.player < -1 || chat.player >= players || chat.bytes.size() > Session::max_message_bytes)
            return false;
        emit(Event::Kind::message, chat.player, chat.bytes);
        return true;
    }

    // A match as a guest follows it.

    [[nodiscard]] Result<World> world_of(const message::Start& start) const {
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

    bool handle(const message::Start& start) {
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
            recover(*world);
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

    bool handle(const message::Seat& seat) {
        if (phase != Phase::playing || local == 0 || host_->exchange.is_seated() || seat.tick < timeline->confirmed())
            return false;
        host_->exchange.seated_at = seat.tick;
        return true;
    }

    void supply(Tick end, const ReadInput& read_input) override {
        if (timeline->all_known(local) >= host_->exchange.seated_at)
            supply_local(end, read_input);
    }

    // This machine's own input is final only once the host has it: until then the host may drop the player.
    void settle() { timeline->settle(host_->exchange.all_known(players)); }

    void play(const ReadInput& read_input) {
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

    /// Ends the match at its confirmed tick.
    void finish(Ending why) {
        if (sync_ == Sync::awaits_dump)
            report_desync({host_->exchange.compared - 1, false, first_of(local)}, {}, {});
        timeline->stop(timeline->confirmed());
        host_->in_match = false;
        host_->send(message::Ended{host_->exchange.epoch});
        pauses_ = true;
        end_match(sync_ == Sync::in_step ? why : Ending::desync);
    }

    bool handle(const message::End& end) {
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

    void begin_diagnosis() {
        sync_ = Sync::awaits_dump;
        host_->send(list_checksums(*timeline, host_->exchange.epoch));
    }

    bool handle(const message::Dump& dump) {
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

    message::Join identity_;
    Address address_;
    KeyPair keys_ = KeyPair::random();
    std::optional<Time> first_hello_;
    Time next_hello_ = Time::min();
    std::optional<Peer> host_;
    Sync sync_ = Sync::in_step;
    bool asked_for_seat_ = false;
    bool pauses_ = false; ///< Ends this update early, so that the game sees the world of a start or an end.
};

} // namespace

std::unique_ptr<Node> make_guest(Options options, const Key& secret, message::Join identity, Address host) {
    return std::make_unique<Guest>(std::move(options), secret, std::move(identity), host);
}

} // namespace reprise::netplay::detail
