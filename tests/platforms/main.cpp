// Plays the pinned matches with whatever compiler and CPU it was built for. See scripts/check-platforms.
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include <reprise/core/files.hpp>
#include <reprise/core/hash.hpp>
#include <reprise/sim.hpp>

#include "scenario.hpp"
#include "support/exact_hash.hpp"
#include "support/thread_executor.hpp"

namespace platforms {
namespace {

using namespace reprise;

constexpr std::string_view usage = R"(usage: platform_probe COMMAND FOLDER THREADS
  verify   simulates the replays in FOLDER, and prints their last hashes
  begin    plays the first half of each match from nothing, with rollbacks, and saves it in FOLDER
  finish   plays the second half from those saves, and prints the last hashes
  record   writes the replays anew, and prints their last hashes
  host     plays each match over loopback with a probe that joins, and prints the last hashes
  join     the other end of that, with the same FOLDER, which must be new
)";

constexpr Tick rollback_depth = 4;

void print_end(const Scenario& scenario, const World& world) {
    std::printf("%s %d digest %s checksum %s\n", scenario.game.name.c_str(), static_cast<int>(world.tick()),
                to_hex(world.digest()).c_str(), to_hex(world.checksum()).c_str());
}

LoadOptions load_options(const Scenario& scenario) {
    return {.content = scenario.options.content, .history = scenario.options.history};
}

void step_to(const Scenario& scenario, World& world, Tick end) {
    while (world.tick() < end) {
        TickInput input = world.blank_input();
        scenario.play(world, input);
        world.step(input);
    }
}

// Now and then it mispredicts that nothing is held, as a peer would.
Result<> play_with_rollbacks(const Scenario& scenario, World& world, Tick end) {
    while (world.tick() < end) {
        const Tick confirmed = world.tick();
        while (world.tick() < confirmed + rollback_depth)
            world.step();
        static_cast<void>(world.checksum());
        if (Result<> rewound = world.rewind(confirmed); !rewound)
            return rewound;
        step_to(scenario, world, std::min(end, confirmed + 25));
    }
    // A match that only faults would give the same hashes everywhere too.
    if (!world.faults().empty())
        return fail(world.faults().front().message);
    return {};
}

Result<> verify(const Scenario& scenario, const std::string& stem) {
    Result<Replay> replay = read_file(stem + ".replay").and_then([&](std::string bytes) {
        return Replay::open(scenario.game, std::move(bytes), load_options(scenario));
    });
    if (!replay)
        return fail(replay.error());
    const auto mismatch = replay->verify();
    if (!mismatch)
        return fail(mismatch.error());
    if (*mismatch)
        return fail("the digest differs at tick " + std::to_string((*mismatch)->differs));
    print_end(scenario, replay->world());
    return {};
}

Result<> begin(const Scenario& scenario, const std::string& stem) {
    return World::create(scenario.game.schedule, scenario.options).and_then([&](World world) {
        return play_with_rollbacks(scenario, world, scenario.ticks / 2)
            .and_then([&] { return write_file(stem + ".save", save(scenario.game, world)); })
            .and_then([&] { return write_file(stem + ".checksum", to_hex(world.checksum())); });
    });
}

Result<> finish(const Scenario& scenario, const std::string& stem) {
    Result<Loaded> loaded = read_file(stem + ".save").and_then([&](const std::string& bytes) {
        return load(scenario.game, bytes, load_options(scenario));
    });
    if (!loaded)
        return fail(loaded.error());
    // Peers on different platforms compare checksums, so those must agree too.
    const Result<std::string> checksum = read_file(stem + ".checksum");
    if (!checksum)
        return fail(checksum.error());
    if (*checksum != to_hex(loaded->world.checksum()))
        return fail("the checksum differs from that of the world that was saved");
    return play_with_rollbacks(scenario, loaded->world, scenario.ticks).map([&] {
        print_end(scenario, loaded->world);
    });
}

Result<> record(const Scenario& scenario, const std::string& stem) {
    Result<World> world = World::create(scenario.game.schedule, scenario.options);
    if (!world)
        return fail(world.error());
    Result<Recorder> recorder =
        Recorder::start(scenario.game, *world, stem + ".replay", {.keyframe_every = 100'000, .fields_every = 30});
    if (!recorder)
        return fail(recorder.error());
    while (world->tick() < scenario.ticks) {
        TickInput input = world->blank_input();
        scenario.play(*world, input);
        world->step(input);
        if (Result<> recorded = recorder->record(input, *world); !recorded)
            return recorded;
    }
    return recorder->finish(*world).map([&] { print_end(scenario, *world); });
}

template <bool Hosts>
Result<> online(const Scenario& scenario, const std::string& stem) {
    return play_online(scenario, Hosts, stem + ".port").map([&](const World& world) { print_end(scenario, world); });
}

struct Thrower {
    static void run() { throw std::runtime_error("thrown"); }
};
REPRISE_SYSTEM(Thrower);

// Emscripten aborts at a `throw` unless it is told otherwise, where the other platforms play on.
bool exceptions_are_faults() {
    Schedule schedule;
    schedule.add<Thrower>();
    Result<World> world = World::create(schedule);
    if (world)
        world->step();
    return world && world->faults().size() == 1;
}

int run(std::string_view name, const std::string& folder, int threads) {
    const auto command = name == "verify"   ? verify
                         : name == "begin"  ? begin
                         : name == "finish" ? finish
                         : name == "record" ? record
                         : name == "host"   ? online<true>
                         : name == "join"   ? online<false>
                                            : nullptr;
    if (command == nullptr || threads < 1) {
        std::fputs(usage.data(), stderr);
        return 2;
    }
    if (!exceptions_are_faults()) {
        std::fputs("an exception in a system is no fault\n", stderr);
        return 1;
    }
    if (test_support::exact_math_hash() != test_support::pinned_exact_math_hash) {
        std::fputs("the exact functions do not give their pinned bits\n", stderr);
        return 1;
    }
    for (const auto make : {duel_scenario, gate_scenario, floats_scenario, layouts_scenario, brawl_scenario}) {
        const auto executor = threads > 1 ? std::make_shared<test_support::ThreadExecutor>(threads) : nullptr;
        // In the other two, each system waits for the one before.
        const bool needs_threads = executor != nullptr && (make == gate_scenario || make == floats_scenario);
        const Result<> done = make().and_then([&](Scenario scenario) {
            scenario.options.history = rollback_depth;
            scenario.game.schedule.run_on(executor, {});
            return command(scenario, folder + "/" + scenario.game.name)
                .and_then([&] {
                    return !needs_threads || executor->batches() != 0 ? Result<>()
                                                                      : fail("no work was given to the threads");
                })
                .map_error([&](Error error) {
                    error.diagnostics.front().message.insert(0, scenario.game.name + ": ");
                    return error;
                });
        });
        if (!done) {
            std::fprintf(stderr, "%s\n", done.error().text().c_str());
            return 1;
        }
    }
    return 0;
}

} // namespace
} // namespace platforms

int main(int argc, char** argv) {
    return argc == 4 ? platforms::run(argv[1], argv[2], std::atoi(argv[3])) : platforms::run({}, {}, 0);
}
