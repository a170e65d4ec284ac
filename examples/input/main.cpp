// A fireball entered during hitstop waits until the game can take it, and its punch does not also give a jab.
#include <cstdio>

#include <reprise/input.hpp>

using namespace reprise::input;

int main() {
    const auto commands = CommandList::parse(R"({
        "defaults": {"buffer": 3},
        "commands": [
            {"name": "jab", "command": "LP"},
            {"name": "fireball", "command": "D, DF, F, P", "priority": 1, "clears": true}
        ]
    })");
    if (!commands) {
        std::fprintf(stderr, "%s\n", commands.error().text().c_str());
        return 1;
    }

    Reader reader;
    int tick = 0;
    for (const Pad pad : {keys::down, keys::down_right, keys::right | keys::lp, keys::none, keys::none, keys::none,
                          keys::none, keys::none, keys::lp}) {
        const bool hitstop = tick < 6;
        reader.update(*commands, pad, Facing::right, hitstop);
        reader.for_each_fired([&](CommandId id) { std::printf("%d: %s fires\n", tick, commands->name(id).c_str()); });
        if (const auto move = hitstop ? std::nullopt : reader.take(*commands))
            std::printf("%d: the game takes %s\n", tick, commands->name(*move).c_str());
        ++tick;
    }
}
