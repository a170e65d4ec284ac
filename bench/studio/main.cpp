// Seeks in a ten-minute replay of Duel: the debugger's whole request over loopback HTTP, beside simulating from the
// start.
#include <chrono>
#include <cstdlib>
#include <future>
#include <thread>

#include <httplib.h>

#include <reprise/core/files.hpp>

#include "harness/served_game.hpp"
#include "rules/game.hpp"
#include "studio/http.hpp"
#include "studio/studio.hpp"
#include "support/suite.hpp"
#include "view/debug_shapes.hpp"

using namespace reprise;

namespace {

constexpr Tick ticks = 10 * 60 * duel::ticks_per_second;

void must(const Result<>& result) {
    REPRISE_EXPECTS(result.has_value(), result.error().text().c_str());
}

TickInput bots_input(const World& world) {
    TickInput input = world.blank_input();
    for (int player = 0; player < 2; ++player)
        input.held<duel::Controls>(player).autopilot = true;
    return input;
}

void record(const Game& game, World world, const std::string& path) {
    Recorder recorder = Recorder::start(game, world, path).value();
    for (const TickInput input = bots_input(world); world.tick() < ticks;) {
        world.step(input);
        must(recorder.record(input, world));
    }
    must(recorder.finish(world));
}

/// Gives the port. The server runs until the process ends.
int start_server(studio::Studio& served) {
    static std::promise<int> port;
    const studio::HttpHandlers handlers{[](int taken) {
                                            port.set_value(taken);
                                            return Result<>();
                                        },
                                        [](const studio::HttpRequest&) { return std::nullopt; },
                                        [&served](const studio::HttpRequest& request) {
                                            return studio::HttpResponse{
                                                200, "application/json",
                                                served.call(request.path.substr(1), request.body).value()};
                                        }};
    std::thread([handlers] { must(studio::serve_loopback(0, handlers)); }).detach();
    return port.get_future().get();
}

template <class Work>
double milliseconds(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

} // namespace

int main(int argc, char** argv) {
    bench::Suite suite(argc, argv);
    const harness::Program program{.game = duel::make_game(),
                                   .players = 2,
                                   .load_content = [](const std::string& folder) { return duel::load_content(folder); },
                                   .summary = duel::summary,
                                   .debug_shapes = duel::debug_shapes};
    studio::Studio served;
    served.folder = studio::ContentFolder::open(duel::default_content_folder()).value();
    const studio::ServedGame game =
        harness::detail::served_game(program, {.first_file = std::string(argv[0]) + ".replay"});
    served.game = &game;
    const World start =
        World::create(program.game.schedule, {.players = 2, .content = served.load_content().value()}).value();
    record(program.game, start.clone(), game.files[0]);

    httplib::Client client("127.0.0.1", start_server(served));
    client.set_keep_alive(true); // Both as a browser does.
    client.set_tcp_nodelay(true);
    const auto ask = [&](const std::string& route, const std::string& request) {
        const httplib::Result response = client.Post("/debug/" + route, request, "application/json");
        REPRISE_EXPECTS(response && response->status == 200, "the server did not answer");
        return response->body;
    };

    int session = 0;
    const double opening =
        milliseconds([&] { session = studio::JsonOutput::parse(ask("open", R"({"kind": "given"})")).at("session"); });
    const double simulating = milliseconds([&] {
        while (Json::parse(ask("work", detail::json_text({{"session", session}}))).value().find("finished")->text() !=
               "true") {
        }
    });
    std::remove(game.files[0].c_str());

    // Every seek is timed by itself, since the worst counts too.
    RandomGenerator random(1);
    std::vector<double> seeks;
    std::vector<double> straight_runs;
    for (int count = 0; count < 1000; ++count) {
        // The baseline's time grows with the tick, so its few are spread evenly.
        const bool has_baseline = count % 25 == 12;
        const Tick tick = has_baseline ? ticks / 1000 * count : static_cast<Tick>(random.below(ticks));
        const std::string request = detail::json_text({{"session", session},
                                                       {"tick", tick},
                                                       {"selected", "0v1"},
                                                       {"lanesFrom", tick - 120},
                                                       {"lanesTo", tick + 120}});
        std::string frame;
        seeks.push_back(milliseconds([&] { frame = ask("frame", request); }));
        REPRISE_EXPECTS(Json::parse(frame).value().find("tick")->text() == std::to_string(tick), "it is another tick");
        if (!has_baseline)
            continue;
        World world = start.clone();
        straight_runs.push_back(milliseconds([&] {
            for (const TickInput input = bots_input(world); world.tick() <= tick;)
                world.step(input);
        }));
        REPRISE_EXPECTS(Json::parse(frame).value().find("summary")->text() == duel::summary(world),
                        "the baseline and the seek must agree");
    }
    for (std::vector<double>* times : {&seeks, &straight_runs})
        std::sort(times->begin(), times->end());

    const double from_start = straight_runs[straight_runs.size() / 2];
    suite.figure("studio_open_ms", opening, "until the first ticks can be shown");
    suite.figure("studio_open_all_ms", opening + simulating, "until every tick can");
    suite.figure("studio_seek_median_ms", seeks[seeks.size() / 2]);
    suite.figure("studio_seek_worst_ms", seeks.back(), "of 1,000; target: under 100");
    suite.figure("studio_from_start_median_ms", from_start, "the baseline: only the simulation");
    suite.figure("studio_from_start_worst_ms", straight_runs.back(), "of 40");
    suite.figure("studio_seek_speedup", from_start / seeks[seeks.size() / 2]);
    const int status = suite.report();
    std::fflush(nullptr);
    std::_Exit(status); // The server's threads still use what is here.
}
