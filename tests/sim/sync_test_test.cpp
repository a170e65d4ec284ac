#include <chrono>

#include <gmock/gmock.h>

#include <reprise/sim.hpp>

#include "support/patterns.hpp"

// Games that are wrong on purpose.
namespace sync_test_test {
using namespace reprise;

struct Stats {
    std::int64_t age = 0;
    std::int64_t luck = 0;
};
REPRISE_FIELDS(Stats, age, luck);

struct Birthday {};
REPRISE_FIELDS(Birthday);

struct Age {
    Entities entities;
    Emitter<Birthday> birthdays;
    Group<Read<Stats>> living;
    Local<int> years;

    void initialize() {
        entities.create(Stats{});
        entities.create(Stats{});
    }
    void run() {
        if (++*years % 10 == 0)
            birthdays.emit({});
    }
};
REPRISE_SYSTEM(Age, entities, birthdays, living, years);

/// Runs last, and hides the others' mistakes from any check at the end of a tick.
struct Tidy {
    Group<Write<Stats>> living;

    void run() {
        for (auto [stats] : living)
            stats = {stats.age + 1, 0};
    }
};
REPRISE_SYSTEM(Tidy, living);

constexpr Entity second{1, 1};
int calls = 0;

struct StaticCounter {
    CurrentTick tick;
    Write<Stats> stats;

    void run() {
        if (*tick == 12)
            stats[second].luck = ++calls;
    }
};
REPRISE_SYSTEM(StaticCounter, tick, stats);

struct ClockRead {
    Write<Stats> stats;

    void run() {
        const auto start = std::chrono::steady_clock::now();
        while (std::chrono::steady_clock::now() == start) {
        }
        stats[second].luck = start.time_since_epoch().count();
    }
};
REPRISE_SYSTEM(ClockRead, stats);

struct AddressKey {
    Group<Entity, Read<Stats>> living;
    Local<Map<std::uint64_t, Entity>> owners;

    void run() {
        for (auto [entity, stats] : living)
            (*owners)[reinterpret_cast<std::uintptr_t>(&stats)] = entity;
    }
};
REPRISE_SYSTEM(AddressKey, living, owners);

/// Both worlds agree until the tick is simulated again.
struct RemembersTheFuture {
    CurrentTick tick;
    Write<Stats> stats;

    void run() {
        if (*tick == 20 && calls > 24)
            stats[second].luck = 7;
        calls = std::max(calls, *tick);
    }
};
REPRISE_SYSTEM(RemembersTheFuture, tick, stats);

struct BadReaction {
    Write<Stats> stats;
    void react(const Birthday&) { stats[second].luck = ++calls; }
};
REPRISE_SYSTEM(BadReaction, stats);

struct BadStart {
    Entities entities;

    void initialize() {
        if (++calls == 2)
            entities.create();
    }
};
REPRISE_SYSTEM(BadStart, entities);

struct BadCue {
    Cues<Stats> cues;
    void run() { cues.emit({0, ++calls}); }
};
REPRISE_SYSTEM(BadCue, cues);

struct AroundTheJournal {
    ReadResource<Stats> totals;
    void run() { ++const_cast<Stats&>(*totals).age; }
};
REPRISE_SYSTEM(AroundTheJournal, totals);

struct Lossy {
    int kept = 0;
    int lost = 0;

    [[nodiscard]] int to_stored(const Content&) const { return kept; }
    static Result<Lossy> from_stored(int stored, const Content&) { return Lossy{stored}; }
};
REPRISE_FIELDS(Lossy, kept, lost);

struct BadStoredForm {
    WriteResource<Lossy> lossy;
    void run() { ++lossy->lost; }
};
REPRISE_SYSTEM(BadStoredForm, lossy);

struct Complains {
    CurrentTick tick;
    Faults faults;

    void run() {
        if (*tick >= 3)
            faults.report("all is lost");
    }
};
REPRISE_SYSTEM(Complains, tick, faults);

struct ComplainsAtOnce {
    Faults faults;
    void initialize() { faults.report("nothing to play"); }
};
REPRISE_SYSTEM(ComplainsAtOnce, faults);

template <class... Suspect>
SyncTest tested(Tick depth = 8) {
    calls = 0;
    const Game game{"wrong", Schedule().add<Age, Suspect..., Tidy>()};
    SyncTest test = SyncTest::start(game, {}, depth).value();
    const TickInput input = test.world().blank_input();
    for (int tick = 0; tick < 100; ++tick)
        test.step(input);
    return test;
}

template <class Suspect>
std::string verdict(Tick depth = 8) {
    const SyncTest test = tested<Suspect>(depth);
    return test.failure() ? test.failure()->text() : "passed";
}

TEST(SyncTest, PassesASoundGame) {
    const SyncTest test = tested<>();
    EXPECT_FALSE(test.failure());
    EXPECT_EQ(test.world().find<Stats>(second)->age, 100);
    EXPECT_EQ(test.resimulated_ticks(), 36 + 92 * 8U);
    EXPECT_FALSE(SyncTest::start(test.world(), 0));
}

TEST(SyncTest, FailsOnAFaultAndGoesOnToCountEachOnce) {
    const SyncTest test = tested<Complains>();
    EXPECT_EQ(verdict<Complains>(), "tick 3, system Complains, (fault): all is lost");
    EXPECT_FALSE(test.stopped());
    EXPECT_EQ(test.world().tick(), 100);
    EXPECT_EQ(test.faults().count(), 97U);
    EXPECT_FALSE(SyncTest::start(test.world(), 8)->failure()) << "those faults came before that test";
}

TEST(SyncTest, FailsOnAFaultInTheSetUp) {
    EXPECT_EQ(verdict<ComplainsAtOnce>(), "set-up, system ComplainsAtOnce, (fault): nothing to play");
    EXPECT_TRUE(SyncTest::start(World::create(Schedule().add<ComplainsAtOnce>()).value(), 8)->failure());
}

TEST(SyncTest, ReportsADifferenceRatherThanAnEarlierFault) {
    const SyncTest test = tested<Complains, StaticCounter>();
    ASSERT_TRUE(test.stopped());
    EXPECT_EQ(test.failure()->field, "luck");
    EXPECT_EQ(test.faults().count(), 10U);
}

TEST(SyncTest, NamesAStaticCounter) {
    EXPECT_EQ(verdict<StaticCounter>(), "tick 12, system StaticCounter, entity 1v1, Stats.luck: 1 against 2");
}

TEST(SyncTest, NamesAClockRead) {
    EXPECT_THAT(verdict<ClockRead>(),
                testing::MatchesRegex("tick 0, system ClockRead, entity 1v1, Stats.luck: " REPRISE_TEST_DIGITS
                                      " against " REPRISE_TEST_DIGITS));
}

TEST(SyncTest, NamesAnAddressUsedAsAKey) {
    EXPECT_THAT(verdict<AddressKey>(),
                testing::MatchesRegex(R"(tick 0, system AddressKey, AddressKey.owners\[0\].key: )" REPRISE_TEST_DIGITS
                                      " against " REPRISE_TEST_DIGITS));
}

TEST(SyncTest, NamesWhatOnlyARewindShows) {
    EXPECT_EQ(verdict<RemembersTheFuture>(), "tick 20, system RemembersTheFuture, entity 1v1, Stats.luck: 0 against 7");
    EXPECT_EQ(verdict<RemembersTheFuture>(2), "passed");
}

TEST(SyncTest, NamesAReactionRatherThanItsEmitter) {
    EXPECT_EQ(verdict<BadReaction>(), "tick 9, system BadReaction, entity 1v1, Stats.luck: 1 against 2");
}

TEST(SyncTest, NamesAMistakeInTheSetUp) {
    EXPECT_EQ(verdict<BadStart>(), "set-up, system BadStart, entity 2v1, (entity): absent against alive");
}

TEST(SyncTest, NamesACueThatDiffers) {
    EXPECT_EQ(verdict<BadCue>(), "tick 0, system BadCue, (cues)[0]: Stats{age: 0, luck: 1} with key 0 against "
                                 "Stats{age: 0, luck: 2} with key 0");
}

TEST(SyncTest, NamesWhatASaveLoses) {
    EXPECT_EQ(verdict<BadStoredForm>(), "tick 63, Lossy.lost: 64 against 0");
    EXPECT_TRUE(tested<BadStoredForm>().failed_after_loading());
    EXPECT_FALSE(tested<StaticCounter>().failed_after_loading());
}

TEST(SyncTest, FindsAWriteThatWentAroundTheJournal) {
    EXPECT_EQ(verdict<AroundTheJournal>(), "tick 63, Stats.age: 64 against 548");
}

} // namespace sync_test_test
