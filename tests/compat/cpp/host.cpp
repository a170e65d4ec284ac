// Frozen: see docs/compatibility.md. An engine that drives the game itself. It runs in the folder of frozen files.
#include <iostream>

#include <reprise/netplay.hpp>
#include <reprise/space.hpp>

#include "game.hpp"

namespace frozen {
namespace {

constexpr Tick saved_tick = 90;
constexpr Tick last_tick = 240;

TickInput next_input(const World& world) {
    TickInput input = world.blank_input();
    for (int player = 0; player < world.players(); ++player)
        play(world, player, input);
    return input;
}

void play_to(World& world, Tick tick) {
    while (world.tick() < tick)
        world.step(next_input(world));
}

void report(std::string_view what, const World& world) {
    std::cout << what << ": tick " << world.tick() << ", digest " << to_hex(world.digest()) << ", faults "
              << world.faults().size() << '\n';
}

void use_numbers_and_shapes() {
    const Vec2 diagonal{3, 4};
    RandomGenerator generator(7, 1);
    std::cout << length(diagonal) << ' ' << sqrt(2_fx) << ' ' << sin(0.5_fx) << ' ' << generator.between(1, 1000)
              << '\n';
    space::Grid grid(4);
    grid.insert(10, space::Box{{10, -5}, {11, 5}});
    grid.build();
    if (const auto hit = grid.cast({{0, 0}, {1, 0}}))
        std::cout << "shape " << hit->id << " at " << hit->distance << '\n';
}

void read_motions() {
    const input::CommandList commands = must(input::CommandList::load("content/commands.json"));
    input::Reader reader;
    for (const input::PadRun& run : must(input::load_pad_trace("pad.trace", commands.source().buttons))) {
        for (std::uint32_t count = 0; count < run.count; ++count) {
            reader.update(commands, run.pad, run.facing, run.frozen);
            if (const auto move = reader.take(commands))
                std::cout << "takes " << commands.name(*move) << '\n';
        }
    }
}

void rewind_and_poll(const Game& game, const Content& content) {
    World world = must(World::create(game.schedule, {.players = 2, .seed = 1, .content = content, .history = 8}));
    play_to(world, saved_tick);
    const World copy = world.clone();
    world.step();
    must(world.rewind(saved_tick));
    report("rewound", world);
    std::cout << "as its clone: " << (world.checksum() == copy.checksum() && !first_difference(world, copy)) << '\n';
    int thuds = 0;
    for (const CueEvent& event : world.poll_cues())
        thuds += event.as<Thud>() != nullptr && event.state == CueState::predicted ? 1 : 0;
    std::cout << thuds << " thuds, " << world.poll_views().size() << " views\n";

    SyncTest test = must(SyncTest::start(world, 4));
    while (test.world().tick() < last_tick && !test.failure())
        test.step(next_input(test.world()));
    report("sync test", test.world());
}

void open_files(const Game& game, const Content& content) {
    Loaded loaded = must(load(game, must(read_file("match.save")), {.content = content}));
    report("loaded", loaded.world);
    std::cout << summary(loaded.world) << "\nwarnings " << loaded.warnings.size() << '\n';
    play_to(loaded.world, last_tick);
    report("continued", loaded.world);
    report("saved anew", must(load(game, save(game, loaded.world), {.content = content})).world);

    Replay replay = must(Replay::open(game, must(read_file("match.replay")), {.content = content}));
    std::cout << "mismatch: " << must(replay.verify()).has_value() << '\n';
    report("replayed", replay.world());
    must(replay.seek(saved_tick));
    report("sought", replay.world());

    const auto ledger = must(decode<Ledger>(must(read_file("ledger.bytes"))));
    std::cout << "decoded: " << (digest(ledger) == digest(loaded.world.resource<Ledger>())) << '\n';
}

void play_online(const Game& game, const Content& content) {
    using namespace std::chrono_literals;
    const netplay::Options options{.game = game, .content = content};
    netplay::SimulatedNetwork network({.latency = 40ms, .jitter = 10ms, .loss = 0.1});
    std::array sessions{must(netplay::Session::host(options)), must(netplay::Session::join(options, 0))};
    while (!sessions[0].ending() || !sessions[1].ending()) {
        network.advance(16667us);
        for (const int player : {0, 1}) {
            netplay::Session& session = sessions[player];
            const auto fill = [&](TickInput& input) { play(*session.world(), player, input); };
            for (const netplay::Event& event : session.update(network.at(player), network.now(), fill))
                if (player == 0 && event.kind == netplay::Event::Kind::joined)
                    must(session.start({.ticks = 120}));
        }
    }
    std::cout << "online: tick " << sessions[0].world()->tick() << ", agreed "
              << (sessions[0].world()->digest() == sessions[1].world()->digest()) << '\n';
}

} // namespace
} // namespace frozen

int main() {
    using namespace frozen;
    const Game game = make_game();
    const Content content = must(load_content("content"));
    use_numbers_and_shapes();
    read_motions();
    rewind_and_poll(game, content);
    open_files(game, content);
    play_online(game, content);
}
