#include <reprise/ecs/profile.hpp>

#include <algorithm>
#include <map>

#include <gmock/gmock.h>

#include <reprise/core/json.hpp>

#include "support/thread_executor.hpp"
#include "threads/menagerie.hpp"

namespace profile_test {
using namespace menagerie;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

struct Lengthen {
    ParallelLoop loop;
    Group<Write<Trail>, AllOf<Level<2>>> rows;
    void run() const {
        loop.each(rows, [](Trail& trail) { ++trail.steps[0]; });
    }
    static std::string reprise_name() { return "Lengthen<\"x\">"; }
};
REPRISE_SYSTEM(Lengthen, loop, rows);

World measured_world(const std::shared_ptr<Profile>& profile, std::size_t threads) {
    Schedule schedule = Schedule::automatic().add<Populate, Mix<0>, Clerk, Lengthen>().report_to(profile);
    if (threads != 0)
        test_support::run_on_threads(schedule, threads);
    return World::create(schedule, {.history = 4}).value();
}

TEST(Profile, CountsTheSameRunsAndJournalBytesOnAnyThreads) {
    std::optional<std::uint64_t> of_containers;
    for (const std::size_t threads : {0, 4}) {
        const auto profile = std::make_shared<Profile>();
        World world = measured_world(profile, threads);
        for (int tick = 0; tick < 3; ++tick)
            world.step();
        const std::vector<Profile::Row> rows = profile->systems();
        ASSERT_EQ(rows.size(), 3U);
        EXPECT_EQ(rows[0].name, "Mix0");
        EXPECT_EQ(rows[0].runs, 3U);
        EXPECT_EQ(rows[0].journal_bytes, 3 * 60 * sizeof(Level<0>));
        EXPECT_EQ(rows[1].journal_bytes, 3 * sizeof(std::uint64_t));
        EXPECT_GT(rows[2].journal_bytes, 3 * 30 * (sizeof(Trail) + sizeof(std::uint64_t)));
        EXPECT_EQ(rows[2].journal_bytes, of_containers.value_or(rows[2].journal_bytes));
        of_containers = rows[2].journal_bytes;
        EXPECT_EQ(profile->steps().journal_bytes, rows[0].journal_bytes + rows[1].journal_bytes + *of_containers);
        EXPECT_GE(profile->steps().time, rows[2].time);
        EXPECT_GE(rows[2].time, rows[2].longest);
        EXPECT_THAT(profile->table(), testing::AllOf(HasSubstr("\nMix0 "), HasSubstr(" 480\n")));
    }
}

std::map<std::string, int> events_in(const Profile& profile) {
    std::map<std::string, int> counts;
    const Json trace = Json::parse(profile.trace(), "trace").value();
    for (const Json& event : trace.find("traceEvents")->items())
        if (event.find("ph")->text() == "X")
            ++counts[event.find("name")->text()];
    return counts;
}

TEST(Profile, TracesStepsSystemsAndLoopJobs) {
    const auto profile = std::make_shared<Profile>();
    EXPECT_TRUE(events_in(*profile).empty());
    measured_world(profile, 2).step();
    EXPECT_THAT(events_in(*profile), ElementsAre(Pair("Clerk", 1), Pair("Lengthen<\"x\">", 1),
                                                 Pair("Lengthen<\"x\"> (loop)", 30), Pair("Mix0", 1), Pair("step", 1)));
    EXPECT_THAT(profile->trace(), HasSubstr("\"tid\":2"));
}

TEST(Profile, WritesEachEventOfATraceOnItsOwnLine) {
    const auto profile = std::make_shared<Profile>();
    measured_world(profile, 0).step();
    const std::string trace = profile->trace();
    EXPECT_THAT(trace, testing::StartsWith("{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n"));
    // The opening, the names of the process and the thread, the step, three systems, and the closing.
    EXPECT_EQ(std::count(trace.begin(), trace.end(), '\n'), 8);
    EXPECT_EQ(Json::parse(trace, "trace").value().find("traceEvents")->items().size(), 6U);
}

TEST(Profile, KeepsTheLatestEventsAndCanBePausedAndCleared) {
    const auto profile = std::make_shared<Profile>(4);
    World world = measured_world(profile, 0);
    for (int tick = 0; tick < 5; ++tick) {
        profile->set_paused(tick == 1 || tick == 4);
        world.step();
    }
    EXPECT_EQ(profile->steps().runs, 3U);
    EXPECT_EQ(events_in(*profile).size(), 4U);
    EXPECT_THAT(profile->trace(), testing::AllOf(HasSubstr("\"tick\":3"), testing::Not(HasSubstr("\"tick\":2"))));
    profile->clear();
    EXPECT_TRUE(profile->systems().empty());
    EXPECT_TRUE(events_in(*profile).empty());
}

TEST(Profile, TakesWorldsOnSeveralThreads) {
    const auto profile = std::make_shared<Profile>(16);
    const auto play = [&] {
        World world = measured_world(profile, 0);
        for (int tick = 0; tick < 20; ++tick)
            world.step();
    };
    std::thread other(play);
    play();
    other.join();
    EXPECT_EQ(profile->steps().runs, 40U);
}

} // namespace profile_test
