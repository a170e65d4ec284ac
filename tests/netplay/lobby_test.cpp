#include <gmock/gmock.h>

#include <reprise/fsm.hpp>

#include "netplay/rig.hpp"

namespace lobby_test {
using namespace rig;
using testing::HasSubstr;
using Kind = Event::Kind;

std::string refusal(Rig& rig, Options options) {
    Machine& guest = rig.admit(std::move(options));
    EXPECT_EQ(guest->phase(), Phase::closed);
    return guest.texts(Kind::closed);
}

Options with_key(std::string key) {
    Options options = defaults();
    options.key = std::move(key);
    return options;
}

Options with_ticket(std::string ticket) {
    Options options = defaults();
    options.ticket = std::move(ticket);
    return options;
}

TEST(Lobby, OptionsOutOfRangeAreNamed) {
    Options options = defaults();
    options.window = 61;
    EXPECT_EQ(Session::host(options).error().text(), "the prediction window is from 0 to 60, not 61");
    EXPECT_THAT(Session::host(with_local(3)).error().text(), HasSubstr("local players is from 0 to 2"));
    EXPECT_THAT(Session::join(defaults(9), 0).error().text(), HasSubstr("from 1 to 8, not 9"));
}

TEST(Lobby, TheHandshakeSaysWhatDiffers) {
    Rig rig;
    Options options = defaults();
    options.game.name = "bonfires";
    EXPECT_THAT(refusal(rig, options), HasSubstr("the host plays \"beacons\", and the guest \"bonfires\""));
    options.game = {"beacons", Schedule().add<Keep>()};
    EXPECT_THAT(refusal(rig, options), HasSubstr("other systems, components or input"));
    options = defaults();
    ASSERT_TRUE(options.content.add("map", 1, "text"));
    EXPECT_THAT(refusal(rig, options), HasSubstr("the content differs: on the host, \"map\" is missing"));
    EXPECT_THAT(refusal(rig, with_local(2)), HasSubstr("not enough free slots"));
    EXPECT_THAT(refusal(rig, with_key("a")), HasSubstr("wrong key: the host uses none"));
    EXPECT_TRUE(rig.host.events.empty());
}

template <int Most>
struct Pick {
    Ranged<0, Most> slot;
    friend REPRISE_FIELDS(Pick, slot);
};

template <int Most>
struct Picker {
    Local<Pick<Most>> pick;
    void run() {}
    friend REPRISE_SYSTEM(Picker, pick);
};

TEST(Lobby, TheHandshakeCoversRanges) {
    const auto with = [](auto picker) {
        Options options = defaults();
        options.game.schedule.add<decltype(picker)>();
        return options;
    };
    Rig rig(with(Picker<3>{}));
    EXPECT_THAT(refusal(rig, with(Picker<4>{})), HasSubstr("the game differs"));
    EXPECT_EQ(rig.admit(with(Picker<3>{}))->phase(), Phase::lobby);
}

namespace with_dice {
struct Roller {
    Random dice;
    void run() {}
};
REPRISE_SYSTEM(Roller, dice);
} // namespace with_dice

namespace with_luck {
struct Roller {
    Random luck;
    void run() {}
};
REPRISE_SYSTEM(Roller, luck);
} // namespace with_luck

TEST(Lobby, TheHandshakeCoversTheNamesOfLocals) {
    Options dice = defaults();
    dice.game.schedule.add<with_dice::Roller>();
    Options luck = defaults();
    luck.game.schedule.add<with_luck::Roller>();
    Options renamed = luck;
    renamed.game.schedule.renamed("Roller.dice", "Roller.luck");
    Rig rig(renamed);
    EXPECT_THAT(refusal(rig, dice), HasSubstr("the game differs"));
    EXPECT_THAT(refusal(rig, luck), HasSubstr("the game differs"));
    EXPECT_EQ(rig.admit(renamed)->phase(), Phase::lobby);
}

TEST(Lobby, TheHandshakeCoversMachinesInCodeAndTheirMessages) {
    struct Door {};
    const auto with = [](Tick timeout, const fsm::Catalogue& types) {
        Options options = defaults();
        fsm::Builder<fsm::Self<Door>> states;
        states.state("open").timeout(timeout);
        must(states.add_to(options.content, "door"));
        must(options.content.add("types", types));
        return options;
    };
    const auto types = fsm::Catalogue().add<Pick<3>>("events");
    Rig rig(with(60, types));
    EXPECT_THAT(refusal(rig, with(61, types)), HasSubstr("the content differs: on the host, \"door\" has changed"));
    EXPECT_THAT(refusal(rig, with(60, fsm::Catalogue().add<Pick<4>>("events"))),
                HasSubstr("its content has other types"));
    EXPECT_EQ(rig.admit(with(60, types))->phase(), Phase::lobby);
}

TEST(Lobby, AWrongKeyIsToldApartFromSilence) {
    Rig rig(with_key("open sesame"));
    EXPECT_THAT(refusal(rig, with_key("open barley")), HasSubstr("wrong key: the host has another"));
    EXPECT_THAT(refusal(rig, defaults()), HasSubstr("wrong key: the host asks for one"));
    EXPECT_EQ(rig.admit(with_key("open sesame"))->phase(), Phase::lobby);
    rig.host.frozen = true;
    EXPECT_EQ(refusal(rig, with_key("open sesame")), "the host does not answer\n");
}

TEST(Lobby, MessagesArriveOnceAndInOrderOverABadNetwork) {
    Rig rig(defaults(3), {50ms, 40ms, 0.3, 0.2, 0.2});
    Machine& sender = rig.admit();
    Machine& other = rig.admit();
    Machine& spectator = rig.admit(with_local(0));
    std::string sent;
    for (int number = 0; number < 100; ++number) {
        const std::string message = std::to_string(number) + std::string(number * 10, '\0');
        ASSERT_TRUE(sender->send(message));
        sent += message + "\n";
    }
    rig.run(600);
    for (const Machine* machine : {&rig.host, &other, &spectator}) {
        ASSERT_EQ(machine->texts(Kind::message), sent);
        EXPECT_EQ(machine->heard(Kind::message).back().player, 1);
    }
    EXPECT_TRUE(sender.heard(Kind::message).empty());
    EXPECT_FALSE(sender->send(std::string(Session::max_message_bytes + 1, 'a')));
    EXPECT_FALSE(sender->send("in another's name", 2));
    EXPECT_FALSE(spectator->send("boo"));
}

TEST(Lobby, AConnectionOutlivesItsMatches) {
    Rig rig(defaults(), {40ms, 20ms, 0.2});
    Machine& guest = rig.admit();
    Machine& spectator = rig.admit(with_local(0));
    EXPECT_FALSE(guest->start({}));
    EXPECT_FALSE(rig.host->start({.setup = 5}));
    for (const std::uint32_t round : {1U, 2U, 3U}) {
        rig.start({round, Coast{round}, 80});
        EXPECT_FALSE(rig.host->start({}));
        ASSERT_TRUE(rig.run_until([&] { return guest.heard(Kind::ended).size() == round; }));
        ASSERT_TRUE(rig.run_until([&] { return spectator.heard(Kind::ended).size() == round; }));
        EXPECT_EQ(rig.finish(), "");
        EXPECT_EQ(guest.world().seed(), round);
    }
    rig.host->leave();
    rig.run(150);
    EXPECT_EQ(rig.host->phase(), Phase::closed);
    EXPECT_EQ(guest.texts(Kind::closed), "the host has left\n");
}

TEST(Lobby, ANewcomerTakesAnEmptySlotAndNobodyWaits) {
    Rig rig(defaults(3));
    Machine& first = rig.admit();
    rig.start({.ticks = 300});
    rig.run(100);
    Machine& late = rig.join();
    EXPECT_EQ(rig.finish(), "");
    EXPECT_TRUE(late->is_local(2));
    EXPECT_NEAR(first.keeper(2).absences, 130, 20);
    EXPECT_EQ(first.heard(Kind::joined).back().player, 2);
    EXPECT_EQ(rig.host->statistics().stalled_ticks + first->statistics().stalled_ticks, 0U);
}

TEST(Lobby, OnlyTheTicketOpensADroppedPlayersSlot) {
    Rig rig;
    Machine& guest = rig.admit();
    const std::string ticket = guest->ticket();
    rig.start({.ticks = 400});
    rig.run(50);
    rig.cut(guest, true);
    rig.run(330);
    EXPECT_EQ(guest->ending(), Ending::disconnected);
    EXPECT_THAT(refusal(rig, defaults()), HasSubstr("kept for whoever has its ticket"));
    EXPECT_THAT(refusal(rig, with_ticket(std::string(32, '0'))), HasSubstr("kept for whoever has its ticket"));
    Machine& back = rig.admit(with_ticket(ticket));
    EXPECT_EQ(rig.finish(), "");
    EXPECT_TRUE(back->is_local(1));
    EXPECT_THAT(back.keeper(1).absences, testing::AllOf(testing::Gt(30U), testing::Lt(150U)));
}

TEST(Lobby, APlayerCanBeBackBeforeTheTimeoutAndOneWhoLeavesFreesTheSlot) {
    Rig rig;
    Machine& guest = rig.admit();
    rig.start({.ticks = 300});
    rig.run(50);
    const Options again = with_ticket(guest->ticket());
    guest.session.reset();
    Machine& back = rig.admit(again);
    rig.run(60);
    EXPECT_GT(rig.host.tick(), 100);
    back->leave();
    rig.run(20);
    EXPECT_EQ(rig.host.texts(Kind::left), "it has joined again\nit left\n");
    EXPECT_TRUE(rig.admit()->is_local(1));
    EXPECT_EQ(rig.finish(), "");
}

TEST(Lobby, ALargeStateCrossesALossyNetworkUnlessItIsOverTheLimit) {
    Rig rig(defaults(), {50ms, 10ms, 0.25});
    rig.start({1, Coast{1, String(std::string(100'000, 'x'))}, 500});
    rig.run(10);
    Options frugal = with_local(0);
    frugal.max_state_bytes = 1000;
    Machine& refuses = rig.join(frugal);
    Machine& late = rig.join();
    EXPECT_EQ(rig.finish(), "");
    EXPECT_LT(late.keeper(1).absences, 400U);
    EXPECT_THAT(refuses.texts(Kind::closed), HasSubstr("too large"));
    EXPECT_EQ(refuses->statistics().rejected, 1U);
}

} // namespace lobby_test
