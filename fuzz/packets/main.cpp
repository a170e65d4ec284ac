// Plays the part of a guest or a host that has the keys. An input is a byte that picks the side, and then pieces:
// each is a byte that says how it is sent, and its bytes after their number.
#include "file_support/samples.hpp"
#include "netplay/fake_peer.hpp"

using namespace fake_peer;

enum class Way : std::uint8_t { datagram, plain, exchange, message, count };

static std::string sample_talk(bool as_guest) {
    ByteWriter out{std::string(1, as_guest ? '\0' : '\1')};
    const auto add = [&](Way way, std::string_view bytes) {
        out.number(static_cast<std::uint64_t>(way));
        out.text(bytes);
    };
    const auto say = [&](const auto& said) { add(Way::message, message::write(said)); };
    ByteWriter exchange = FakePeer::exchange_head();
    exchange.bytes += std::string(1, as_guest ? '\1' : '\0') + std::string("\0\2\x0d\x01\x01\x0f\0\4\0ab\1", 12);
    const Key no_key{};
    add(Way::datagram, Greeting{.guest = {9}}.write(&no_key));
    add(Way::plain, std::string("\1\1\0\0\0", 5));
    add(Way::exchange, exchange.bytes);
    say(message::Chat{1, "hello"});
    if (as_guest) {
        say(message::Ready{1});
        say(message::Checksums{1, 0, {1, 2}});
        say(message::Dump{});
        say(message::Ended{1});
    } else {
        say(message::Roster{3, "why"});
        say(message::Dump{});
        say(message::End{Ending::finished, 1, 0, exchange.bytes});
    }
    say(message::Goodbye{"bye"});
    return out.bytes;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
    static const std::array talks{sample_talk(false), sample_talk(true)};
    return samples::mutate(talks[seed / 100 % 2], data, size, max_size, seed);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const message::Join join = identify(options()).value();
    static const std::string header = write_header(beacons::game(), samples::new_world());
    ByteReader in({reinterpret_cast<const char*>(data), size});
    const std::uint64_t side = in.number();
    const bool as_guest = side % 2 == 0;
    Options chosen = options();
    chosen.recover = (side & 2U) != 0;
    const bool comes_late = (side & 4U) != 0;
    Session session = (as_guest ? Session::host(chosen) : Session::join(chosen, FakePeer::address)).value();
    if (as_guest && comes_late)
        static_cast<void>(session.start({}));
    FakePeer peer = as_guest ? FakePeer::guest_of(session, join) : FakePeer::host_of(session);
    if (as_guest)
        static_cast<void>(session.start({}));
    else
        peer.say(message::Start{1, 1000, header});

    for (int pieces = 0; pieces < 40 && !in.rest().empty(); ++pieces) {
        const auto way = static_cast<Way>(in.number() % static_cast<std::uint64_t>(Way::count));
        const std::uint64_t length = in.number();
        const std::string_view bytes = in.take(std::min<std::uint64_t>(length, in.rest().size()));
        if (way == Way::datagram)
            session.receive({FakePeer::address + length % 2, bytes}, peer.now);
        else if (way == Way::plain)
            peer.send_plain(bytes);
        else if (way == Way::exchange)
            peer.send(bytes);
        else
            peer.say_bytes(bytes);
        for (const Packet& packet : session.outgoing())
            REPRISE_EXPECTS(packet.bytes.size() <= max_packet_bytes, "no packet is over the limit");
    }
    session.leave();
    peer.update();
    return 0;
}
