#include <reprise/debug/stage_shapes.hpp>

#include <reprise/space/sensors.hpp>

namespace reprise::debug {
namespace {

std::uint32_t material_color(const space::Material& material) {
    if (material.layers == 0)
        return 0x4f8fba;
    return material.is_one_way() ? 0xd9b44a : 0x9aa5b1;
}

void add_mover(std::vector<DebugShape>& shapes, Entity entity, const space::Mover& mover) {
    shapes.push_back({mover.shape(), "movers", mover.crushed ? 0xe5484dU : 0x5bd17cU, entity});
    const space::Box body = space::bounds(mover.shape());
    const Fixed size = max(body.size().x, body.size().y);
    for (const space::MoverContact& contact : {mover.ground, mover.wall, mover.ceiling})
        if (contact)
            shapes.push_back(
                {DebugShape::Line{body.center(), body.center() - contact.normal * size}, "contacts", 0xff8f3d, entity});
    for (const space::Ledge& ledge : {mover.ledge, mover.grab})
        if (ledge)
            shapes.push_back({space::Circle{ledge.point, size / 8}, "contacts", 0xff8f3d, entity});
}

} // namespace

void add_shapes(std::vector<DebugShape>& shapes, const space::Stage& stage) {
    for (const space::Stage::Edge& edge : stage.edges()) {
        shapes.push_back({DebugShape::Line{edge.from, edge.to}, "stage", material_color(edge.material), {}});
        if (edge.radius > 0)
            shapes.back().figure = space::Shape(space::Capsule{edge.from, edge.to, edge.radius});
    }
    constexpr std::uint32_t color = 0xb48ef0;
    for (const space::StageObject& object : stage.objects()) {
        if (object.name.empty())
            continue;
        shapes.push_back({DebugShape::Label{object.position, object.name}, "objects", color, {}});
        const std::vector<Vec2>& points = object.points;
        for (std::size_t i = object.kind == space::StageObject::Kind::area ? 0 : 1; i < points.size(); ++i)
            shapes.push_back(
                {DebugShape::Line{i == 0 ? points.back() : points[i - 1], points[i]}, "objects", color, {}});
    }
}

void add_shapes(std::vector<DebugShape>& shapes, const World& world) {
    for (const auto [entity, platform] : world.group<space::Platform>())
        shapes.push_back(
            {platform.shape.moved(platform.position), "platforms", material_color(platform.material), entity});
    for (const auto [entity, mover] : world.group<space::Mover>())
        add_mover(shapes, entity, mover);
    for (const auto [entity, sensor] : world.group<space::Sensor>())
        shapes.push_back({placed_shape(sensor, world.find<space::Mover>(entity), world.find<space::Platform>(entity)),
                          "sensors", 0x3dc9e0, entity});
}

} // namespace reprise::debug
