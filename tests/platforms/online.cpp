#include "scenario.hpp"

#ifdef PROBE_HAS_NETPLAY
#include <thread>

#include <reprise/core/files.hpp>
#include <reprise/netplay.hpp>
#endif

namespace platforms {

using namespace reprise;

#ifdef PROBE_HAS_NETPLAY

Result<World> play_online(const Scenario& scenario, bool hosts, const std::string& port_file) {
    using namespace netplay;
    using namespace std::chrono_literals;
    const auto now = [began = std::chrono::steady_clock::now()] {
        std::this_thread::sleep_for(1ms);
        return std::chrono::duration_cast<Time>(std::chrono::steady_clock::now() - began);
    };
    constexpr Time patience = 60s;

    Result<UdpTransport> socket = UdpTransport::listen("127.0.0.1", 0);
    REPRISE_TRY(socket);
    if (hosts)
        REPRISE_TRY(write_file(port_file, socket->local_address()));
    while (!read_file(port_file) && now() < patience) {
    }
    const Result<Address> host = read_file(port_file).and_then(UdpTransport::resolve);
    REPRISE_TRY(host);

    Options options{.game = scenario.game, .content = scenario.options.content};
    options.players = scenario.options.players;
    options.local_players = hosts ? options.players - 1 : 1;
    options.timeout = options.patience = patience;
    options.tick_rate = 240;
    Result<Session> session = hosts ? Session::host(options) : Session::join(options, *host);
    REPRISE_TRY(session);
    while (session->phase() != Phase::closed && now() < patience) {
        session->update(*socket, now(), [&](TickInput& input) { scenario.play(*session->world(), input); });
        if (hosts && session->is_present(options.players - 1) && session->world() == nullptr)
            REPRISE_TRY(session->start({scenario.options.seed, scenario.options.setup, std::min(scenario.ticks, 600)}));
        if (hosts && session->ending())
            session->leave();
    }
    if (session->desync())
        return fail("the checksums differ at tick " + std::to_string(session->desync()->tick));
    if (session->ending() != Ending::finished || session->statistics().comparisons == 0)
        return fail("the match was not played to its end");
    return session->world()->clone();
}

#else

Result<World> play_online(const Scenario&, bool, const std::string&) {
    return fail("this probe was built without netplay");
}

#endif

} // namespace platforms
