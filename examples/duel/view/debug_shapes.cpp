#include "view/debug_shapes.hpp"

#include <reprise/core/math.hpp>

#include "rules/boxes.hpp"
#include "rules/game.hpp"

namespace duel {

std::vector<harness::DebugShape> debug_shapes(const World& world) {
    using harness::DebugShape;
    constexpr std::uint32_t grey = 0x5b647c;
    constexpr std::uint32_t green = 0x5ee68a;
    constexpr std::uint32_t red = 0xff4757;
    constexpr std::array<std::uint32_t, 2> player_colors{0xff9a6b, 0x6cc8ff};
    constexpr Fixed wall_height = 300;

    std::vector<DebugShape> shapes{{DebugShape::Line{{-stage_edge, 0}, {stage_edge, 0}}, "", grey}};
    for (const Fixed x : {-stage_edge, stage_edge})
        shapes.push_back({DebugShape::Line{{x, 0}, {x, wall_height}}, "", grey});
    for (int player = 0; player < 2; ++player) {
        const Entity entity = fighter_entity(world, player);
        const Boxes boxes = boxes_of(world, player);
        shapes.push_back({boxes.push, "push", 0xc9cfdf, entity});
        for (const std::optional<Box>& hurt : boxes.hurt)
            if (hurt)
                shapes.push_back({*hurt, "hurt", green, entity});
        if (boxes.hit)
            shapes.push_back({*boxes.hit, "hit", red, entity});
        const Vec2 head{boxes.push.center().x, max(boxes.push.max.y, boxes.hurt[0].value_or(boxes.push).max.y)};
        shapes.push_back(
            {DebugShape::Label{head, "Player " + std::to_string(player + 1)}, "", player_colors[player], entity});
    }
    world.each<Projectile, Body>([&](Entity entity, const Projectile& projectile, const Body& body) {
        shapes.push_back({box_of(projectile, body), "hit", red, entity});
    });
    return shapes;
}

} // namespace duel
