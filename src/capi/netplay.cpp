#include <reprise/capi/netplay.h>

#include <reprise/netplay/session.hpp>
#include <reprise/netplay/simulated_network.hpp>
#include <reprise/netplay/udp_transport.hpp>

#include "capi/world.hpp"
#include "ecs/internal/control.hpp"

// Transports, the simulated network, and sessions.
namespace reprise::capi {
namespace {

using netplay::Session;
using netplay::SimulatedNetwork;
using netplay::UdpTransport;

struct TransportObject : Object {
    using Handle = reprise_transport;
    static constexpr std::string_view kind = "transport";

    explicit TransportObject(std::shared_ptr<netplay::Transport> made) : Object(kind), transport(std::move(made)) {}

    std::shared_ptr<netplay::Transport> transport;
};

struct NetworkObject : Object {
    using Handle = reprise_network;
    static constexpr std::string_view kind = "network";

    NetworkObject(const netplay::Conditions& conditions, std::uint64_t seed)
        : Object(kind), network(std::make_shared<SimulatedNetwork>(conditions, seed)) {}

    std::shared_ptr<SimulatedNetwork> network;
};

/// Refuses a time that is negative, or so large that sums of times could overflow.
netplay::Time time_of(reprise_time time, std::string_view name) {
    expect_range(time, 0, std::int64_t{1} << 60, name);
    return netplay::Time(time);
}

double chance_of(double chance, std::string_view name) {
    if (!(chance >= 0 && chance <= 1)) // NOLINT(readability-simplify-boolean-expr): NaN must fail.
        refuse_argument(format("{} is a chance, from 0 to 1", name));
    return chance;
}

netplay::Conditions conditions_of(const reprise_conditions* conditions) {
    const reprise_conditions given = read_options(conditions);
    return {time_of(given.latency, "the latency"), time_of(given.jitter, "the jitter"), chance_of(given.loss, "loss"),
            chance_of(given.duplication, "duplication"), chance_of(given.reordering, "reordering")};
}

std::string interface_of(const char* bind) {
    return bind != nullptr ? bind : UdpTransport::all_interfaces;
}

reprise_transport* publish_socket(UdpTransport socket) {
    return publish<TransportObject>(std::make_shared<UdpTransport>(std::move(socket)));
}

static_assert(static_cast<int>(netplay::Phase::lobby) == REPRISE_PHASE_LOBBY &&
              static_cast<int>(netplay::Phase::playing) == REPRISE_PHASE_PLAYING &&
              static_cast<int>(netplay::Phase::closed) == REPRISE_PHASE_CLOSED);
static_assert(static_cast<int>(netplay::Ending::stopped) + 1 == REPRISE_ENDING_STOPPED &&
              static_cast<int>(netplay::Ending::disconnected) + 1 == REPRISE_ENDING_DISCONNECTED);
static_assert(static_cast<int>(netplay::Event::Kind::message) == REPRISE_SESSION_MESSAGE &&
              static_cast<int>(netplay::Event::Kind::recovered) == REPRISE_SESSION_RECOVERED &&
              static_cast<int>(netplay::Event::Kind::failure) == REPRISE_SESSION_FAILURE &&
              static_cast<int>(netplay::Event::Kind::fault) == REPRISE_SESSION_FAULT);

void fill_defaults(reprise_session_options& options) {
    const netplay::Options defaults;
    options.local_players = defaults.local_players;
    options.delay = defaults.delay;
    options.window = defaults.window;
    options.history = defaults.history;
    options.players = defaults.players;
    options.max_spectators = defaults.max_spectators;
    options.tick_rate = defaults.tick_rate;
    options.recover = defaults.recover ? 1 : 0;
    options.max_state_bytes = static_cast<std::uint32_t>(defaults.max_state_bytes);
    options.timeout = defaults.timeout.count();
    options.patience = defaults.patience.count();
}

netplay::Options plain_options(const Definition& game, const reprise_session_options& given) {
    netplay::Options options;
    options.game = game.game;
    options.content = game.content;
    options.key = optional_text(given.key);
    options.local_players = given.local_players;
    options.delay = given.delay;
    options.window = given.window;
    options.history = given.history;
    options.timeout = time_of(given.timeout, "the timeout");
    options.patience = time_of(given.patience, "the patience");
    options.max_state_bytes = given.max_state_bytes;
    options.dump_folder = optional_text(given.dump_folder);
    options.players = given.players;
    options.max_spectators = given.max_spectators;
    options.tick_rate = given.tick_rate;
    options.recover = flag_of(given.recover, "recover");
    options.ticket = bytes_of(given.ticket, given.ticket_size, "the ticket");
    return options;
}

class SessionObject : public Object {
public:
    using Handle = reprise_session;
    static constexpr std::string_view kind = "session";

    /// It joins `host` if that is given, and hosts otherwise.
    SessionObject(const SharedDefinition& game, const reprise_session_options& given,
                  std::optional<netplay::Address> host)
        : Object(kind), world(game, *this), read_input([this, callback = given.read_input](TickInput& input) {
              call_with_input(callback, "read_input", input, &input, {.player = first_local_player()});
          }),
          session(accepted(host ? Session::join(options_of(given), *host) : Session::host(options_of(given)))) {}

    /// Runs `work`, during which the application's callbacks may run. If any of them fails, the work is still finished,
    /// and then the call fails with the first one's cause.
    template <class Work>
    void run(const Work& work) {
        failure_.reset();
        {
            const InUse in_use(this);
            work();
            world.object.world = session.world();
        }
        if (failure_)
            refuse(REPRISE_ERROR_FAILED, *failure_);
    }

    netplay::Time advance_to(reprise_time now) {
        const netplay::Time time = time_of(now, "now");
        if (time < latest_)
            refuse_argument(format("the clock went back from {} to {}", latest_.count(), now));
        return latest_ = time;
    }

    Lent<WorldObject> world;
    netplay::ReadInput read_input;
    std::vector<reprise_session_event> events;
    std::vector<reprise_packet> packets;

private:
    netplay::Options options_of(const reprise_session_options& given) {
        netplay::Options options = plain_options(*world.object.game, given);
        if (is_set(given.predict))
            options.predict = [this, callback = given.predict](int player, Tick age, TickInput& input) {
                call_with_input(callback, "predict", input, &input, {.player = player, .ticks_ahead = age});
            };
        if (is_set(given.confirmed))
            options.confirmed = [this, callback = given.confirmed](Tick tick, const TickInput& input) {
                call_with_input(callback, "confirmed", input, nullptr, {.tick = tick});
            };
        if (is_set(given.finished))
            options.finished = [this, callback = given.finished](const World& played) {
                return note_failure("finished", ask_about(played, *world.object.game, callback)) == REPRISE_OK;
            };
        return options;
    }

    [[nodiscard]] int first_local_player() const {
        for (int player = 0; player < session.players(); ++player)
            if (session.is_local(player))
                return player;
        return -1;
    }

    reprise_status note_failure(std::string_view what, const Outcome& outcome) {
        if (outcome.failed() && !failure_)
            failure_ = format("{} failed: {}", what, outcome.failure);
        return outcome.status;
    }

    void call_with_input(const reprise_callback& callback, std::string_view what, const TickInput& input,
                         TickInput* writable, reprise_call details) {
        if (!is_set(callback))
            return;
        input_.object.input = &input;
        input_.object.writable = writable;
        details.input = input_.handle;
        note_failure(what, call_back(callback, nullptr, details));
        input_.object.input = input_.object.writable = nullptr;
    }

    Lent<InputObject> input_;
    std::optional<std::string> failure_;
    netplay::Time latest_{};

public:
    Session session; ///< It comes last, because its callbacks use the other members.
};

reprise_status open_session(const char* function, reprise_game* game, const reprise_session_options* options,
                            std::optional<netplay::Address> host, reprise_session** session) {
    return produce(function, session, "session", [&] {
        reprise_session_options given = read_options(options);
        if (options == nullptr)
            fill_defaults(given);
        return make_from_game(
            game, [&](const SharedDefinition& definition) { return publish<SessionObject>(definition, given, host); });
    });
}

/// The body of a function that changes a session, by calling `work(object)`.
template <class Work>
reprise_status change_session(const char* function, reprise_session* session, const Work& work) {
    return guard(function, [&] {
        auto& object = resolve<SessionObject>(session);
        object.run([&] { work(object); });
    });
}

} // namespace

REPRISE_API reprise_status reprise_udp_listen(const char* bind, uint16_t port, reprise_transport** transport,
                                              uint16_t* bound_port) {
    return guard(__func__, [&] {
        put(bound_port);
        reprise_transport*& result = out(transport, "transport");
        UdpTransport socket = accepted(UdpTransport::listen(interface_of(bind), port));
        const std::uint16_t chosen = socket.port();
        result = publish_socket(std::move(socket));
        put(bound_port, chosen);
    });
}

REPRISE_API reprise_status reprise_udp_open(const char* bind, reprise_transport** transport) {
    return produce(__func__, transport, "transport",
                   [&] { return publish_socket(accepted(UdpTransport::open(interface_of(bind)))); });
}

REPRISE_API reprise_status reprise_udp_resolve(const char* host_and_port, reprise_address* address) {
    return produce(__func__, address, "address",
                   [&] { return accepted(UdpTransport::resolve(text_of(host_and_port, "host_and_port"))); });
}

REPRISE_API reprise_status reprise_network_create(const reprise_conditions* conditions, uint64_t seed,
                                                  reprise_network** network) {
    return produce(__func__, network, "network",
                   [&] { return publish<NetworkObject>(conditions_of(conditions), seed); });
}

REPRISE_API reprise_status reprise_network_transport(reprise_network* network, reprise_address address,
                                                     reprise_transport** transport) {
    return produce(__func__, transport, "transport", [&] {
        const std::shared_ptr<SimulatedNetwork>& owner = resolve<NetworkObject>(network).network;
        // The transport shares ownership of its network, so that the handles can be destroyed in any order.
        return publish<TransportObject>(std::shared_ptr<netplay::Transport>(owner, &owner->at(address)));
    });
}

REPRISE_API reprise_status reprise_network_set_conditions(reprise_network* network,
                                                          const reprise_conditions* conditions) {
    return guard(__func__, [&] { resolve<NetworkObject>(network).network->set_conditions(conditions_of(conditions)); });
}

REPRISE_API reprise_status reprise_network_set_cut(reprise_network* network, reprise_address from, reprise_address to,
                                                   uint32_t cut) {
    return guard(__func__, [&] { resolve<NetworkObject>(network).network->set_cut(from, to, flag_of(cut, "cut")); });
}

REPRISE_API reprise_status reprise_network_advance(reprise_network* network, reprise_time span, reprise_time* now) {
    return guard(__func__, [&] {
        put(now);
        SimulatedNetwork& simulated = *resolve<NetworkObject>(network).network;
        const netplay::Time later = time_of((simulated.now() + time_of(span, "the span")).count(), "the time");
        simulated.advance(later - simulated.now());
        put(now, later.count());
    });
}

REPRISE_API reprise_status reprise_session_defaults(reprise_session_options* options) {
    return guard(__func__, [&] { fill_defaults(out_struct(options, "options")); });
}

REPRISE_API reprise_status reprise_session_host(reprise_game* game, const reprise_session_options* options,
                                                reprise_session** session) {
    return open_session(__func__, game, options, {}, session);
}

REPRISE_API reprise_status reprise_session_join(reprise_game* game, const reprise_session_options* options,
                                                reprise_address address, reprise_session** session) {
    return open_session(__func__, game, options, address, session);
}

REPRISE_API reprise_status reprise_session_update(reprise_session* session, reprise_transport* transport,
                                                  reprise_time now) {
    return guard(__func__, [&] {
        auto& object = resolve<SessionObject>(session);
        TransportObject* carrier = transport != nullptr ? &resolve<TransportObject>(transport) : nullptr;
        const netplay::Time time = object.advance_to(now);
        const InUse carrying(carrier);
        object.run([&] {
            object.events.clear();
            for (const netplay::Event& event : carrier != nullptr
                                                   ? object.session.update(*carrier->transport, time, object.read_input)
                                                   : object.session.update(time, object.read_input))
                object.events.push_back({static_cast<std::uint32_t>(event.kind), event.player, event.text.c_str(),
                                         static_cast<std::uint32_t>(event.text.size())});
        });
    });
}

REPRISE_API reprise_status reprise_session_receive(reprise_session* session, const reprise_packet* packet,
                                                   reprise_time now) {
    return change_session(__func__, session, [&](SessionObject& object) {
        const reprise_packet& given = required(packet, "packet");
        if (given.reserved != 0)
            refuse_argument("the packet's reserved member is not 0");
        const std::string_view bytes = bytes_of(given.bytes, given.size, "the packet's bytes");
        object.session.receive({given.peer, bytes}, object.advance_to(now));
    });
}

REPRISE_API reprise_status reprise_session_outgoing(reprise_session* session, const reprise_packet** packets,
                                                    uint32_t* count) {
    return produce_array(__func__, packets, "packets", count, [&] {
        auto& object = resolve<SessionObject>(session);
        return refill(object.packets, object.session.outgoing(), [](const netplay::Packet& packet) {
            return reprise_packet{packet.peer, packet.bytes.data(), static_cast<std::uint32_t>(packet.bytes.size())};
        });
    });
}

REPRISE_API reprise_status reprise_session_events(reprise_session* session, const reprise_session_event** events,
                                                  uint32_t* count) {
    return produce_array(__func__, events, "events", count,
                         [&] { return std::span(resolve<SessionObject>(session).events); });
}

REPRISE_API reprise_status reprise_session_start(reprise_session* session, const reprise_match_options* match) {
    return change_session(__func__, session, [&](SessionObject& object) {
        const reprise_match_options given = read_options(match);
        expect_range(given.ticks, 0, detail::max_tick, "the number of ticks");
        netplay::MatchOptions options;
        options.seed = given.seed;
        options.setup = setup_of(given.setup_type, given.setup, given.setup_size);
        if (given.ticks != 0)
            options.ticks = given.ticks;
        accepted(object.session.start(options));
    });
}

REPRISE_API reprise_status reprise_session_stop(reprise_session* session) {
    return change_session(__func__, session, [](SessionObject& object) { accepted(object.session.stop()); });
}

REPRISE_API reprise_status reprise_session_send(reprise_session* session, int32_t player, const void* bytes,
                                                uint32_t size) {
    return change_session(__func__, session, [&](SessionObject& object) {
        expect_range(player, -1, max_players - 1, "the player");
        accepted(
            object.session.send(bytes_of(bytes, size, "bytes"), player >= 0 ? std::optional(player) : std::nullopt));
    });
}

REPRISE_API reprise_status reprise_session_record(reprise_session* session, const char* path) {
    return change_session(__func__, session,
                          [&](SessionObject& object) { accepted(object.session.record(text_of(path, "path"))); });
}

REPRISE_API reprise_status reprise_session_leave(reprise_session* session) {
    return change_session(__func__, session, [](SessionObject& object) { object.session.leave(); });
}

REPRISE_API reprise_status reprise_session_get_info(reprise_session* session, reprise_session_info* info) {
    return guard(__func__, [&] {
        reprise_session_info& result = out_struct(info, "info");
        const Session& source = resolve<SessionObject>(session).session;
        result.phase = static_cast<std::uint32_t>(source.phase());
        result.ending = source.ending() ? static_cast<std::uint32_t>(*source.ending()) + 1 : 0;
        result.players = source.players();
        for (int player = 0; player < source.players(); ++player) {
            result.local_mask |= source.is_local(player) ? 1U << player : 0;
            result.present_mask |= source.is_present(player) ? 1U << player : 0;
        }
        result.confirmed_tick = source.confirmed_tick();
        result.match_ticks = source.match_ticks().value_or(0);
        result.tick_fraction = source.tick_fraction();
        const netplay::Statistics& statistics = source.statistics();
        result.ping = statistics.ping.count();
        result.loss = statistics.loss;
        result.ticks_ahead = statistics.ticks_ahead;
        result.rollback_depth = statistics.rollback_depth;
        result.deepest_rollback = statistics.deepest_rollback;
        result.rollbacks = statistics.rollbacks;
        result.stalled_ticks = statistics.stalled_ticks;
        result.comparisons = statistics.comparisons;
        result.sent_packets = statistics.sent_packets;
        result.sent_bytes = statistics.sent_bytes;
        result.repeated_packets = statistics.repeated_packets;
        result.rejected = statistics.rejected;
    });
}

REPRISE_API reprise_status reprise_session_fault_count(reprise_session* session, uint64_t* count) {
    return produce(__func__, count, "count", [&] { return resolve<SessionObject>(session).session.faults().count(); });
}

REPRISE_API reprise_status reprise_session_world(reprise_session* session, reprise_world** world) {
    return look_up(__func__, world, "world", [&] {
        const Lent<WorldObject>& lent = resolve<SessionObject>(session).world;
        return lent.object.world != nullptr ? lent.handle : nullptr;
    });
}

REPRISE_API reprise_status reprise_session_ticket(reprise_session* session, const void** bytes, uint32_t* size) {
    return guard(__func__, [&] {
        std::uint32_t& length = out(size, "size");
        const void*& first = out(bytes, "bytes");
        const std::string& ticket = resolve<SessionObject>(session).session.ticket();
        if (!ticket.empty()) {
            first = buffered(ticket).data();
            length = static_cast<std::uint32_t>(ticket.size());
        }
        return !ticket.empty();
    });
}

} // namespace reprise::capi
