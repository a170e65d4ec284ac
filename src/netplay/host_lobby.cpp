#include "core/format.hpp"
#include "netplay/host.hpp"
#include "netplay/identity.hpp"

// The host's side of the lobby: the handshake, slots, messages, and leaving.
namespace reprise::netplay::detail {

std::unique_ptr<Node> make_host(Options options, const Key& secret, message::Join identity) {
    return std::make_unique<Host>(std::move(options), secret, std::move(identity));
}

Host::Host(Options chosen, const Key& secret, message::Join identity)
    : Node(std::move(chosen), secret), identity_(std::move(identity)) {
    phase = Phase::lobby;
    players = options.players;
    present = local = (PlayerSet{1} << options.local_players) - 1;
}

Host::Member* Host::member_at(Address address) {
    for (Member& member : members_)
        if (member.address == address)
            return &member;
    return nullptr;
}

// A hello with the right version and signature gets an answer with a fresh public key, and a `Member` that is not
// admitted until its `Join` arrives. A repeated hello gets the same answer, since the first may have been lost.
bool Host::greet(const Packet& packet, const Greeting& greeting) {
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

bool Host::receive_sealed(const Packet& packet) {
    Member* member = member_at(packet.peer);
    return member != nullptr && open_packet(*member, packet.bytes);
}

void Host::read_messages(Member& member) {
    using namespace message;
    while (!member.closing_since && member.quiet_until <= now_) {
        const auto bytes = member.link.messages.take(most_message_bytes + (member.dump ? options.max_state_bytes : 0));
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

std::string Host::reason_to_drop(Member& member) {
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

void Host::work(const ReadInput& read_input) {
    if (is_running())
        timeline->settle();
    for (Member& member : members_) {
        read_messages(member);
        skip_ahead_after_pause(member);
        if (const std::string reason = member.closing_since ? std::string() : reason_to_drop(member); !reason.empty())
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

Result<PlayerSet> Host::find_seats(const message::Join& join) {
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

bool Host::handle(Member& member, const message::Join& join) {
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
    for (int player = 0; player < players; ++player)
        if (has(*seats, player))
            tickets_[player] = issued;

    member.admitted = true;
    member.awaited_since = now_;
    member.exchange.seats = *seats;
    member.send(message::Welcome{players, options.tick_rate, *seats, issued});
    announce(present | *seats);
    if (is_running())
        transfer_state(member, false);
    return true;
}

bool Host::handle(Member& member, const message::Goodbye& goodbye) {
    member.closing_since = now_;
    // A guest that gave up because of an error keeps its slots, so that it can try again.
    drop(member, goodbye.reason.empty() ? "it left" : printable(goodbye.reason), !goodbye.reason.empty());
    return true;
}

// Each message moves `quiet_until` on by `cost`. That lets a guest send 20 at once, and 20 a second from then on.
bool Host::handle(Member& member, const message::Chat& chat) {
    constexpr Time burst = std::chrono::seconds(1);
    constexpr Time cost = std::chrono::milliseconds(50);
    if (!has(member.exchange.seats, chat.player) || chat.bytes.size() > Session::max_message_bytes)
        return false;
    member.quiet_until = std::max(member.quiet_until, now_ - burst) + cost;
    broadcast(message::write(chat), &member);
    emit(Event::Kind::message, chat.player, chat.bytes);
    return true;
}

Result<> Host::chat(std::string_view bytes, int player) {
    broadcast(message::write(message::Chat{player, std::string(bytes)}));
    return {};
}

void Host::broadcast(const std::string& bytes, const Member* except) {
    for (Member& member : members_)
        if (member.is_active() && &member != except)
            member.link.messages.send(bytes);
}

void Host::announce(PlayerSet now_present, const std::string& reason) {
    set_present(now_present, reason);
    broadcast(message::write(message::Roster{present, reason}));
}

void Host::release_absent_seats() {
    for (int player = 0; player < players; ++player)
        if (!has(present, player))
            tickets_[player].clear();
}

void Host::drop(Member& member, const std::string& reason, bool keeps_seats) {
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
    for (int player = 0; player < players; ++player)
        if (has(seats, player) && (!keeps_seats || phase != Phase::playing))
            tickets_[player].clear();
    announce(present & ~seats, reason);
}

void Host::leave() {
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

} // namespace reprise::netplay::detail
