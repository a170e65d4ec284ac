#pragma once

#include <gtest/gtest.h>

#include <reprise/core/files.hpp>

#include "debug/internal/session.hpp"
#include "harness/served_game.hpp"
#include "support/archery.hpp"
#include "support/temporary_folder.hpp"

namespace debugger_rig {

using namespace reprise;
using namespace reprise::debug;
using namespace reprise::debug::detail;

inline bool always() {
    return true;
}

inline bool never() {
    return false;
}

inline std::string text_of(const Change& change) {
    return to_string(change.owner) + " " + change.path + ": " + change.left.value_or("absent") + " -> " +
           change.right.value_or("absent");
}

inline std::vector<std::string> texts_of(std::span<const Change> changes) {
    std::vector<std::string> texts;
    for (const Change& change : changes)
        texts.push_back(text_of(change));
    return texts;
}

/// The ticks of all hits, found one after another, in the smallest pieces.
inline std::vector<Tick> hits_of(Session& session, const Breakpoint& breakpoint, Tick from, Tick to) {
    std::vector<Tick> ticks;
    while (from != to) {
        const Search searched = must(session.run().find({&breakpoint, 1}, from, to, never));
        from = searched.hit ? searched.hit->tick : searched.reached;
        if (searched.hit)
            ticks.push_back(from);
    }
    return ticks;
}

/// Also expects that going backwards finds the same.
inline std::vector<Tick> all_hits(Session& session, const Breakpoint& breakpoint) {
    const Playback& run = session.playback();
    std::vector<Tick> forwards = hits_of(session, breakpoint, run.first(), run.reached());
    std::vector<Tick> backwards = hits_of(session, breakpoint, run.reached(), run.first());
    std::reverse(backwards.begin(), backwards.end());
    if (!forwards.empty() && forwards.back() == run.reached())
        backwards.push_back(run.reached()); // A search leaves out where it starts.
    EXPECT_EQ(forwards, backwards);
    return forwards;
}

inline std::vector<Tick> all_hits(Session& session, std::string_view condition) {
    return all_hits(session, Breakpoint{std::string(condition)});
}

inline Result<Session> played_session(const harness::Program& program, const ContentLoader& load,
                                      const harness::detail::Arguments& arguments) {
    return harness::detail::served_game(program, arguments).new_match(load, {}, {});
}

/// A recorded match of archery on random input, with what a straight run showed on each tick.
struct Archery {
    explicit Archery(Tick ticks, Tick unrecorded = 0) {
        World world = World::create(program.game.schedule, {.players = 2, .seed = 5, .content = content()}).value();
        while (world.tick() < unrecorded)
            world.step();
        Recorder recorder = Recorder::start(program.game, world, folder / "match.replay").value();
        RandomGenerator random(3);
        for (worlds.push_back(world.clone()); world.tick() < unrecorded + ticks;) {
            TickInput input = world.blank_input();
            const int player = static_cast<int>(random.below(2));
            input.held<archery::Controls>(player) = {random.below(8) == 0 ? input::keys::lp : input::keys::right,
                                                     {1, 2}};
            input.set_connected(player, random.below(9) != 0);
            if (random.below(20) == 0) {
                EXPECT_TRUE(input.add_event(player, archery::Wager{2}));
            }
            world.step(input);
            EXPECT_TRUE(recorder.record(input, world));
            digests.push_back(world.digest());
            if (worlds.size() <= 300)
                worlds.push_back(world.clone());
        }
        EXPECT_TRUE(recorder.finish(world));
    }

    [[nodiscard]] Content content() const {
        Content made;
        made.add("quirk", quirk, std::to_string(quirk.from)).value();
        return made;
    }
    [[nodiscard]] ContentLoader loader() const {
        return [this] {
            return is_broken ? fail("a comma is missing", {"quirk.json", 3}) : Result<Content>(content());
        };
    }
    [[nodiscard]] std::string replay() const { return read_file(folder / "match.replay").value(); }
    [[nodiscard]] Session session() const {
        return open_files(program.game, {}, loader(), std::array{NamedBytes{"match.replay", replay()}}).value();
    }

    harness::Program program{.game = archery::game(), .players = 2};
    test_support::TemporaryFolder folder;
    archery::Quirk quirk;
    bool is_broken = false;
    std::vector<std::uint64_t> digests; ///< After each recorded tick.
    std::vector<World> worlds;          ///< The first few, before each recorded tick.
};

} // namespace debugger_rig
