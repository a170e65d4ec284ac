#include "netplay/rig.hpp"

#include <reprise/core/codec.hpp>

namespace rig {
namespace {

std::uint64_t hash_of(const TickInput& input, int player) {
    const auto& held = input.held<Controls>(player);
    std::uint64_t hash = std::uint64_t{held.stride} << 3U | static_cast<unsigned>(held.stance) << 1U | held.fire;
    for (const TickInput::Event& event : input.events())
        if (event.player == player)
            hash = hash * 31 + digest(*reinterpret_cast<const Signal*>(event.payload.data()));
    return hash;
}

} // namespace

Options defaults(int players) {
    return {.game = game(), .content = content(), .players = players};
}

Options with_local(int local_players, Options options) {
    options.local_players = local_players;
    return options;
}

std::vector<Event> Machine::heard(Event::Kind kind) const {
    std::vector<Event> found = events;
    std::erase_if(found, [&](const Event& event) { return event.kind != kind; });
    return found;
}

std::string Machine::texts(Event::Kind kind) const {
    std::string lines;
    for (const Event& event : heard(kind))
        lines += event.text + "\n";
    return lines;
}

const Keeper& Machine::keeper(int player) {
    const Keeper* found = nullptr;
    world().each<Keeper>([&](Entity, const Keeper& each) { found = each.player == player ? &each : found; });
    return *found;
}

Rig::Rig(Options host_options, Conditions conditions, std::uint64_t seed)
    : network(conditions, seed), host(machines.emplace_back()), random_(seed, 1) {
    host_options.confirmed = [this](Tick tick, const TickInput& input) { confirm(tick, input); };
    host.delay = host_options.delay;
    host.session = Session::host(std::move(host_options)).value();
    static_cast<void>(network.at(host.address));
}

Machine& Rig::join(Options options) {
    Machine& guest = machines.emplace_back(Machine{machines.size(), options.delay});
    guest.session = Session::join(std::move(options), host.address).value();
    return guest;
}

Machine& Rig::admit(Options options) {
    Machine& guest = join(std::move(options));
    run_until([&] { return guest->phase() != Phase::connecting; });
    return guest;
}

void Rig::start(const MatchOptions& match) {
    REPRISE_EXPECTS(host->start(match), "the match must start");
    offline = World::create(game().schedule, {host->players(), match.seed, match.setup, content()}).value();
    offline_cues.clear();
    pressed_.clear();
}

void Rig::cut(const Machine& guest, bool is_cut) {
    network.set_cut(guest.address, host.address, is_cut);
    network.set_cut(host.address, guest.address, is_cut);
}

// Confirmed input must be what its player pressed for that tick, or nothing on a tick that they were not asked about.
void Rig::confirm(Tick tick, const TickInput& input) {
    if (tick != offline->tick())
        problems += "tick " + std::to_string(tick) + " was confirmed out of turn\n";
    for (int player = 0; player < offline->players(); ++player) {
        const auto [first, last] = pressed_.equal_range({tick, player});
        const std::uint64_t hash = hash_of(input, player);
        const bool is_right = first == last || !input.connected(player)
                                  ? hash == 0
                                  : std::any_of(first, last, [&](const auto& each) { return each.second == hash; });
        if (!is_right)
            problems += "tick " + std::to_string(tick) + " has input that its player never gave\n";
    }
    pressed_.erase(pressed_.begin(), pressed_.lower_bound({tick + 1, 0}));
    offline->step(input);
    for (const CueEvent& cue : offline->poll_cues())
        offline_cues.insert(cue.key);
}

void Rig::read_input(Machine& machine, TickInput& input) {
    const Tick tick = machine.tick() + machine.delay;
    for (int player = 0; player < machine->players(); ++player) {
        if (!machine->is_local(player))
            continue;
        if (machine.script)
            machine.script(tick, player, input);
        else
            fidget(random_, player, input);
        pressed_.emplace(std::pair{tick, player}, hash_of(input, player));
    }
}

void Rig::follow_output(Machine& machine) {
    for (const CueEvent& cue : machine.world().poll_cues()) {
        const auto known = machine.cues.find(cue.key);
        const bool is_open = known != machine.cues.end() && known->second == CueState::predicted;
        if (cue.state == CueState::predicted ? known != machine.cues.end() : !is_open)
            problems += "a cue of tick " + std::to_string(cue.key.tick) + " was reported twice\n";
        machine.cues[cue.key] = cue.state;
        if (cue.state == CueState::cancelled)
            machine.cancelled_cues += static_cast<int>(machine.cues.erase(cue.key));
    }
    for (const ViewEvent& view : machine.world().poll_views()) {
        if (view.change == ViewEvent::Change::appeared)
            machine.appearances += machine.views.insert(view.key).second ? 1 : 0;
        else if (view.change == ViewEvent::Change::vanished)
            machine.views.erase(view.key);
    }
}

void Rig::update(Machine& machine) {
    const auto read = [&](TickInput& input) { read_input(machine, input); };
    for (const Event& event : machine->update(network.at(machine.address), network.now(), read)) {
        machine.events.push_back(event);
        if (event.kind == Event::Kind::started)
            machine.cues.clear();
    }
    if (machine->world() != nullptr)
        follow_output(machine);
}

void Rig::run(int frames) {
    for (; frames > 0; --frames) {
        network.advance(frame);
        for (Machine& machine : machines)
            if (machine.session && !machine.frozen)
                update(machine);
    }
}

bool Rig::run_until(const std::function<bool()>& done, int frames) {
    for (; frames > 0 && !done(); --frames)
        run(1);
    return done();
}

std::string Rig::finish(int frames) {
    const auto takes_part = [](Machine& machine) {
        return machine.session && !machine.frozen && machine->phase() != Phase::closed;
    };
    const auto is_busy = [&](Machine& machine) { return takes_part(machine) && !machine->ending(); };
    if (!run_until([&] { return std::none_of(machines.begin(), machines.end(), is_busy); }, frames))
        return problems + "the match never ended; the host is at tick " + std::to_string(host.tick());
    for (Machine& machine : machines) {
        if (!takes_part(machine))
            continue;
        const std::string name = "machine " + std::to_string(machine.address);
        if (machine.world().digest() != offline->digest())
            problems += name + ": " + first_difference(*offline, machine.world())->text() + "\n";
        for (const auto& [key, state] : machine.cues)
            if (state != CueState::confirmed || !offline_cues.contains(key))
                problems += name + " was left with a cue that never happened\n";
    }
    if (host.cues.size() != offline_cues.size())
        problems += "the host missed a cue\n";
    return problems;
}

} // namespace rig
