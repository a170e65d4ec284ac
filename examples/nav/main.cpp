// A courier sets out through a gate. It closes in front of him, so he goes the long way round.
#include <cstdio>

#include <reprise/ecs.hpp>
#include <reprise/nav.hpp>

using namespace reprise;

const std::vector<std::string> picture{"............", //
                                       "..########..", //
                                       "..########..", //
                                       "..########..", //
                                       "............"};
constexpr Ref<nav::Map> yard("yard");

struct Body {
    Vec2 position;
};
REPRISE_FIELDS(Body, position);

struct Couriers {
    Entities entities;
    Group<Write<Body>, Write<nav::Seeker>> couriers;
    nav::Doors doors;
    CurrentTick tick;

    void initialize() const {
        nav::Seeker seeker(yard);
        seeker.go_to({11.5_fx, 0.5_fx});
        entities.create(Body{{0.5_fx, 0.5_fx}}, seeker);
    }

    void run() const {
        if (*tick == 6)
            doors.close("gate");
        for (auto [body, seeker] : couriers)
            body.position += seeker.follow(body.position, 0.5_fx);
    }
};
REPRISE_SYSTEM(Couriers, entities, couriers, doors, tick);

int main() {
    const nav::Tiles tiles = must(nav::Tiles::parse(picture));
    WorldOptions options;
    must(nav::Map::add_to(options.content, "yard", tiles, {.radius = 0.4_fx, .doors = {{"gate", tiles.box(6, 0)}}}));
    World world = must(World::create(Schedule().add<Couriers, nav::System>(), options));

    std::vector<std::string> trail = picture;
    for (bool under_way = true; under_way;) {
        world.step();
        for (const auto [courier, body, seeker] : world.group<Body, nav::Seeker>()) {
            trail[trail.size() - 1 - body.position.y.to_int()][body.position.x.to_int()] = 'o';
            under_way = seeker.is_under_way();
        }
    }
    for (const std::string& row : trail)
        std::puts(row.c_str());
    std::printf("arrived after %d ticks\n", world.tick());
}
