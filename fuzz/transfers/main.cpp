// Plays a host that sends a damaged state: to a guest that joins late, as its dump of a desync, and for recovery.
#include "file_support/samples.hpp"
#include "netplay/fake_peer.hpp"

using namespace fake_peer;

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
    static const std::string sample = samples::saved_game();
    return samples::mutate(sample, data, size, max_size, seed);
}

// Gives the guest a few ticks of both players' input, and a checksum that is not its own.
static void play_on(FakePeer& host, std::uint32_t epoch, Tick tick) {
    ByteWriter exchange;
    exchange.number(epoch);
    exchange.number(static_cast<std::uint64_t>(tick) + 4);
    exchange.bytes.append(8, '\0');
    exchange.bytes += std::string("\0\7\1\x0d\1\1\1\7\1\x0d\0", 11);
    for (int frames = 0; frames < 7; ++frames)
        host.send(exchange.bytes);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const std::string good = samples::saved_game();
    const auto start_from = [](std::uint32_t epoch, const std::string& state, Tick& tick) {
        const Result<Loaded> loaded = load(beacons::game(), state, {beacons::content()});
        tick = loaded ? loaded->world.tick() : 0;
        return message::Start{epoch, 2'000'000'000, {}, state, loaded ? loaded->world.checksum() : 0};
    };
    const std::string state = samples::resealed(FileKind::save, {reinterpret_cast<const char*>(data), size});
    const bool recovers = size % 2 == 0;

    Session guest = Session::join(options(), FakePeer::address).value();
    FakePeer host = FakePeer::host_of(guest);
    Tick tick = 0;
    if (recovers) {
        host.say(start_from(1, good, tick));
        play_on(host, 1, tick);
        host.say(message::Dump{tick + 4, true, tick + 4, state});
        REPRISE_EXPECTS(guest.desync().has_value(), "the guest must have reported the desync");
    }
    message::Start start = start_from(2, state, tick);
    start.recovery = recovers;
    host.say(start);
    play_on(host, 2, tick);
    REPRISE_EXPECTS(guest.phase() == Phase::playing || guest.statistics().rejected > 0, "a refusal is counted");
    guest.leave();
    return 0;
}
