#include <gmock/gmock.h>

#include <reprise/actor.hpp>
#include <reprise/sim.hpp>

namespace reprise::large_payload_test {

struct Route {
    std::array<Vec2, 8> points;
};
REPRISE_FIELDS(Route, points);
struct Stop {};
REPRISE_FIELDS(Stop);
struct Arrived {
    Route route;
};
REPRISE_FIELDS(Arrived, route);

static_assert(sizeof(Route) == fsm::Payload::max_bytes && std::is_trivially_copyable_v<actor::Informed>);
static_assert(sizeof(actor::Command) <= 80, "a small command must not pay for the room of a large one");

struct Walker {
    using Commands = Messages<Route, Stop>;
    using Informs = Messages<Arrived>;
    Write<Route> routes;
};
REPRISE_BUNDLE(Walker, routes);

struct Walking {
    void on(actor::Self<Walker> self, const Route& route) { self.inform(Arrived{self.get<Route>() = route}); }
    void on(actor::Self<Walker> self, Stop) {
        EXPECT_TRUE(self.cause() == fsm::Payload(Stop{})) << "nothing may be left of the larger one before it";
    }
};
REPRISE_FIELDS(Walking);

constexpr Entity walker{0, 1};

Route route_of(Tick tick) {
    Route route;
    route.points.fill({Fixed::lowest() + tick, Fixed::highest()});
    return route;
}

struct Guide {
    Entities entities;
    actor::Actors actors;
    Receiver<actor::Informed> told;
    Local<int> arrivals;
    CurrentTick tick;

    void initialize() {
        entities.create(actor::Actor{}, fsm::Machine(Ref<fsm::InstructionSet>("walker")), Route{},
                        actor::Recorded{walker}, actor::Recording{});
    }
    void run() {
        actors.send(walker, route_of(*tick), {.delay = 2});
        actors.send(walker, Stop{}, {.delay = 2});
        while (const auto informed = told.pop())
            *arrivals += informed->inform.as<Arrived>()->route.points == route_of(*tick - 3).points ? 1 : 0;
    }
};
REPRISE_SYSTEM(Guide, entities, actors, told, arrivals, tick);

TEST(LargePayloads, WaitInformRewindSaveAndTravel) {
    fsm::Builder<actor::Self<Walker>> states;
    states.state("walking", Walking{});
    Content content;
    must(states.add_to(content, "walker"));
    const Game game{"walk", Schedule().add<Guide, actor::Recorders, actor::System<Walker>>()};
    SyncTest test = must(SyncTest::start(game, {.content = content}, 4));
    for (int tick = 0; tick < 70; ++tick)
        test.step(test.world().blank_input());
    ASSERT_FALSE(test.failure()) << test.failure()->text();
    const World world = must(load(game, save(game, test.world()), {content})).world;
    EXPECT_EQ(world.checksum(), test.world().checksum());
    EXPECT_EQ(world.local<int>("Guide.arrivals"), 67);
    EXPECT_EQ(world.find<actor::Actor>(walker)->informs(69)[0].payload.as<Arrived>()->route.points,
              route_of(67).points);
    EXPECT_TRUE(world.find<actor::Recording>(walker)->commands[2].command == fsm::Payload(route_of(1)));
    EXPECT_TRUE(actor::RemoteCommand::make(content, walker, 0, route_of(1)));
    EXPECT_THAT(test.world().faults(), testing::IsEmpty());
}

} // namespace reprise::large_payload_test
