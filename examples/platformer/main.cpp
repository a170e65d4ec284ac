// A runner crosses a Tiled map: over a hill, across a pit on a ferry, and into the goal.
#include <iostream>

#include <reprise/ecs.hpp>
#include <reprise/space.hpp>

using namespace reprise;

struct Level {
    Immutable<space::Stage> stage;
    Entities entities;
    CurrentTick tick;
    Group<Write<space::Platform>> ferries;

    void initialize() {
        entities.create(space::Mover{.position = (*stage)["start"].position, .body = space::Box{{-6, 0}, {6, 20}}});
        entities.create(
            space::Platform{.position = (*stage)["ferry"].along(0), .shape = space::Box{{-16, -4}, {16, 0}}});
        entities.create(space::Sensor{.shape = (*stage)["goal"].bounds()});
    }
    void run() {
        const space::StageObject& route = (*stage)["ferry"];
        for (auto [ferry] : ferries)
            ferry.velocity = route.along(route.properties.number("speed") * *tick) - ferry.position;
    }
};
REPRISE_SYSTEM(Level, stage, entities, tick, ferries);

/// It runs to the right, and waits wherever the ground ends.
struct Runner {
    Group<Write<space::Mover>> movers;

    void run() {
        for (auto [mover] : movers) {
            mover.velocity.x = mover.ledge.outward.x > 0 ? 0 : 2;
            mover.velocity.y -= 0.5_fx;
        }
    }
};
REPRISE_SYSTEM(Runner, movers);

std::string doing(const space::Mover& mover, bool is_in_goal) {
    if (is_in_goal)
        return "reaches the goal";
    if (!mover.ground)
        return "falls";
    if (mover.ground.entity)
        return "rides the ferry";
    if (mover.ledge)
        return "is at an edge";
    return mover.ground.normal.x < 0 ? "climbs" : mover.ground.normal.x > 0 ? "descends" : "runs";
}

int main() {
    Content content;
    must(must(space::load_tiled("level.tmj")).add_to(content, "level.tmj"));
    World world = must(
        World::create(Schedule().add<Level, Runner, space::MoverSystem, space::SensorSystem>(), {.content = content}));
    std::string before;
    while (world.tick() < 600 && before != "reaches the goal") {
        world.step();
        for (const auto [entity, mover] : world.group<space::Mover>()) {
            const std::string now = doing(mover, !world.resource<space::SensorVisits>().visits.empty());
            if (now != before)
                std::cout << "tick " << world.tick() << ", x = " << round(mover.position.x) << ": " << now << '\n';
            before = now;
        }
    }
}
