#include <bit>

#include "actor/jumper.hpp"

namespace reprise::remote_test {

using namespace jumper;
using actor::RemoteCommand;
using testing::HasSubstr;

struct Network : testing::Test, Pair<actor::RemoteControllers, actor::ConsoleControllers> {
    Network() : Pair(make_content(), 2) { push(actor::Remote::accepting<Say, Jump, Relay>(1)); }

    [[nodiscard]] RemoteCommand make(const actor::Payload& command, Tick lead = 0, actor::Options options = {}) const {
        return must(RemoteCommand::make(world.content(), first, world.tick() + lead, command, options));
    }
    /// The fault that one tick with this event gives.
    template <class Event>
    std::string fault_of(int player, const Event& event) {
        const std::size_t before = faults().size();
        must(input.add_event(player, event));
        step();
        return faults().substr(before);
    }
};

TEST_F(Network, BadCommandsAreDroppedAndReported) {
    const auto damaged = [&](auto damage) {
        RemoteCommand event = make(Say{1});
        damage(event);
        return fault_of(1, event);
    };
    EXPECT_EQ(fault_of(0, make(Say{1})),
              "a command of player 0 for entity 0v1 was dropped: that player does not drive it\n");
    EXPECT_THAT(damaged([&](RemoteCommand& event) { event.actor = second; }), HasSubstr("does not drive it"));
    EXPECT_THAT(damaged([](RemoteCommand& event) { event.actor = {999, 9}; }), HasSubstr("does not drive it"));
    EXPECT_THAT(damaged([](RemoteCommand& event) { event.type = 5; }), HasSubstr("knows no command"));
    EXPECT_THAT(fault_of(1, make(Landed{})), HasSubstr("knows no command"));
    EXPECT_THAT(fault_of(1, make(Hurt{-5})), HasSubstr("may not send Hurt"));
    EXPECT_THAT(fault_of(1, make(Say{1}, 0, {.priority = 1})), HasSubstr("may not send an interrupt"));
    EXPECT_THAT(fault_of(1, make(Say{1}, actor::max_lead + 1)), HasSubstr("more than 120 ticks from now"));
    EXPECT_THAT(fault_of(1, make(Say{1}, 100, {.delay = 100})), HasSubstr("more than 120 ticks from now"));
    EXPECT_THAT(damaged([](RemoteCommand& event) { event.tick = INT32_MIN; }), HasSubstr("ticks from now"));
    EXPECT_THAT(fault_of(1, make(Say{1}, 0, {.expiry = 121})), HasSubstr("delay or expiry"));
    EXPECT_THAT(fault_of(1, make(Say{1}, 0, {.delay = -1})), HasSubstr("options are malformed"));
    EXPECT_THAT(damaged([](RemoteCommand& event) { event.fields.pop_back(); }),
                HasSubstr("fields of Say are malformed"));
    EXPECT_THAT(damaged([](RemoteCommand& event) { event.fields[0] ^= 1; }), HasSubstr("no such field"));
    input.set_connected(1, false);
    EXPECT_THAT(fault_of(1, make(Say{1})), HasSubstr("not connected"));
    EXPECT_EQ(said(), 0);
    EXPECT_EQ(waiting(), 0U);
}

TEST_F(Network, LateCommandRunsAtOnceWithWhatIsLeftOfItsExpiry) {
    EXPECT_EQ(fault_of(1, make(Jump{}, -20)), "");
    EXPECT_EQ(fault_of(1, make(Jump{}, -3, {.expiry = 4})), "");
    EXPECT_EQ(waiting(), 1U);
    step();
    EXPECT_EQ(waiting(), 0U);
    EXPECT_EQ(body(first).y, 3);
}

TEST_F(Network, AControllerThatIsRemovedDrivesNothing) {
    const auto expect_dismissed = [&]<class Kind>(const Kind& kind) {
        const Entity controller = push(kind);
        EXPECT_EQ(world.find<actor::Controller>(controller)->driving(), first);
        step([&](const Hands& hands) { hands.entities.remove<Kind>(controller); });
        EXPECT_FALSE(world.find<actor::Controller>(controller)->driving());
    };
    expect_dismissed(actor::Remote{});
    expect_dismissed(actor::Console{});
}

TEST_F(Network, ConsoleBorrowsTheActorAndReportsMistakes) {
    const auto typed = [&](std::string_view text, actor::Options options = {}) {
        return must(actor::ConsoleCommand::make(first, text, options));
    };
    EXPECT_THAT(fault_of(0, typed("Say digit=1")), HasSubstr("does not drive it"));
    push(actor::Console{0});
    EXPECT_THAT(fault_of(1, make(Say{2})), HasSubstr("does not drive it"));
    EXPECT_THAT(fault_of(1, typed("Say digit=3")), HasSubstr("does not drive it"));
    EXPECT_THAT(fault_of(0, typed("Sya")), HasSubstr("there is no \"Sya\""));
    EXPECT_THAT(fault_of(0, typed("Say digit=\xff")), HasSubstr("is no int32"));
    EXPECT_THAT(fault_of(0, typed("Say digit=4", {.delay = 121})), HasSubstr("delay or expiry"));
    EXPECT_EQ(fault_of(0, typed("Say digit=5")), "");
    EXPECT_EQ(said(), 5);
    EXPECT_FALSE(actor::ConsoleCommand::make(first, std::string(225, 'x')));
}

enum class Element : std::uint8_t { fire, ice };
REPRISE_ENUM(Element, fire, ice);

struct Cast {
    Element element = Element::fire;
    bool twice = false;
    std::array<std::int8_t, 2> aim{};
    float power = 0;
    Fixed range;
    std::uint64_t seed = 0;
    Ref<int> spell;
};
REPRISE_FIELDS(Cast, element, twice, aim, power, range, seed, spell);

struct EarlierCast {
    Fixed range;
    int twice = 0;
    static std::string reprise_name() { return "Cast"; }
};
REPRISE_FIELDS(EarlierCast, range, twice);

struct Wizard {
    using Commands = Messages<Cast>;
    Write<Cast> last;
};
REPRISE_BUNDLE(Wizard, last);

struct Casting {
    void on(actor::Self<Wizard> self, const Cast& cast) { self->last[self] = cast; }
};
REPRISE_FIELDS(Casting);

struct Wire
    : testing::Test,
      test_support::TestMatch<Hands, actor::RemoteControllers, actor::ConsoleControllers, actor::System<Wizard>> {
    static Content wizardry() {
        Content content;
        fsm::Builder<actor::Self<Wizard>> states;
        states.state("casting", Casting{});
        must(states.add_to(content, "wizard"));
        must(content.add("spark", 1));
        return content;
    }
    Wire() : TestMatch(wizardry()) {
        step([&](const Hands& hands) {
            wizard = hands.entities.create(actor::Actor{}, fsm::Machine(Ref<fsm::InstructionSet>("wizard")), Cast{},
                                           actor::Remote{});
            hands.possession.attach(wizard, wizard);
        });
    }
    /// The last command that has arrived, after sending this one.
    actor::Payload through(const actor::Payload& command, const Content& senders) {
        must(input.add_event(0, must(RemoteCommand::make(senders, wizard, world.tick(), command))));
        step();
        return *world.find<Cast>(wizard);
    }

    Entity wizard;
};

TEST_F(Wire, CarriesEveryValueExactly) {
    RandomGenerator random(3);
    for (int round = 0; round < 200; ++round) {
        const std::uint64_t bits = random.next() >> round % 64;
        const actor::Payload cast = Cast{static_cast<Element>(round % 2),
                                         round % 3 == 0,
                                         {static_cast<std::int8_t>(bits), -128},
                                         std::bit_cast<float>(static_cast<std::uint32_t>(bits) & 0xbfffffff),
                                         Fixed::from_raw(static_cast<std::int64_t>(round % 5 == 0 ? ~bits : bits)),
                                         bits,
                                         Ref<int>("spark")};
        ASSERT_EQ(through(cast, world.content()), cast) << faults();
    }
}

TEST_F(Wire, KnowsFieldsByNameAndRefusesImpossibleValues) {
    Content earlier;
    must(earlier.add("types", fsm::Catalogue().add<EarlierCast>("commands")));
    const actor::Payload good = Cast{.range = 4};
    EXPECT_EQ(through(EarlierCast{4, 0}, earlier), good);
    EXPECT_EQ(through(EarlierCast{5, 2}, earlier), good);
    for (const Cast& bad : {Cast{.element = Element{7}}, Cast{.power = std::numeric_limits<float>::infinity()},
                            Cast{.spell = Ref<int>("missing")}, Cast{.spell = Ref<int>("wizard")}})
        EXPECT_EQ(through(bad, world.content()), good);
    EXPECT_EQ(world.faults().size(), 5U);
}

TEST_F(Wire, ConsoleRefusesTheValuesThatRemotePlayersCannotSend) {
    step([&](const Hands& hands) { hands.possession.push(hands.entities.create(actor::Console{}), wizard); });
    const auto typed = [&](std::string_view text) {
        must(input.add_event(0, must(actor::ConsoleCommand::make(wizard, text))));
        step();
        return actor::Payload(*world.find<Cast>(wizard));
    };
    const actor::Payload good = Cast{.element = Element::ice, .power = 2, .spell = Ref<int>("spark")};
    EXPECT_EQ(typed("Cast element=ice power=2 spell=spark"), good);
    for (const char* bad : {"Cast power=nan", "Cast power=inf", "Cast power=-inf", "Cast element=7", "Cast aim=128,0",
                            "Cast spell=missing", "Cast spell=wizard", "Cast spell=#0000000000000001"}) {
        const std::size_t before = world.faults().size();
        EXPECT_EQ(typed(bad), good) << bad;
        EXPECT_EQ(world.faults().size(), before + 1) << bad;
    }
}

TEST_F(Wire, DamagedBytesGiveAFaultOrASoundCommand) {
    RandomGenerator random(4);
    for (int round = 0; round < 200; ++round) {
        RemoteCommand event =
            must(RemoteCommand::make(world.content(), wizard, world.tick(), Cast{.twice = true, .power = 1}));
        event.fields[random.below(event.fields.size())] = static_cast<std::uint8_t>(random.next());
        must(input.add_event(0, event));
        step();
        const Cast& cast = *world.find<Cast>(wizard);
        ASSERT_LE(std::bit_cast<std::uint8_t>(cast.twice), 1);
        ASSERT_LE(cast.element, Element::ice);
    }
    EXPECT_GT(world.faults().size(), 100U);
}

} // namespace reprise::remote_test
