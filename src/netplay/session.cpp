#include "core/internal/format.hpp"
#include "ecs/internal/control.hpp"
#include "netplay/identity.hpp"
#include "netplay/node.hpp"

namespace reprise::netplay {
namespace {

Result<> check_options(const Options& options, int slots) {
    struct Bound {
        std::string_view what;
        std::int64_t value, least, most;
    };
    const auto in_ms = [](Time span) { return std::chrono::ceil<std::chrono::milliseconds>(span).count(); };
    constexpr std::int64_t day = 86'400'000;
    for (const Bound& bound : std::initializer_list<Bound>{
             {"the number of players", options.players, 1, max_players},
             {"the number of local players", options.local_players, 0, slots},
             {"the input delay", options.delay, 0, 30},
             {"the prediction window", options.window, 0, 60},
             {"the history", options.history, 0, detail::Timeline::most_history},
             {"the number of spectators", options.max_spectators, 0, 64},
             {"the tick rate", options.tick_rate, 1, detail::Pacer::fastest},
             {"the timeout in milliseconds", in_ms(options.timeout), 1, day},
             {"the patience in milliseconds", in_ms(options.patience), 1, day},
             {"the largest state in MiB", static_cast<std::int64_t>(options.max_state_bytes >> 20U), 0, 1024}})
        if (bound.value < bound.least || bound.value > bound.most)
            return fail(
                detail::format("{} is from {} to {}, not {}", bound.what, bound.least, bound.most, bound.value));
    return {};
}

Result<std::unique_ptr<detail::Node>> make_node(Options options, std::optional<Address> host) {
    REPRISE_TRY(check_options(options, host ? max_players : options.players));
    const Result<detail::message::Join> identity = detail::identify(options);
    REPRISE_TRY(identity);
    const Result<detail::Key> secret = detail::derive_secret(options.key);
    REPRISE_TRY(secret);
    return host ? detail::make_guest(std::move(options), *secret, *identity, *host)
                : detail::make_host(std::move(options), *secret, *identity);
}

} // namespace

Result<Session> Session::host(Options options) {
    return make_node(std::move(options), {}).map([](auto node) { return Session(std::move(node)); });
}

Result<Session> Session::join(Options options, Address address) {
    return make_node(std::move(options), address).map([](auto node) { return Session(std::move(node)); });
}

Session::Session(std::unique_ptr<detail::Node> node) : node_(std::move(node)) {}
Session::Session(Session&& other) noexcept = default;
Session& Session::operator=(Session&& other) noexcept = default;
Session::~Session() = default;

std::span<const Event> Session::update(Transport& transport, Time now, const ReadInput& read_input) {
    // A flood must not keep the frame from ending.
    constexpr int most_packets = 4096;
    for (int count = 0; count < most_packets; ++count) {
        const std::optional<Packet> packet = transport.receive();
        if (!packet)
            break;
        receive(*packet, now);
    }
    const std::span<const Event> events = update(now, read_input);
    for (const Packet& packet : outgoing())
        transport.send(packet);
    return events;
}

void Session::receive(const Packet& packet, Time now) {
    node_->receive(packet, now);
}

std::span<const Event> Session::update(Time now, const ReadInput& read_input) {
    return node_->update(now, read_input);
}

std::span<const Packet> Session::outgoing() const {
    return node_->outgoing();
}

Result<> Session::start(const MatchOptions& match) {
    return node_->start(match);
}

Result<> Session::stop() {
    return node_->stop();
}

Result<> Session::send(std::string_view bytes, std::optional<int> player) {
    if (!node_->is_open())
        return fail("the session is not connected");
    if (bytes.size() > max_message_bytes)
        return fail(detail::format("a message has at most {} bytes, not {}", max_message_bytes, bytes.size()));
    if (player && !is_local(*player))
        return fail("a message can only be sent for a local player");
    return node_->chat(bytes, player.value_or(detail::first_of(node_->local)));
}

Result<> Session::record(std::string_view path) {
    return phase() == Phase::playing ? node_->timeline->record(path) : fail("no match is running");
}

void Session::leave() {
    node_->leave();
}

Phase Session::phase() const {
    return node_->phase;
}

int Session::players() const {
    return node_->players;
}

bool Session::is_local(int player) const {
    return detail::has(node_->local, player);
}

bool Session::is_present(int player) const {
    return detail::has(node_->present, player);
}

const std::string& Session::ticket() const {
    return node_->ticket;
}

World* Session::world() {
    return node_->timeline ? &node_->timeline->world : nullptr;
}

std::optional<Tick> Session::match_ticks() const {
    const bool is_limited = node_->timeline && node_->timeline->last_tick() != detail::max_tick;
    return is_limited ? std::optional(node_->timeline->last_tick()) : std::nullopt;
}

Tick Session::confirmed_tick() const {
    return node_->timeline ? node_->timeline->confirmed() : 0;
}

double Session::tick_fraction() const {
    return node_->pacer.fraction();
}

std::optional<Ending> Session::ending() const {
    return node_->ending;
}

const std::optional<Desync>& Session::desync() const {
    return node_->desync;
}

const FaultLog& Session::faults() const {
    return node_->faults;
}

const Statistics& Session::statistics() const {
    return node_->statistics;
}

} // namespace reprise::netplay
