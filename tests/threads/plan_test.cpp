#include <gmock/gmock.h>

#include "threads/menagerie.hpp"

namespace plan_test {
using namespace menagerie;
using testing::HasSubstr;

template <class First, class Second, class... Others>
std::string conflict_of(std::string_view first, std::string_view second) {
    return World::create(Schedule().add<First, Second, Others...>()).value().conflict(first, second).value();
}

/// Takes the world itself, as the system of graphs does.
struct Everything : detail::Injectable {
    void bind(detail::Binder& binder) { world = &binder.world(); }
    detail::WorldCore* world = nullptr;
};
struct Meddle {
    Everything all;
    void run() {}
};
REPRISE_SYSTEM(Meddle, all);

TEST(Conflicts, NameTheFieldsAndWhatTheyShare) {
    EXPECT_EQ((conflict_of<Mix<0>, Count<0>>("Mix0", "Count0")),
              "Mix0.rows writes Level0, and Count0.rows reads Level0");
    EXPECT_EQ((conflict_of<Fill, Count<0>>("Fill", "Count0")),
              "Fill.tally reads Tally0, and Count0.tally writes Tally0");
    EXPECT_EQ((conflict_of<Fill, Peek<0>>("Fill", "Peek0")),
              "Fill.board writes a Scratch, and Peek0.board reads a Scratch");
    EXPECT_EQ((conflict_of<Churn, Watch>("Churn", "Watch")),
              "Churn.entities changes entities, and Watch.entities looks at entities");
    EXPECT_EQ((conflict_of<Peek<0>, Meddle>("Peek0", "Meddle")), "Meddle.all can touch the whole world");
}

TEST(Conflicts, AreFollowedThroughMessages) {
    EXPECT_EQ((conflict_of<Ping<0>, Ping<2>, Inbox<0>>("Ping0", "Ping2")),
              "Ping0.notes adds to the queue Inbox0.notes, and Ping2.notes adds to the queue Inbox0.notes");
    EXPECT_EQ((conflict_of<Ping<0>, Count<2>, Echo, Ripple>("Ping0", "Count2")),
              "Ping0.notes emits Note0, on which Echo.notes emits Note2, on which Ripple.rows writes Level2, and "
              "Count2.rows reads Level2");
    EXPECT_EQ(
        (conflict_of<Churn, Clerk, Census>("Churn", "Clerk")),
        "Churn.entities emits reprise.Created, on which Census.tally writes Tally3, and Clerk.births reads Tally3");
    EXPECT_THAT((conflict_of<Churn, Mourner>("Churn", "Mourner")), HasSubstr("adds to the queue Mourner.deaths"));
}

TEST(Conflicts, LeaveReadersCuesFaultsAndOwnStateAlone) {
    EXPECT_EQ((conflict_of<Count<0>, Count<1>>("Count0", "Count1")), "");
    EXPECT_EQ((conflict_of<Peek<0>, Peek<1>>("Peek0", "Peek1")), "");
    EXPECT_EQ((conflict_of<Ping<1>, Ping<3>, Heckle>("Ping1", "Ping3")), "");
    EXPECT_EQ((conflict_of<Churn, Clerk>("Churn", "Clerk")), "");
}

TEST(Conflicts, OfAnUnknownSystemAreAnError) {
    EXPECT_THAT(World::create(Schedule().add<Clerk>())->conflict("Clerk", "Clark").error().text(),
                HasSubstr("no system named Clark"));
}

TEST(ParallelGroup, WithAConflictIsRefusedEvenWithoutAnExecutor) {
    const Schedule group = Schedule::parallel().add<Count<0>>().add(Schedule().add<Clerk, Mix<0>>());
    EXPECT_THAT(World::create(Schedule().add<Watch>().add(group)).error().text(),
                HasSubstr("Count0 and Mix0 cannot run in parallel: Count0.rows reads Level0, and Mix0.rows writes "
                          "Level0"));
}

TEST(ParallelGroup, MayHoldASequenceOfSystemsThatConflict) {
    const Schedule group = Schedule::parallel().add(Schedule().add<Mix<0>, Count<0>>()).add<Clerk, Census>();
    EXPECT_EQ(World::create(group)->plan(), "stage 1, job 1\n"
                                            "  Mix0\n"
                                            "  Count0\n"
                                            "    after Mix0: they are in a sequence\n"
                                            "stage 1, job 2\n"
                                            "  Clerk\n");
}

TEST(AutomaticGroup, RunsEachSystemAsEarlyAsItsConflictsAllow) {
    EXPECT_EQ(World::create(Schedule::automatic().add<Fill, Peek<0>, Peek<1>, Clerk, Wander>())->plan(),
              "stage 1, job 1\n"
              "  Wander, with all threads for its loop\n"
              "stage 2, job 1\n"
              "  Fill\n"
              "stage 2, job 2\n"
              "  Clerk\n"
              "stage 3, job 1\n"
              "  Peek0\n"
              "    after Fill: Fill.board writes a Scratch, and Peek0.board reads a Scratch\n"
              "stage 3, job 2\n"
              "  Peek1\n"
              "    after Fill: Fill.board writes a Scratch, and Peek1.board reads a Scratch\n");
}

TEST(AutomaticGroup, KeepsAChainInOneJobAndGivesOnlyTheNearestAndPlainestReasons) {
    EXPECT_EQ(World::create(Schedule::automatic().add<Mix<0>, Churn, Clerk, Census, Count<0>>())->plan(),
              "stage 1, job 1\n"
              "  Mix0\n"
              "  Churn\n"
              "    after Mix0: Mix0.rows looks at entities, and Churn.entities changes entities\n"
              "stage 2, job 1\n"
              "  Clerk\n"
              "    after Churn: Churn.entities emits reprise.Created, on which Census.tally writes Tally3, and "
              "Clerk.births reads Tally3\n"
              "stage 2, job 2\n"
              "  Count0\n"
              "    after Churn: Churn.entities changes entities, and Count0.rows looks at entities\n");
    EXPECT_EQ((conflict_of<Wander, Churn, Echo, Census>("Wander", "Churn")),
              "Wander.entities changes entities, and Churn.entities changes entities");
}

TEST(Subgroup, BringsTheComponentsThatItDeclares) {
    const World world =
        World::create(Schedule().add(Schedule().declare<Level<0>, Level<1>, Level<2>, Trail>()).add<Populate>())
            .value();
    EXPECT_TRUE(world.faults().empty());
}

} // namespace plan_test
