#include "netplay/rig.hpp"

namespace rig {
namespace {

class Soak {
public:
    Soak(std::uint64_t seed, SoakTotals& totals)
        : random_(seed, 2), totals_(&totals), players_(2 + static_cast<int>(seed % 7)),
          key_(random_.below(4) == 0 ? "soak" : ""),
          rig_(draw_options(random_.between(0, std::min(players_ - 1, 2))), draw_conditions(), seed) {}

    std::string play(Tick ticks) {
        if (!fill_lobby())
            return "the lobby never filled";
        rig_.start({random_.next(), Coast{random_.between(1U, 9U)}, ticks});
        // Mishaps end early enough for a machine that returns to catch up.
        constexpr int most_frames = 60 * 3600;
        for (int count = 0; count < 6 && rig_.host.tick() < ticks / 2; ++count) {
            rig_.run_until(
                [&, until = rig_.host.tick() + random_.between(1, ticks / 6)] { return rig_.host.tick() >= until; },
                most_frames);
            if (rig_.host.tick() < ticks - 600)
                mishap();
        }
        std::string problems = rig_.finish(most_frames);
        for (Machine& machine : rig_.machines) {
            if (!machine.session)
                continue;
            const Statistics& statistics = machine->statistics();
            if (machine->ending() != Ending::finished || machine.tick() != ticks || statistics.comparisons == 0)
                problems += "machine " + std::to_string(machine.address) +
                            " did not finish: " + machine.texts(Event::Kind::closed) +
                            machine.texts(Event::Kind::desync) + "\n";
            ++totals_->peers;
            totals_->rollbacks += statistics.rollbacks;
            totals_->comparisons += statistics.comparisons;
        }
        return problems;
    }

private:
    Conditions draw_conditions() {
        const auto share = [&](int most) { return random_.between(0, most) / 100.0; };
        const int latency = random_.between(0, 150);
        return {latency * 1ms, random_.between(0, std::min(latency, 40)) * 1ms, share(25), share(5), share(5)};
    }

    Options draw_options(int local_players) {
        Options options = with_local(local_players, defaults(players_));
        options.key = key_;
        options.delay = random_.between(0, 5);
        options.window = std::array{0, 2, 8, 8, 8, 12, 20, 60}[random_.below(8)];
        options.history = std::array{0, 30, 300, 600}[random_.below(4)];
        options.recover = random_.below(2) == 0;
        if (random_.below(4) == 0)
            options.predict = [](int player, Tick age, TickInput& input) {
                input.held<Controls>(player).fire = age == 3;
            };
        return options;
    }

    Machine& add_spectator() {
        ++totals_->spectators;
        return rig_.join(draw_options(0));
    }

    bool fill_lobby() {
        int free = players_;
        for (int player = 0; player < players_; ++player)
            free -= rig_.host->is_local(player) ? 1 : 0;
        vacant_ = free > 1 && random_.below(4) == 0;
        for (free -= vacant_ ? 1 : 0; free > 0;) {
            const int local_players = free > 1 && random_.below(5) == 0 ? 2 : 1;
            rig_.join(draw_options(local_players));
            free -= local_players;
        }
        if (random_.below(2) == 0)
            add_spectator();
        return rig_.run_until([&] {
            return std::all_of(rig_.machines.begin(), rig_.machines.end(),
                               [](Machine& machine) { return machine->phase() == Phase::lobby; });
        });
    }

    void restart(Machine& guest) {
        int local_players = 0;
        for (int player = 0; player < players_; ++player)
            local_players += guest->is_local(player) ? 1 : 0;
        Options options = draw_options(local_players);
        options.ticket = guest->ticket();
        guest.session.reset();
        rig_.run(random_.between(0, 420));
        if (local_players == 0)
            return;
        ++totals_->rejoins;
        rig_.admit(std::move(options));
    }

    void mishap() {
        Machine& guest = rig_.machines[random_.between(std::size_t{1}, rig_.machines.size() - 1)];
        if (!guest.session || guest->phase() != Phase::playing)
            return;
        switch (random_.below(5)) {
        case 0: return restart(guest);
        case 1: add_spectator(); return;
        case 2:
            if (std::exchange(vacant_, false))
                rig_.join(draw_options(1));
            return rig_.network.set_conditions(draw_conditions());
        case 3: rig_.cut(guest, true); break;
        default: rig_.network.set_cut(guest.address, rig_.host.address, true);
        }
        ++totals_->partitions;
        rig_.run(random_.between(10, 200));
        rig_.cut(guest, false);
        rig_.run(60);
    }

    RandomGenerator random_;
    SoakTotals* totals_;
    int players_;
    std::string key_;
    Rig rig_;
    bool vacant_ = false;
};

} // namespace

std::string soak(std::uint64_t seed, Tick ticks, SoakTotals& totals) {
    return Soak(seed, totals).play(ticks);
}

} // namespace rig
