#pragma once

#include <reprise/ai.hpp>

#include "actor/jumper.hpp"

// A jumper that is driven by a tree, and leaves that say what happens to them.
namespace reprise::ai_rig {

using ai::Node;
using ai::Status;
using jumper::Hands;
using test_support::error_of;
using testing::HasSubstr;

enum class Mood : std::uint8_t { calm, angry };
REPRISE_ENUM(Mood, calm, angry);

struct Notes {
    int level = 0;
    Mood mood = Mood::calm;
    Vec2 spot;
    Vector<int> history;
    std::array<int, 3> seen{};
};
REPRISE_FIELDS(Notes, level, mood, spot, history, seen);

struct Eyes {
    using Blackboard = Notes;
    Read<jumper::Body> bodies;
    CurrentTick tick;
};
REPRISE_BUNDLE(Eyes, bodies, tick);
using Self = ai::Self<Eyes>;

/// `+a` for a start, `a` for an end and `-a` for a halt.
inline std::string journal;

/// Gives running so many times, and then ends. Its fields are spaced so as to have padding.
struct Probe {
    std::uint8_t name = 'a';
    int ticks = 0;
    bool succeeds = true;

    void start(Self) const { (journal += '+') += static_cast<char>(name); }
    Status update(Self) {
        if (ticks-- > 0)
            return Status::running;
        journal += static_cast<char>(name);
        return succeeds ? Status::success : Status::failure;
    }
    void halt(Self) const { (journal += '-') += static_cast<char>(name); }
};
REPRISE_FIELDS(Probe, name, ticks, succeeds);

/// Holds on the world's ticks from `first` to `last`.
struct During {
    Tick first = 0;
    Tick last = 0;
    bool operator()(Self self) const { return *self->tick >= first && *self->tick <= last; }
};
REPRISE_FIELDS(During, first, last);

struct Now {
    Fixed operator()(Self self) const { return *self->tick; }
};
REPRISE_FIELDS(Now);

inline const ai::Builder<Self>& leaves() {
    static const auto builder = ai::Builder<Self>().action_types<Probe>().condition_types<During>().input_types<Now>();
    return builder;
}
inline Node passes(char name, int ticks = 0) {
    return leaves().action(Probe{static_cast<std::uint8_t>(name), ticks, true});
}
inline Node fails(char name, int ticks = 0) {
    return leaves().action(Probe{static_cast<std::uint8_t>(name), ticks, false});
}
inline Node during(Tick first, Tick last) {
    return leaves().condition(During{first, last});
}

/// Runs `node` once, and writes `S` or `F` for how it ended.
inline Node once(const Node& node) {
    const auto note = [](char letter) { return leaves().action([letter](Self) { journal += letter; }); };
    return ai::sequence({ai::selector({ai::sequence({node, note('S')}), note('F')}), ai::wait(ai::forever)});
}

inline constexpr Ref<ai::Tree> tree("tree");

/// `source` is a node or a file's text.
template <class Source>
Content content_with(const Source& source) {
    Content content = jumper::make_content();
    must(leaves().add_to(content, "tree", source));
    return content;
}

struct Rig : jumper::Stage<ai::Controllers<Eyes>> {
    explicit Rig(const Content& content) : TestMatch(content) {
        journal.clear();
        step([&](const Hands& hands) {
            actor = hands.spawn();
            controller = hands.entities.create(ai::Agent(tree), Notes{});
            hands.possession.attach(controller, actor);
        });
    }
    explicit Rig(const Node& root) : Rig(content_with(root)) {}

    /// Goes on to so many ticks in all, and gives the journal, with `|` between ticks.
    std::string play(Tick ticks) {
        while (world.tick() < ticks) {
            journal += '|';
            step();
        }
        return journal;
    }

    [[nodiscard]] const ai::Agent& agent() const { return *world.find<ai::Agent>(controller); }
    [[nodiscard]] const jumper::Body& body() const { return *world.find<jumper::Body>(actor); }

    Entity actor;
    Entity controller;
};

} // namespace reprise::ai_rig
