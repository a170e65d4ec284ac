// A fast ball in a small level: a grid finds what is near, and a sweep says where the ball stops.
#include <iostream>

#include <reprise/space.hpp>

using namespace reprise;
using namespace reprise::space;

int main() {
    constexpr LayerMask walls = 1;
    constexpr LayerMask coins = 2;
    const Box thin_wall{{10, -5}, {10.125_fx, 5}};

    Grid grid(4);
    grid.insert(30, Circle{{6, 0}, 0.5_fx}, {coins});
    grid.insert(20, Circle{{2, 1}, 0.5_fx}, {coins});
    grid.insert(10, thin_wall, {walls});
    grid.build();

    const Circle ball{{0, 0}, 1};
    std::vector<Grid::Id> found;
    grid.query(Circle{ball.center, 8}, found, coins);
    for (const Grid::Id id : found)
        std::cout << "coin " << id << " is within 8\n";

    if (const auto hit = grid.cast({ball.center, {1, 0}}, walls))
        std::cout << "wall " << hit->id << " is " << hit->distance << " ahead\n";

    // One tick's motion would jump right over the wall.
    const Vec2 motion{36, 0};
    if (const auto impact = sweep(ball, motion, thin_wall))
        std::cout << "the ball stops at " << ball.center + motion * impact->time << ", normal " << impact->normal
                  << '\n';

    if (const auto push = push_out(ball.moved({9.5_fx, 0}), thin_wall))
        std::cout << "a ball sunk into the wall is pushed by " << push->offset << '\n';

    // A capsule runs into a ramp, and slides up it.
    grid.insert(40, must(Polygon::from({{-20, 0}, {-20, 12}, {-4, 0}})), {walls});
    grid.build();
    Capsule body{{0, 1}, {0, 3}, 1};
    Vec2 rest{-10, 0};
    for (int turn = 0; turn < 4 && rest != Vec2{}; ++turn) {
        const auto contact = grid.sweep(body, rest, walls);
        const Vec2 step = contact ? rest * contact->time : rest;
        body = body.moved(step);
        rest = contact ? slide(rest - step, contact->normal) : Vec2{};
    }
    std::cout << "the capsule climbs to about " << Vec2{round(body.from.x), round(body.from.y)} << '\n';
}
