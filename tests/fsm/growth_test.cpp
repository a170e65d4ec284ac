#include <set>

#include <reprise/core/changes.hpp>
#include <reprise/sim/save.hpp>

#include "fsm/logged.hpp"

// What becomes of hashes and saves while a game's machines change.
namespace reprise::growth_test {

using test_support::error_of;
using testing::HasSubstr;

// clang-format off
struct Noise { int level = 0; };                    REPRISE_FIELDS(Noise, level);
struct Alarm { int level = 0; int source = 3; };    REPRISE_FIELDS(Alarm, level, source);
REPRISE_CHANGES(Alarm, was("Noise"));

struct Guard { using Events = Messages<Noise>; Random random; };        REPRISE_BUNDLE(Guard, random);
struct LaterGuard { using Events = Messages<Alarm>; Random random; };   REPRISE_BUNDLE(LaterGuard, random);

struct Chase { int speed = 1; int steps = 0; void update(fsm::Control) { steps += speed; } };
REPRISE_FIELDS(Chase, speed, steps);
struct Pursue { int steps = 0; int pace = 1; int patience = 9; void update(fsm::Control) { steps += pace; } };
REPRISE_FIELDS(Pursue, steps, pace, patience);
REPRISE_CHANGES(Pursue, was("Chase"), renamed("speed", "pace"));
struct Near { int range = 0; bool operator()(fsm::Control) const { return range > 0; } };
REPRISE_FIELDS(Near, range);

struct Hands { Entities entities; };                REPRISE_BUNDLE(Hands, entities);
// clang-format on

using Self = fsm::Self<Guard>;
using Match = test_support::TestMatch<Hands, fsm::System<Guard>>;
constexpr Ref<fsm::InstructionSet> guard("guard");

constexpr std::string_view first_file = R"({"initial": "idle", "states": [
    {"name": "idle", "timeout": 2, "transitions": [{"on": "timeout", "to": "chase"}, {"on": "Noise", "to": "chase"}]},
    {"name": "chase", "type": "Chase", "fields": {"speed": 2}, "timeout": 9, "transitions": [{"on": "timeout", "to": "idle"}]}]})";

std::string edited(std::initializer_list<std::pair<std::string_view, std::string_view>> edits) {
    std::string text(first_file);
    for (const auto& [from, to] : edits) {
        EXPECT_NE(text.find(from), std::string::npos) << from;
        for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
            text.replace(at, from.size(), to);
    }
    return text;
}

template <class Context = Guard, class... States>
Content from_file(std::string_view text) {
    Content content;
    must(fsm::Builder<fsm::Self<Context>>().template state_types<States...>().add_to(content, "guard", text));
    return content;
}
Content first() {
    return from_file<Guard, Chase>(first_file);
}

template <class Edit>
Content from_code(const Edit& edit) {
    fsm::Builder<Self> states;
    states.state("idle").timeout(2, "chase").on<Noise>("chase");
    edit(states);
    Content content;
    must(states.add_to(content, "guard"));
    return content;
}

struct Chasing : Match {
    explicit Chasing(const Content& content) : Match(content) {
        step([&](const Hands& hands) { entity = hands.entities.create(fsm::Machine(guard)); });
        steps(4);
    }
    [[nodiscard]] Result<Loaded> loaded(const LoadOptions& options) const {
        return load(game, save(game, world), options);
    }

    Entity entity;
};

TEST(MachineHash, IsTheSameForCodeAndForAnyFormOfAFile) {
    const Content code = from_code([](auto& states) { states.state("chase", Chase{.speed = 2}).timeout(9, "idle"); });
    EXPECT_EQ(code.hash(), first().hash());
    const std::string reformatted = "\xEF\xBB\xBF// A guard.\r\n" + std::string(R"({"description": "x", "states": [
        {"timeout": 9.0, "fields": {"steps": 0, "speed": 2e0}, "type": "Chase", "name": "chase", "description": "y",
         "transitions": [{"to": "idle", "on": "timeout"}]},

        {"name": "idle", "timeout": 2, "transitions": [{"on": "timeout", "to": "chase"}, {"on": "Noise", "to": "chase"}]}],
        "initial": "idle"})");
    const Content other = from_file<Guard, Chase>(reformatted);
    EXPECT_EQ(other.hash(), first().hash());
    EXPECT_NE(other.build_hash(), first().build_hash()) << "checksums hold the indices of states";
    EXPECT_EQ(to_hex(first().items()[0].hash), "7d16d87bd5583a53") << "saves hold this";
}

TEST(MachineHash, FollowsAllThatIsDeclared) {
    const auto nothing = [](Self) {};
    const std::vector<std::function<void(fsm::Builder<Self>&)>> edits{
        [](auto& states) { states.state("chase"); },
        [&](auto& states) { states.state("chase", nothing); },
        [](auto& states) { states.state("chase", Chase{}); },
        [](auto& states) { states.state("chase", Chase{.speed = 0}); },
        [](auto& states) { states.state("chase").initial(); },
        [](auto& states) { states.state("chase").in("idle"); },
        [](auto& states) { states.state("chase").timeout(1); },
        [](auto& states) { states.state("chase").timeout(1, "idle"); },
        [](auto& states) { states.state("chase").timeout(1, "chase"); },
        [](auto& states) { states.state("chase").timeout(1, fsm::push("idle")); },
        [](auto& states) { states.state("chase").when("idle", Near{1}); },
        [](auto& states) { states.state("chase").when("idle", Near{2}); },
        [&](auto& states) { states.transition("idle", "chase", nothing).state("chase"); },
        [&](auto& states) { states.default_transition(nothing).state("chase"); },
    };
    std::set<std::uint64_t> hashes;
    for (const auto& edit : edits)
        hashes.insert(from_code(edit).hash());
    EXPECT_EQ(hashes.size(), edits.size());
}

TEST(MachineHash, OutlivesNewFieldsAndTypesAndRenamesWhichPeersNotice) {
    const Content renamed =
        from_file<LaterGuard, Pursue>(edited({{"Noise", "Alarm"}, {"Chase", "Pursue"}, {"speed", "pace"}}));
    const Content more_types = from_file<Guard, Chase, Near>(first_file);
    for (const Content& later : {renamed, more_types}) {
        EXPECT_EQ(later.hash(), first().hash());
        EXPECT_NE(later.build_hash(), first().build_hash());
    }
    LaterGuard context;
    fsm::Standalone machine(renamed, guard, context);
    EXPECT_TRUE(machine.deliver(Alarm{}));
    EXPECT_EQ(machine.state(), "chase");
}

TEST(MachineRename, LeavesSavesAndPlayAsTheyWere) {
    Chasing old(first());
    const Content in_file =
        from_file<Guard, Chase>(edited({{"chase", "hunt"}, {R"("type")", R"("was": "chase", "type")"}}));
    fsm::Builder<Self> states;
    states.state("idle").timeout(2, "hunt").on<Noise>("hunt");
    states.state("hunt", Chase{.speed = 2}).was("chase").timeout(9, "idle");
    Content in_code;
    must(states.add_to(in_code, "guard"));
    for (const Content& later : {in_file, in_code}) {
        World world = must(old.loaded({later})).world;
        const fsm::Machine& machine = *world.find<fsm::Machine>(old.entity);
        EXPECT_TRUE(machine.in("hunt", later));
        EXPECT_EQ(machine.to_shown(later).stack[0].states[0].name, "hunt");
        World original = old.world.clone();
        for (int tick = 0; tick < 15; ++tick, world.step(), original.step())
            ASSERT_EQ(world.digest(), original.digest());
    }
}

// It runs before the machines, so their messages wait for the next tick.
struct Listener {
    Receiver<fsm::StateChanged> changes;
    Local<Vector<std::uint64_t>> heard;

    void run() const {
        while (const std::optional<fsm::StateChanged> change = changes.pop())
            heard->push_back(change->to);
    }
};
REPRISE_SYSTEM(Listener, changes, heard);

struct Listening : test_support::TestMatch<Hands, Listener, fsm::System<Guard>> {
    explicit Listening(const Content& content) : TestMatch(content) {
        Entity entity;
        step([&](const Hands& hands) { entity = hands.entities.create(fsm::Machine(guard)); });
        steps(2);
        EXPECT_NE(world.find<fsm::Machine>(entity)->state(content), "idle");
    }
};

TEST(MachineRename, IsFollowedByAMessageThatWaits) {
    const Listening old(first());
    Content later = from_file<Guard, Chase>(edited({{"chase", "hunt"}, {R"("type")", R"("was": "chase", "type")"}}));
    Listening renamed(later);
    EXPECT_EQ(renamed.world.digest(), old.world.digest());
    World loaded = must(load(old.game, save(old.game, old.world), {later})).world;
    EXPECT_EQ(loaded.checksum(), renamed.world.checksum());
    EXPECT_NE(loaded.checksum(), old.world.checksum()) << "the message has today's name";

    // With a twin that keeps the old name, a save must still give back what was there.
    must(fsm::Builder<Self>().state_types<Chase>().add_to(later, "twin", first_file));
    const Listening both(later);
    EXPECT_EQ(must(load(both.game, save(both.game, both.world), {later})).world.checksum(), both.world.checksum());
}

TEST(MachineRename, OfOneTwinDoesNotMakeUseRestart) {
    Content content = first();
    const std::string text = edited({{"chase", "hunt"}, {R"("type")", R"("was": "chase", "type")"}});
    const auto twin = must(fsm::Builder<Self>().state_types<Chase>().add_to(content, "twin", text));
    Guard context;
    fsm::Standalone machine(content, guard, context);
    machine.transit("chase");
    machine.use(twin);
    EXPECT_EQ(machine.state(), "hunt");
}

TEST(MachineRename, TwoStatesCannotShareAFirstName) {
    Content content;
    fsm::Builder<Self> states;
    states.state("hunt").was("chase");
    states.state("chase");
    EXPECT_THAT(error_of(states.add_to(content, "guard")),
                HasSubstr(R"(saves know both it and state "hunt" as "chase")"));
}

TEST(MachineDrop, IsRefusedUnlessDeclaredOrALiveEdit) {
    const Chasing old(first());
    const std::string text = edited({{"chase", "hunt"}});
    const Content undeclared = from_file<Guard, Chase>(text);
    const std::string refusal = error_of(old.loaded({.content = undeclared, .accept_other_content = true}));
    EXPECT_THAT(refusal, HasSubstr(R"(there is no state "chase". If it was renamed, give it "was": "chase")"));
    EXPECT_THAT(refusal, HasSubstr(R"("dropped": ["chase"])"));

    const Loaded live = must(old.loaded({.content = undeclared, .accept_other_content = true, .live_edit = true}));
    EXPECT_THAT(live.warnings.back().message,
                HasSubstr(R"(no state "chase", so the machines that were in it restarted)"));

    const Content declared = from_file<Guard, Chase>(R"({"dropped": ["chase"], )" + text.substr(1));
    Loaded loaded = must(old.loaded({.content = declared, .accept_other_content = true}));
    EXPECT_EQ(loaded.warnings.size(), 1U);
    loaded.world.step();
    EXPECT_EQ(loaded.world.find<fsm::Machine>(old.entity)->state(declared), "idle");

    const Content classless = from_code([](auto& states) { states.dropped("chase").state("chase"); });
    EXPECT_TRUE(old.loaded({.content = classless, .accept_other_content = true}));
}

TEST(MisspeltState, IsAFaultInAHandlerAndThrowsOutsideATick) {
    fsm::Builder<logged::Self> other;
    other.state("elsewhere");
    Content content;
    must(other.add_to(content, "other"));
    fsm::Builder<logged::Self> states;
    states.state("open", [](logged::Self self) { self->add(self.in("opne") || self.in("elsewhere") ? "yes" : "no"); });
    logged::Rig rig(logged::as_main(states, content));
    EXPECT_THROW(static_cast<void>(rig.machine.in("opne")), std::runtime_error) << "even before its start";
    EXPECT_EQ(rig.act(), "no");
    EXPECT_THAT(rig.machine.take_faults(), testing::ElementsAre(HasSubstr(R"(no state "opne"; did you mean "open"?)")));
    EXPECT_TRUE(rig.machine.in("open"));
    EXPECT_FALSE(rig.machine.in("elsewhere"));
}

} // namespace reprise::growth_test
