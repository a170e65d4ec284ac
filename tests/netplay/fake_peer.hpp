#pragma once

#include <reprise/netplay/session.hpp>

#include "netplay/identity.hpp"
#include "netplay/link.hpp"
#include "support/beacons.hpp"

namespace fake_peer {

using namespace reprise;
using namespace reprise::netplay;
using namespace reprise::netplay::detail;

/// A peer with the right keys that says whatever it is told to, straight into a session.
class FakePeer {
public:
    static constexpr Address address = 99;

    /// Shakes hands with a host, which is then told `join`.
    static FakePeer guest_of(Session& host, const message::Join& join) {
        FakePeer peer(host);
        host.receive({address, Greeting{.guest = peer.keys_.public_key}.write(&peer.secret_)}, peer.now);
        peer.link.emplace(*Cipher::agree(peer.keys_, peer.greeting().host, false), peer.now);
        peer.say(join);
        return peer;
    }

    /// Answers a guest that joins `address`, and gives it the second of two slots.
    static FakePeer host_of(Session& guest) {
        FakePeer peer(guest);
        Greeting answer = peer.greeting();
        answer.kind = PacketKind::answer;
        answer.host = peer.keys_.public_key;
        guest.receive({address, answer.write(&peer.secret_)}, peer.now);
        peer.link.emplace(*Cipher::agree(peer.keys_, answer.guest, true), peer.now);
        peer.say(message::Welcome{2, 60, 2, "ticket"});
        return peer;
    }

    template <class Message>
    void say(const Message& message) {
        say_bytes(message::write(message));
    }
    void say_bytes(std::string_view message) {
        link->messages.send(message);
        for (std::size_t fragment = 0; fragment <= message.size() / Reliable::fragment_bytes; ++fragment)
            send({});
    }

    /// Sends a packet that carries `exchange`, and lets a frame pass.
    void send(std::string_view exchange) {
        ByteWriter plain;
        link->begin(plain, now);
        send_plain(plain.bytes += exchange);
    }
    void send_plain(std::string_view plain) {
        link->seal(plain, last_packet);
        session_->receive({address, last_packet.bytes}, now);
        update();
    }

    void update() {
        now += std::chrono::microseconds(16'667);
        for (const Event& event : session_->update(now, {}))
            told += event.text + "\n";
        std::string plain;
        std::string_view rest;
        for (const Packet& packet : session_->outgoing())
            if (link && packet.peer == address)
                static_cast<void>(link->open(packet.bytes, now, plain, rest));
        while (const auto message = link ? link->messages.take(std::size_t{1} << 24U) : std::nullopt)
            heard += *message;
    }

    /// How an exchange of two players starts, on the first epoch, from a peer that has confirmed nothing.
    static ByteWriter exchange_head() { return {std::string("\1\0\0\0\0\0\0\0\0\0", 10)}; }

    std::optional<Link> link;
    Time now{};
    ByteWriter last_packet;
    std::string told;  ///< The texts of the session's events.
    std::string heard; ///< The session's messages.

private:
    explicit FakePeer(Session& session) : session_(&session) {}

    Greeting greeting() {
        update();
        return *Greeting::read(session_->outgoing().front().bytes);
    }

    Session* session_;
    Key secret_ = derive_secret("").value();
    KeyPair keys_ = KeyPair::random();
};

inline Options options() {
    return {.game = beacons::game(), .content = beacons::content()};
}

} // namespace fake_peer
