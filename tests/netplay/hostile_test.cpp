#include <gmock/gmock.h>

#include <reprise/core/ranged.hpp>

#include "netplay/fake_peer.hpp"

namespace hostile_test {
using namespace fake_peer;
using testing::HasSubstr;

struct BadGuest : testing::Test {
    BadGuest() {
        EXPECT_TRUE(host.start({}));
        guest.update();
    }

    /// Sends one run of a player's input; `held` is a mask of changed bytes, and then those.
    void send_run(int player, Tick first, std::uint64_t head, std::string_view held) {
        ByteWriter exchange = FakePeer::exchange_head();
        exchange.number(player);
        exchange.signed_number(first);
        exchange.number(1);
        exchange.number(head);
        guest.send(exchange.bytes += held);
        for (int frames = 0; frames < 6; ++frames)
            guest.update();
    }

    void expect_rejected(std::uint64_t count) {
        EXPECT_EQ(host.statistics().rejected, count);
        EXPECT_EQ(host.confirmed_tick(), 0);
    }

    static constexpr std::uint64_t four_ticks = 3 << 2 | 1;
    Session host = Session::host(options()).value();
    FakePeer guest = FakePeer::guest_of(host, identify(options()).value());
};

TEST_F(BadGuest, MaySupplyOnlyItsOwnPossibleInputForNearTicks) {
    const std::string nothing(1, '\0');
    send_run(0, 0, four_ticks, nothing);
    expect_rejected(1);
    send_run(1, 5, four_ticks, nothing);
    expect_rejected(2);
    send_run(1, 0, 1'000'000 << 2 | 1, nothing);
    expect_rejected(3);
    send_run(1, 0, four_ticks - 1, nothing); // Disconnected.
    expect_rejected(4);
    send_run(1, 0, four_ticks, "\x01\x02"); // A bool of 2.
    expect_rejected(5);
    send_run(1, 0, four_ticks, "\x20\x03"); // A fourth stance.
    expect_rejected(6);
    send_run(1, 0, four_ticks | 2, nothing + "\x04\x01zz\x01"); // An event that the game lacks.
    expect_rejected(7);
    send_run(1, 0, four_ticks, "\x21\x01\x02");
    EXPECT_EQ(host.statistics().rejected, 7U);
    EXPECT_EQ(host.confirmed_tick(), 4);
}

TEST_F(BadGuest, ForgedRepeatedAndOversizedPacketsAreDroppedAndCounted) {
    guest.say(message::Chat{1, "a secret"});
    const std::string packet = guest.last_packet.bytes;
    EXPECT_EQ(packet.find("secret"), std::string::npos);
    host.receive({FakePeer::address, packet}, guest.now);
    EXPECT_EQ(host.statistics().repeated_packets, 1U);
    host.receive({FakePeer::address + 1, packet}, guest.now);
    for (std::size_t at = 0; at < packet.size(); ++at) {
        std::string forged = packet;
        forged[at] = static_cast<char>(forged[at] ^ 4);
        host.receive({FakePeer::address, forged}, guest.now);
        host.receive({FakePeer::address, packet.substr(0, at)}, guest.now);
    }
    guest.send(std::string(max_packet_bytes, '\7'));
    expect_rejected(2 * packet.size() + 2);
    EXPECT_EQ(guest.told.find("a secret"), guest.told.rfind("a secret"));
    EXPECT_TRUE(host.is_present(1));
}

TEST_F(BadGuest, AFalseAlarmOrAHostsMessageCostsItsConnection) {
    guest.say(message::Checksums{1, 0, {}});
    EXPECT_FALSE(host.is_present(1));
    EXPECT_FALSE(host.desync());
    EXPECT_EQ(host.phase(), Phase::playing);

    Session other = Session::host(options()).value();
    FakePeer::guest_of(other, identify(options()).value()).say(message::End{});
    EXPECT_EQ(other.statistics().rejected, 1U);
}

TEST_F(BadGuest, OneThatTalksButNeverPlaysIsDropped) {
    for (int frames = 0; frames < 16 * 60; ++frames)
        guest.send({});
    EXPECT_THAT(guest.told, HasSubstr("it held up the match"));
    EXPECT_GT(host.confirmed_tick(), 30);
}

TEST_F(BadGuest, ItsWordsCannotDriveATerminal) {
    guest.say(message::Goodbye{"\x1b[2Jbye\n"});
    EXPECT_THAT(guest.told, HasSubstr("?[2Jbye?"));
}

TEST(Handshake, AnotherLibraryOrProtocolIsNamed) {
    Session host = Session::host(options()).value();
    message::Join join = identify(options()).value();
    join.library = "99.0";
    EXPECT_THAT(FakePeer::guest_of(host, join).heard, HasSubstr("the library differs"));

    Session guest = Session::join(options(), 1).value();
    guest.update({}, {});
    Greeting hello = Greeting::read(guest.outgoing()[0].bytes).value();
    hello.version = 9;
    host.receive({2, hello.write(nullptr)}, {});
    host.update({}, {});
    Greeting answer = Greeting::read(host.outgoing()[0].bytes).value();
    answer.version = 9;
    guest.receive({1, answer.write(nullptr)}, {});
    EXPECT_THAT(guest.update({}, {})[0].text, HasSubstr("the protocol differs: the host speaks version 9"));
}

TEST(BadHost, ABadStateIsRefusedAndCounted) {
    const auto world_of = [](int players) {
        return World::create(beacons::game().schedule, {players, 0, {}, beacons::content()}).value();
    };
    const std::string good = save(beacons::game(), world_of(2));
    const std::vector<std::pair<message::Start, std::string>> cases{
        {{.state = good.substr(0, 100)}, "truncated"},
        {{.state = good, .checksum = 1}, "checksum"},
        {{.state = save(beacons::game(), world_of(3)), .checksum = world_of(3).checksum()}, "another match"},
        {{.header = "nonsense"}, "corrupt"}};
    for (const auto& [start, cause] : cases) {
        Session guest = Session::join(options(), FakePeer::address).value();
        FakePeer host = FakePeer::host_of(guest);
        host.say(start);
        for (int frames = 0; frames < 10; ++frames)
            host.send({});
        EXPECT_THAT(host.told, HasSubstr(cause));
        EXPECT_EQ(guest.statistics().rejected, 1U);
        EXPECT_EQ(guest.world(), nullptr);
    }
}

TEST(Frames, PaddingAndImpossibleValuesStayAtHome) {
    TickInput input = World::create(beacons::game().schedule, {.content = beacons::content()})->blank_input();
    const FrameCodec codec(input);
    std::memset(input.held_data(0), 0xee, sizeof(beacons::Controls));
    ByteWriter frame;
    codec.pack(input, 0, true, frame);
    EXPECT_EQ(frame.bytes, std::string("\1\0\xee\xee\xee\xee\0", 7));
}

struct Choice {
    Ranged<1, 3> slot;
};
REPRISE_FIELDS(Choice, slot);

struct Chooser {
    Input<Choice> held;
    Events<Choice> events;
    void run() const {}
};
REPRISE_SYSTEM(Chooser, held, events);

// C and C# read the integer as it is, and may index with it.
TEST(Frames, ARangedIntegerStaysInItsRange) {
    TickInput input = World::create(Schedule().add<Chooser>())->blank_input();
    const FrameCodec codec(input);
    const auto is_accepted = [&](std::string_view frame) {
        std::string read(codec.blank(true));
        ByteWriter run;
        codec.write_run(run, read, frame, 0);
        ByteReader in(run.bytes);
        std::ignore = codec.read_run(in, read);
        return in.ok();
    };
    for (const char slot : {'\0', '\1', '\3', '\4'}) {
        const std::string number{slot, 0, 0, 0};
        EXPECT_EQ(is_accepted('\1' + number), slot == 1 || slot == 3);
        EXPECT_EQ(is_accepted(std::string("\1\1\0\0\0\0", 6) + number), slot == 1 || slot == 3);
    }
    const std::int32_t too_large = 1000;
    std::memcpy(input.held_data(0), &too_large, sizeof too_large);
    ByteWriter frame;
    codec.pack(input, 0, true, frame);
    EXPECT_EQ(frame.bytes, std::string("\1\3\0\0\0", 5));
}

} // namespace hostile_test
