#include <map>

#include <reprise/sim.hpp>

#include "ai/rig.hpp"
#include "support/allocations.hpp"

namespace reprise::ai_state_test {

using namespace ai_rig;

/// Trees of every kind of branch, in which each probe has a letter of its own.
class Gardener {
public:
    explicit Gardener(std::uint64_t seed) : random_(seed) {}

    Node grow(int depth) {
        const int number = random_.between(1, 4);
        if (depth == 0)
            return number == 1 ? ai::chance(0.7_fx) : leaf();
        const Node first = grow(depth - 1);
        switch (random_.below(11)) {
        case 0: return ai::sequence({first, grow(depth - 1)});
        case 1: return ai::selector({first, grow(depth - 1)});
        case 2: return ai::reactive_sequence({ai::chance(0.8_fx), first, grow(depth - 1)});
        case 3: return ai::reactive_selector({ai::sequence({ai::chance(0.3_fx), first}), grow(depth - 1)});
        case 4:
        case 5:
            return ai::parallel({first, grow(depth - 1)}, static_cast<ai::Policy>(number % 2),
                                static_cast<ai::Policy>(number / 3));
        case 6: return number < 3 ? ai::repeat(number + 1, first) : ai::retry(number, first);
        case 7: return ai::timeout(number, first);
        case 8: return ai::cooldown(number, first);
        case 9: return ai::sequence({ai::wait(1, number), ai::invert(first)});
        default: return ai::utility({option(first), option(grow(depth - 1))}, {0.1_fx, number});
        }
    }

private:
    Node leaf() {
        const int ticks = random_.between(0, 5);
        return random_.chance(0.7_fx) ? passes(next_letter_++, ticks) : fails(next_letter_++, ticks);
    }
    ai::Option option(const Node& node) {
        return {
            std::to_string(++options_), 1, {leaves().consider([](Self self) { return self.random().unit(); })}, node};
    }

    RandomGenerator random_;
    char next_letter_ = 'a';
    int options_ = 0;
};

void expect_each_start_ends_once(const std::string& events) {
    std::map<char, bool> runs;
    for (std::size_t at = 0; at < events.size(); ++at) {
        const bool starts = events[at] == '+';
        at += starts || events[at] == '-' ? 1 : 0;
        ASSERT_NE(std::exchange(runs[events[at]], starts), starts) << events << " at " << at;
    }
    for (const auto& [name, still] : runs)
        EXPECT_FALSE(still) << name << " in " << events;
}

TEST(State, RandomTreesHaltEachLeafOnceHoweverTheyAreInterrupted) {
    std::ptrdiff_t halts = 0;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Rig rig(Gardener(seed).grow(4));
        RandomGenerator random(seed);
        while (rig.world.tick() < 80)
            rig.step([&](const Hands& hands) {
                switch (random.below(24)) {
                case 0: return hands.possession.detach(rig.controller);
                case 1: return hands.possession.attach(rig.controller, hands.spawn());
                case 2: return hands.entities.freeze(rig.actor, 2);
                case 3:
                case 4: return hands.possession.attach(rig.controller, rig.actor);
                default: return;
                }
            });
        rig.step([&](const Hands& hands) { hands.entities.destroy(rig.controller); });
        expect_each_start_ends_once(journal);
        halts += std::count(journal.begin(), journal.end(), '-');
    }
    EXPECT_GT(halts, 300);
}

TEST(State, RandomTreesSurviveSavesAndRewindsAtEveryTick) {
    for (std::uint64_t seed = 0; seed < 16; ++seed) {
        Rig rig(Gardener(seed).grow(4));
        while (rig.world.tick() < 16) {
            World loaded = must(load(rig.game, save(rig.game, rig.world), {rig.world.content()})).world;
            const std::uint64_t before = rig.world.checksum();
            ASSERT_EQ(loaded.checksum(), before) << "seed " << seed;

            rig.steps(3);
            journal.clear();
            must(rig.world.rewind(loaded.tick()));
            ASSERT_EQ(journal, "");
            ASSERT_EQ(rig.world.checksum(), before);

            rig.step();
            const std::string rewound = std::exchange(journal, "");
            loaded.step();
            ASSERT_EQ(journal, rewound);
            ASSERT_EQ(loaded.checksum(), rig.world.checksum());
        }
    }
}

TEST(State, ASteadyTickAllocatesNothing) {
    Rig rig(ai::parallel({Gardener(1).grow(3), ai::sequence({ai::send(jumper::Jump{}), ai::await<jumper::Landed>()})},
                         ai::Policy::all, ai::Policy::all));
    journal.reserve(100'000);
    rig.steps(300);
    const auto before = test_support::allocation_count();
    rig.steps(100);
    EXPECT_EQ(test_support::allocation_count(), before);
}

Result<Loaded> reopen(const Rig& rig, const Node& other) {
    return load(rig.game, save(rig.game, rig.world), {.content = content_with(other), .accept_other_content = true});
}

TEST(State, SavesKnowNodesAndOptionsByName) {
    const ai::Option work{"work", 1, {}, ai::sequence({passes('a'), ai::timeout(9, passes('b', 2))})};
    const ai::Option rest{"rest", 1, {}, passes('c')};
    const Rig rig(ai::utility({work, rest}));
    EXPECT_THAT(
        rig.agent().running(rig.world.content()),
        testing::ElementsAre("root", "work", "work/sequence", "work/sequence/timeout", "work/sequence/timeout/Probe"));
    EXPECT_TRUE(rig.agent().running("work", rig.world.content()));
    EXPECT_FALSE(rig.agent().running("rest", rig.world.content()));

    const ai::Option longer{"work", 1, {}, ai::sequence({ai::wait(5), ai::timeout(9, passes('x', 7)), passes('d', 9)})};
    World world = must(reopen(rig, ai::utility({rest, longer}))).world;
    EXPECT_EQ(world.digest(), rig.world.digest());
    journal.clear();
    world.step();
    world.step();
    EXPECT_EQ(journal, "b+d");
}

TEST(State, ASaveThatNoLongerFitsIsRefused) {
    const Rig rig(ai::sequence({passes('a', 9).id("job")}));
    EXPECT_THAT(error_of(reopen(rig, ai::sequence({passes('a')}))), HasSubstr(R"(the tree has no node "job")"));
    EXPECT_THAT(error_of(reopen(rig, ai::sequence({ai::wait(1).id("job")}))), HasSubstr("no longer of the same kind"));
    EXPECT_THAT(error_of(reopen(rig, ai::sequence({ai::invert(passes('a').id("job"))}))), HasSubstr("does not fit"));

    auto stored = rig.agent().to_stored(rig.world.content());
    stored.nodes.back().value = 5;
    EXPECT_THAT(error_of(ai::Agent::from_stored(stored, rig.world.content())), HasSubstr("makes no sense"));
}

} // namespace reprise::ai_state_test
