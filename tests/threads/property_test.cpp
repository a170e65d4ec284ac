#include <reprise/ecs/profile.hpp>

#include <gtest/gtest.h>

#include "support/thread_executor.hpp"
#include "threads/menagerie.hpp"

namespace threads_property_test {
using namespace menagerie;

using Add = void (*)(Schedule&);

template <class... Systems>
std::vector<Add> adders() {
    return {[](Schedule& schedule) { schedule.add<Systems>(); }...};
}

std::vector<Add> some_systems(RandomGenerator& random) {
    std::vector<Add> all = adders<Mix<0>, Mix<1>, Mix<2>, Count<0>, Count<1>, Count<2>, Ping<0>, Ping<1>, Ping<2>,
                                  Ping<3>, Echo, Heckle, Ripple, Inbox<0>, Inbox<2>, Churn, Census, Clerk, Mourner,
                                  Watch, Fill, Peek<0>, Peek<1>, Prune, Wander>();
    random.shuffle(all);
    all.resize(random.between(all.size() / 2, all.size()));
    return all;
}

/// A random tree. Its groups are numbered, and those in the mask `parallel` become parallel ones.
Schedule tree_of(std::span<const Add> systems, RandomGenerator& random, std::uint64_t parallel, int& groups) {
    const bool is_sequence = random.below(5) == 0;
    const bool is_parallel = (parallel >> groups++ % 64 & 1) != 0;
    Schedule group = is_parallel ? Schedule::parallel() : is_sequence ? Schedule() : Schedule::automatic();
    while (!systems.empty()) {
        const std::size_t taken = random.below(3) == 0 ? random.below(systems.size()) : 1;
        if (taken == 1)
            systems.front()(group);
        else
            group.add(tree_of(systems.first(taken), random, parallel, groups));
        systems = systems.subspan(taken);
    }
    return group;
}

Schedule populated(const Schedule& rules) {
    return Schedule().declare<Level<0>, Level<1>, Level<2>, Trail>().add<Populate>().add(rules);
}

Schedule with_every_parallel_group_that_is_accepted(std::span<const Add> systems, std::uint64_t seed) {
    int groups = 0;
    const auto build = [&](std::uint64_t parallel) {
        RandomGenerator random(seed, 1);
        groups = 0;
        return populated(tree_of(systems, random, parallel, groups));
    };
    std::uint64_t accepted = 0;
    for (int group = 0; group == 0 || group < std::min(groups, 64); ++group)
        if (World::create(build(accepted | std::uint64_t{1} << group)))
            accepted |= std::uint64_t{1} << group;
    return build(accepted);
}

/// All that a host can see, after each move of a random walk through time.
std::vector<std::string> story_of(const Schedule& schedule, std::uint64_t seed) {
    RandomGenerator random(seed, 2);
    World world = World::create(schedule, {.seed = seed, .history = seed % 4 == 0 ? 0 : 4}).value();
    TickInput input = world.blank_input();
    std::vector<std::string> story;
    for (int move = 0; move < 14; ++move) {
        if (random.below(4) == 0) {
            EXPECT_TRUE(world.rewind(random.between(world.oldest_tick(), world.tick())));
        } else {
            input.held<Lever>(0).pull = static_cast<std::uint8_t>(random.next());
            world.step(input);
        }
        story.push_back("digest " + std::to_string(world.digest()) + ", checksum " + std::to_string(world.checksum()));
        for (const CueEvent& cue : world.poll_cues())
            story.push_back("cue " + std::to_string(cue.as<Beep>()->pitch) + " as " +
                            std::to_string(cue.key.occurrence) + ", " + std::to_string(static_cast<int>(cue.state)));
        story.push_back("faults " + std::to_string(world.fault_count()));
        for (const Fault& fault : world.faults())
            if (fault.tick == world.tick() - 1)
                story.push_back(fault.text());
    }
    return story;
}

TEST(RandomSchedules, GiveTheResultOfTheDeclaredOrderOnAnyThreads) {
    std::size_t batches = 0;
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        RandomGenerator random(seed);
        const std::vector<Add> systems = some_systems(random);
        Schedule in_order;
        for (const Add add : systems)
            add(in_order);
        const std::vector<std::string> expected = story_of(populated(in_order), seed);

        Schedule tree = with_every_parallel_group_that_is_accepted(systems, seed);
        for (const std::size_t threads : {1, 2, 8}) {
            const auto executor = test_support::run_on_threads(tree, threads);
            tree.report_to(seed % 3 == 0 ? std::make_shared<Profile>(100) : nullptr);
            ASSERT_EQ(story_of(tree, seed), expected) << "seed " << seed << ", " << threads << " threads\n"
                                                      << World::create(tree)->plan();
            batches += executor->batches();
        }
    }
    EXPECT_GT(batches, 1000U);
}

} // namespace threads_property_test
