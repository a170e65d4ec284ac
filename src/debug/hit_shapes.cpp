#include <reprise/debug/hit_shapes.hpp>

#include <reprise/ecs/world.hpp>

namespace reprise::debug {

void add_hit_shapes(std::vector<DebugShape>& shapes, const World& world) {
    for (const auto [entity, hurt] : world.group<space::HurtShape>())
        if (const std::optional<space::Shape> shape = placed(world, entity, hurt))
            shapes.push_back({*shape, "hurt", 0x4db6ff, entity});
    for (const auto [entity, hit] : world.group<space::HitShape>())
        if (const std::optional<space::Shape> shape = placed(world, entity, hit))
            shapes.push_back({*shape, "hit", 0xff5e5e, entity});
}

} // namespace reprise::debug
