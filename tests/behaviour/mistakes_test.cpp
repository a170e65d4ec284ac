#include "ai/rig.hpp"

// Ordinary mistakes, none of which may be silent. The tests in compile_errors show the messages for misnamed hooks.
namespace reprise::mistakes_test {

using jumper::Hands;
using testing::HasSubstr;
using State = fsm::Control;

// clang-format off
// NOLINTBEGIN(readability-identifier-naming)
struct Snake { void on_exit(State); };
struct Camel { void onExit(State); };
struct Pascal { void OnExit(); };
struct Capital { void Exit(State); };
struct Generic { void on_exit(auto); };
struct Borrowed { void end(State); };
struct Helper { void leave(State); bool exited(State); };
struct Exit { int on_exit = 0; int end() const; };
class Hidden { void exit(State); void on_exit(State); };
struct Overloaded { void exit(int); void exit(int, int); };
struct Sealed final { void exit(); };
// NOLINTEND(readability-identifier-naming)
// clang-format on

template <class... T>
constexpr int count_misnamed = (int{fsm::detail::Exit::misnamed<T, State>()} + ...);
template <class... T>
constexpr int count_named = (int{fsm::detail::Exit::named<T>()} + ...);

static_assert(count_misnamed<Snake, Camel, Pascal, Capital, Generic, Borrowed> == 6);
static_assert(count_misnamed<Exit, Helper, Hidden, Overloaded> == 0);
static_assert(count_named<Hidden, Overloaded, Sealed> == 3);
static_assert(count_named<Snake, Capital, Exit> == 0);

struct Bot {
    void decide(actor::Seat) const {}
};
REPRISE_FIELDS(Bot);

struct Looks {
    Read<jumper::Body> bodies;
    Read<ai::Agent> agents;
    Read<Bot> bots;
    fsm::Machines<jumper::Self> machines;
    void run() {}
};
REPRISE_SYSTEM(Looks, bodies, agents, bots, machines);

struct ByHand {
    actor::Seats seats;
    void run() {}
};
REPRISE_SYSTEM(ByHand, seats);

TEST(MissingSystem, OfActorsIsOneFaultWhenOneIsCreated) {
    test_support::TestMatch<Hands, Looks> match(jumper::make_content());
    match.steps(2);
    EXPECT_EQ(match.faults(), "") << "content may have a set that the schedule never uses";
    match.step([](const Hands& hands) { static_cast<void>(hands.spawn()); });
    match.steps(3);
    EXPECT_EQ(match.faults(),
              "nothing will run \"jumper\" for entity 0v1: add actor::System<Jumper> to the schedule\n");
}

struct Plain {
    Entities entities;
};
REPRISE_BUNDLE(Plain, entities);

struct Other {
    CurrentTick tick;
};
REPRISE_BUNDLE(Other, tick);

struct Driver {
    fsm::Machines<fsm::Self<Plain>> machines;
    void run() {}
};
REPRISE_SYSTEM(Driver, machines);

template <class... Systems>
std::string faults_of_a_door() {
    fsm::Builder<fsm::Self<Plain>> states;
    states.state("shut");
    Content content;
    const fsm::Machine door(must(states.add_to(content, "door")));
    test_support::TestMatch<Plain, Systems...> match(content);
    match.step([&](const Plain& hands) { hands.entities.add(hands.entities.create(), door); });
    return match.faults();
}

TEST(MissingSystem, OfMachinesIsNamed) {
    EXPECT_THAT(faults_of_a_door<>(), HasSubstr("add one such as fsm::System<Plain> to the schedule"));
    EXPECT_THAT(faults_of_a_door<fsm::System<Other>>(), HasSubstr("add fsm::System<Plain> to the schedule"));
    EXPECT_EQ(faults_of_a_door<fsm::System<Plain>>(), "");
    EXPECT_EQ(faults_of_a_door<Driver>(), "") << "a system may drive plain machines by hand";
}

TEST(MissingSystem, OfAgentsIsOneFault) {
    jumper::Pair<Looks> pair(ai_rig::content_with(ai::wait(1)));
    pair.push(ai::Agent(ai_rig::tree));
    pair.steps(3);
    EXPECT_EQ(pair.faults(), "nothing will run \"tree\" for entity 2v1: add ai::Controllers<Eyes> to the schedule\n");
}

template <class... Systems, class Kind>
std::string faults_of_pushing(const Kind& kind) {
    jumper::Pair<Looks, Systems...> pair;
    pair.push(kind);
    pair.steps(3);
    return pair.faults();
}

TEST(MissingSystem, OfAControllerIsOneFault) {
    const std::string faults = faults_of_pushing<actor::Controllers<actor::Ghost>>(Bot{});
    EXPECT_THAT(faults, HasSubstr("nothing will run entity 2v1 (Bot) as the controller of entity 0v1"));
    EXPECT_EQ(std::count(faults.begin(), faults.end(), '\n'), 1);
    EXPECT_EQ(faults_of_pushing<actor::Controllers<Bot>>(Bot{}), "");
    EXPECT_EQ(faults_of_pushing<ByHand>(Bot{}), "");
}

TEST(MissingSystem, OfAControllerIsSeenInASwapButAnEmptyOneNeedsNone) {
    jumper::Pair<Looks> pair;
    Entity empty;
    pair.step([&](const Hands& hands) { hands.possession.push(empty = hands.entities.create(), pair.first); });
    EXPECT_EQ(pair.faults(), "");
    pair.step([&](const Hands& hands) { hands.possession.swap(empty, hands.entities.create(Bot{})); });
    EXPECT_THAT(pair.faults(), HasSubstr("(Bot) as the controller of entity 0v1"));
}

TEST(MisspeltName, OfAStateIsAFaultAndTheSystemGoesOn) {
    jumper::Pair<> pair;
    bool is_in = true;
    pair.step([&](const Hands& hands) { is_in = hands.actors[pair.first].in("jumpnig"); });
    EXPECT_FALSE(is_in);
    EXPECT_EQ(pair.faults(), "machine \"jumper\": there is no state \"jumpnig\"; did you mean \"jumping\"?\n");
    EXPECT_THAT(ai_rig::Rig(ai::in_state("idel")).faults(), HasSubstr("there is no state \"idel\""));
}

TEST(MisspeltName, OfATreesNodeThrowsOutsideATick) {
    Content content = ai_rig::content_with(ai::wait(9).id("rest"));
    must(ai_rig::leaves().add_to(content, "other", ai::wait(9).id("work")));
    const ai::Agent agent(ai_rig::tree);
    EXPECT_FALSE(agent.running("rest", content));
    EXPECT_FALSE(agent.running("work", content));
    EXPECT_THAT([&] { static_cast<void>(agent.running("rset", content)); },
                testing::ThrowsMessage<std::runtime_error>(HasSubstr(R"(no node "rset"; did you mean "rest"?)")));
}

} // namespace reprise::mistakes_test
