#include <gmock/gmock.h>

#include <reprise/core/files.hpp>

#include "netplay/rig.hpp"
#include "support/temporary_folder.hpp"

namespace desync_test {
using namespace rig;
using testing::HasSubstr;
using Kind = Event::Kind;

Options wrong_at(Tick tick, Options options = defaults()) {
    options.content = content({tick});
    return options;
}

void expect_named(Machine& machine, Tick tick) {
    ASSERT_TRUE(machine->desync() && machine->desync()->difference) << machine.texts(Kind::desync);
    EXPECT_EQ(machine->desync()->tick, tick);
    EXPECT_TRUE(machine->desync()->exact);
    EXPECT_EQ(machine->desync()->difference->text(),
              "tick " + std::to_string(tick) + ", entity 1v1, Keeper.oil: 0 against 7");
}

TEST(Desync, BothSidesNameTheFieldAndWriteBothStates) {
    for (const Tick tick : {0, 77, 199}) {
        const std::array<test_support::TemporaryFolder, 2> folders;
        std::array options{defaults(), wrong_at(tick)};
        for (const int side : {0, 1})
            options[side].dump_folder = folders[side] / "";
        Rig rig(options[0], {80ms, 20ms, 0.25});
        Machine& guest = rig.admit(options[1]);
        rig.start({.ticks = 200});
        ASSERT_TRUE(rig.run_until([&] { return rig.host->ending() && guest->ending(); }));
        for (Machine* machine : {&rig.host, &guest}) {
            ASSERT_NO_FATAL_FAILURE(expect_named(*machine, tick));
            EXPECT_EQ((*machine)->ending(), Ending::desync);
            const std::vector<std::string>& dumps = (*machine)->desync()->dumps;
            ASSERT_EQ(dumps.size(), 2U);
            const auto found = first_difference(game(), {"host", read_file(dumps[0]).value()},
                                                {"guest", read_file(dumps[1]).value()}, {content()});
            EXPECT_EQ(found.value().value().field, "oil");
        }
        EXPECT_EQ(rig.problems, "");
    }
}

TEST(Desync, WithoutHistoryTheReportSaysThatItMayBeEarlier) {
    Options options = defaults();
    options.history = 0;
    Rig rig(options, {80ms});
    Machine& guest = rig.admit(wrong_at(50, options));
    rig.start({});
    ASSERT_TRUE(rig.run_until([&] { return rig.host->ending() && guest->ending(); }));
    EXPECT_FALSE(guest->desync().value().exact);
    EXPECT_THAT(guest.texts(Kind::desync), HasSubstr("or earlier"));
}

TEST(Desync, HistoryReachesBackToTheLastAgreedChecksumAndNoFurther) {
    Rig rig;
    Machine& spectator = rig.admit(with_local(0));
    rig.start({});
    rig.run(100);
    EXPECT_LT(rig.host.tick() - rig.host.world().oldest_tick(), 20);
    spectator.frozen = true;
    rig.run(200);
    EXPECT_LE(rig.host.world().oldest_tick(), 100);
}

TEST(Desync, AGuestRecoversFromTheHostsState) {
    Options options = defaults(3);
    options.recover = true;
    Rig rig(options, {50ms, 10ms, 0.1});
    Machine& wrong = rig.admit(wrong_at(60));
    Machine& right = rig.admit();
    Machine& spectator = rig.admit(wrong_at(120, with_local(0)));
    rig.start({.ticks = 400});
    EXPECT_EQ(rig.finish(), "");
    expect_named(wrong, 60);
    expect_named(spectator, 120);
    EXPECT_EQ(wrong.heard(Kind::recovered).size(), 1U);
    EXPECT_EQ(wrong.keeper(1).absences, 0U);
    EXPECT_EQ(wrong->ending(), Ending::finished);
    EXPECT_FALSE(right->desync());
}

TEST(Desync, ASpectatorsDesyncEndsNothingButItsOwnPart) {
    Rig rig;
    Machine& guest = rig.admit();
    Machine& spectator = rig.admit(wrong_at(30, with_local(0)));
    rig.start({.ticks = 200});
    EXPECT_EQ(rig.finish(), "");
    expect_named(spectator, 30);
    EXPECT_EQ(spectator->ending(), Ending::desync);
    EXPECT_EQ(guest->ending(), Ending::finished);
}

} // namespace desync_test
