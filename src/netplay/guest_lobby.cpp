#include "core/format.hpp"
#include "netplay/guest.hpp"

// A guest's connection: the handshake, messages, and leaving.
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

} // namespace

std::unique_ptr<Node> make_guest(Options options, const Key& secret, message::Join identity, Address host) {
    return std::make_unique<Guest>(std::move(options), secret, std::move(identity), host);
}

Guest::Guest(Options chosen, const Key& secret, message::Join identity, Address host)
    : Node(std::move(chosen), secret), identity_(std::move(identity)), address_(host) {}

void Guest::send_hello() {
    constexpr Time interval = std::chrono::milliseconds(100);
    if (now_ < next_hello_)
        return;
    next_hello_ = now_ + interval;
    post(address_, Greeting{.has_key = !options.key.empty(), .guest = keys_.public_key}.write(&secret_));
}

bool Guest::greet(const Packet& packet, const Greeting& greeting) {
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

bool Guest::receive_sealed(const Packet& packet) {
    return host_ && packet.peer == address_ && open_packet(*host_, packet.bytes);
}

void Guest::read_messages() {
    using namespace message;
    const auto handler = [&](const auto& read) { return handle(read); };
    for (pauses_ = false; !closing_reason_ && !pauses_;) {
        const auto bytes = host_->link.messages.take(options.max_state_bytes + most_message_bytes);
        if (!bytes && !host_->link.messages.overflowed())
            return;
        if (!bytes ||
            !(phase == Phase::connecting ? dispatch<Welcome, Goodbye>(*bytes, handler)
                                         : dispatch<Goodbye, Roster, Chat, Start, Seat, End, Dump>(*bytes, handler))) {
            ++statistics.rejected;
            close("the host sent a message that is malformed or too large", true);
        }
    }
}

void Guest::work(const ReadInput& read_input) {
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

void Guest::close(std::string reason, bool tells_host) {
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

void Guest::leave() {
    close({}, true);
}

Result<> Guest::chat(std::string_view bytes, int player) {
    constexpr std::size_t most_waiting = 4096;
    if (local == 0)
        return fail("a spectator cannot send messages");
    if (host_->link.messages.backlog() > most_waiting)
        return fail("too many messages are waiting to be sent");
    host_->send(message::Chat{player, std::string(bytes)});
    return {};
}

bool Guest::handle(const message::Welcome& welcome) {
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

bool Guest::handle(const message::Goodbye& goodbye) {
    close(goodbye.reason.empty() ? "the host has left" : printable(goodbye.reason), false);
    return true;
}

bool Guest::handle(const message::Roster& roster) {
    set_present(roster.present & ((1U << players) - 1), printable(roster.reason));
    return true;
}

bool Guest::handle(const message::Chat& chat) {
    if (chat.player < -1 || chat.player >= players || chat.bytes.size() > Session::max_message_bytes)
        return false;
    emit(Event::Kind::message, chat.player, chat.bytes);
    return true;
}

} // namespace reprise::netplay::detail
