#pragma once

#include <reprise/ecs.hpp>
#include <reprise/input/reader.hpp>
#include <reprise/script.hpp>

// A small game for graphs to name, shared by the tests and the fuzzers.
namespace reprise::script_game {

// clang-format off
enum class Height : std::uint8_t { mid, low };                       REPRISE_ENUM(Height, mid, low);
struct Body { Vec2 position; Vec2 velocity; };                       REPRISE_FIELDS(Body, position, velocity);
struct Health { int current = 100; };                                REPRISE_FIELDS(Health, current);
struct Hitbox { std::int16_t damage = 0; Height height{}; };         REPRISE_FIELDS(Hitbox, damage, height);
struct CanCancel {};                                                 REPRISE_FIELDS(CanCancel);
struct Intent { input::Pad pad; };                                   REPRISE_FIELDS(Intent, pad);
struct Touched { Entity attacker; Entity victim; };                  REPRISE_FIELDS(Touched, attacker, victim);
struct Hum { int pitch = 0; };                                       REPRISE_FIELDS(Hum, pitch);
struct Ledger { int begins = 0; int ends = 0; };                     REPRISE_FIELDS(Ledger, begins, ends);
struct Heal { int amount = 10; int result = 0; };                    REPRISE_FIELDS(Heal, amount, result);
// clang-format on

/// Counts its begins and ends, pulses every other tick, and finishes after `beats` of them.
struct Probe {
    using Access = WriteResource<Ledger>;
    std::int8_t beats = 0;
    int done = 0;

    void begin(script::Node& node, const Access& ledger) const {
        ++ledger->begins;
        node.sleep(2);
    }
    void update(script::Node& node) {
        node.pulse("OnBeat");
        node.sleep(2);
        if (++done == beats)
            node.finish();
    }
    void end(script::Node&, const Access& ledger) const { ++ledger->ends; }
};
REPRISE_FIELDS(Probe, beats, done);

inline script::Library make_library() {
    script::Library library;
    library.components<Body, Health, Hitbox, CanCancel, Intent, input::Reader>().messages<Touched>().cues<Hum>();
    library.state<Probe>({"Beats.", {{"beats", "How many."}}, {"OnBeat"}});
    library.action("Heal", {"Gives health.", {{"amount"}}},
                   [](script::Node& node, Heal& heal, const Write<Health>& health) {
                       heal.result = health[node.entity()].current = std::min(heal.amount, 50) + 100;
                   });
    library.function("half", "Half a number.", [](Fixed number) { return number / 2; });
    library.function(
        "count", "Counts its calls.", [](const Local<int>& calls) { return ++*calls; }, script::Purity::impure);
    return library;
}

} // namespace reprise::script_game
