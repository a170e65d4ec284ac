#include <reprise/space/stage.hpp>

#include <algorithm>

#include <reprise/core/json.hpp>
#include <reprise/space/overlap.hpp>

#include "space/exact.hpp"
#include "space/free_time.hpp"
#include "space/scene.hpp"

namespace reprise::space {
namespace stages {
namespace {

/// The even-odd rule, exactly: a point is inside if an odd number of edges pass above it. A point on an edge is in.
bool encloses(const Index& index, const Solid& solid, Vec2 point) {
    if (index.edges[solid.first].radius > 0)
        return overlaps(Circle{point, Fixed::epsilon()}, shape_of(index.edges[solid.first]));
    bool is_odd = false;
    bool is_on_edge = false;
    const auto count = [&](std::uint32_t at) {
        const Stage::Edge& edge = index.edges[at];
        const Box box = box_of(edge);
        if (at < solid.first || at >= solid.end || point.x < box.min.x || point.x > box.max.x)
            return;
        const int side = sign_of(exact_cross(edge.to - edge.from, point - edge.from));
        is_on_edge = is_on_edge || (side == 0 && touches(box, {point, point}));
        if (point.x < box.max.x && (side < 0) == (edge.from.x < edge.to.x))
            is_odd = !is_odd;
    };
    constexpr std::uint32_t few = 64;
    if (solid.end - solid.first > few)
        index.edge_tree.query({point, {point.x, solid.top}}, count);
    else
        for (std::uint32_t at = solid.first; at < solid.end; ++at)
            count(at);
    return is_odd || is_on_edge;
}

/// Calls `visit` with the material of each solid that `wants` takes, and that holds `point`.
template <class Wants, class Visit>
void each_solid_at(const Index& index, Vec2 point, const Wants& wants, const Visit& visit) {
    index.solid_tree.query({point, point}, [&](std::uint32_t at) {
        const Material& material = index.edges[index.solids[at].first].material;
        if (wants(material) && encloses(index, index.solids[at], point))
            visit(material);
    });
}

Vec2 middle_of(const Shape& shape) {
    const Vec2 first = shape.points()[0];
    Vec2 sum;
    for (const Vec2 point : shape.points())
        sum += (point - first) / shape.points().size();
    return first + sum;
}

/// The same for all that `shape` overlaps. A shape that crosses no edge of a solid is wholly inside it or outside.
template <class Wants, class Visit>
void each_overlap(const Index& index, const Shape& shape, const Wants& wants, const Visit& visit) {
    if (!detail::is_sound(shape))
        return;
    index.edge_tree.query(bounds(shape), [&](std::uint32_t at) {
        const Stage::Edge& edge = index.edges[at];
        if (wants(edge.material) && overlaps(shape, shape_of(edge)))
            visit(edge.material);
    });
    each_solid_at(index, middle_of(shape), wants, visit);
}

const Material* solid_at(const Index& index, Vec2 point, LayerMask mask) {
    const Material* found = nullptr;
    each_solid_at(
        index, point, [&](const Material& material) { return found == nullptr && (material.layers & mask) != 0; },
        [&](const Material& material) { found = &material; });
    return found;
}

const Material* solid_in(const Index& index, const Shape& shape, LayerMask mask) {
    const Material* found = nullptr;
    const auto wants = [&](const Material& material) {
        return found == nullptr && (material.layers & mask) != 0 && !material.is_one_way();
    };
    each_overlap(index, shape, wants, [&](const Material& material) { found = &material; });
    return found;
}

/// The first edge on `ray`. Of edges that meet there, it prefers one that has no solid in front of it.
std::optional<Stage::Hit> first_edge(const Index& index, Ray ray, LayerMask mask) {
    const Vec2 direction = direction_of(ray.direction);
    const auto is_buried = [&](const RayHit& hit) {
        return solid_at(index, hit.point + hit.normal * (hair * 256) + direction * hair, mask) != nullptr;
    };
    std::optional<Stage::Hit> first;
    const auto is_on_ray = [&](const Box& box) { return cast(ray, widened(box, hair)).has_value(); };
    const auto try_edge = [&](std::uint32_t at) {
        const Stage::Edge& edge = index.edges[at];
        const std::optional<RayHit> hit = (edge.material.layers & mask) != 0 ? cast(ray, shape_of(edge)) : std::nullopt;
        if (!hit || (edge.material.is_one_way() && !stops_from_its_side(shape_of(edge), edge.material, hit->normal)))
            return;
        if (!first || hit->distance < first->distance - hair || (is_buried(*first) && !is_buried(*hit))) {
            first = Stage::Hit{*hit, edge.material};
            ray.max_distance = min(ray.max_distance, saturating_add(hit->distance, hair));
        }
    };
    index.edge_tree.search(is_on_ray, try_edge, direction);
    return first;
}

} // namespace
} // namespace stages

Stage::Stage() : index_(std::make_shared<const stages::Index>()) {}

Result<Ref<Stage>> Stage::add_to(Content& content, std::string_view name) const {
    return content.add(name, *this);
}

bool Stage::contains(Vec2 point, LayerMask mask) const {
    return stages::solid_at(*index_, point, mask) != nullptr;
}

bool Stage::overlaps(const Shape& shape, LayerMask mask) const {
    return stages::solid_in(*index_, shape, mask) != nullptr;
}

Tags Stage::tags_in(const Shape& shape) const {
    Tags tags = 0;
    stages::each_overlap(
        *index_, shape, [&](const Material& material) { return (material.tags & ~tags) != 0; },
        [&](const Material& material) { tags |= material.tags; });
    return tags;
}

std::optional<Stage::Hit> Stage::cast(const Ray& ray, LayerMask mask) const {
    if (ray.max_distance < 0)
        return {};
    const Material* start = stages::solid_at(*index_, ray.origin, mask);
    if (start == nullptr)
        return stages::first_edge(*index_, ray, mask);

    // The origin is in a solid or on its edge. What lies just ahead and just behind tells which.
    const Vec2 step = stages::direction_of(ray.direction) * stages::hair;
    if (!contains(ray.origin + step, mask)) {
        std::optional<Hit> hit =
            stages::first_edge(*index_, {ray.origin + step, ray.direction, ray.max_distance}, mask);
        if (hit)
            hit->distance = distance(ray.origin, hit->point);
        return hit && hit->distance <= ray.max_distance ? hit : std::nullopt;
    }
    std::optional<Hit> entry;
    if (!contains(ray.origin - step, mask))
        entry = stages::first_edge(*index_, {ray.origin - step, ray.direction, stages::hair * 2}, mask);
    return Hit{{0, ray.origin, entry ? entry->normal : Vec2{}}, entry ? entry->material : *start};
}

std::optional<Stage::Collision> Stage::sweep(const Shape& shape, Vec2 motion, LayerMask mask) const {
    if (const Material* inside = stages::solid_in(*index_, shape, mask))
        return Collision{{0, {}}, *inside};
    const std::optional<stages::PartHit> hit = stages::Scene{*this, mask}.first_hit(shape, motion);
    if (!hit)
        return {};
    const Fixed time =
        last_free_time(hit->time, motion, [&](Vec2 offset) { return overlaps(shape.moved(offset), mask); });
    return Collision{{time, hit->normal}, hit->part.material()};
}

const TileGrid& Stage::grid() const {
    return index_->grid;
}

bool Stage::solid(int column, int row, LayerMask mask) const {
    // Corners that were rotated or scaled may be rounded into the next cell.
    return overlaps(stages::widened(grid().cell(column, row), -min(stages::hair, grid().tile_size.x / 4)), mask);
}

std::span<const Stage::Edge> Stage::edges() const {
    return index_->edges;
}

Box Stage::bounds() const {
    return index_->edge_tree.extent();
}

std::span<const StageObject> Stage::objects() const {
    return index_->objects;
}

const StageObject* Stage::find(std::string_view name) const {
    const std::vector<std::uint32_t>& order = index_->objects_by_name;
    const auto place =
        std::partition_point(order.begin(), order.end(), [&](std::uint32_t at) { return objects()[at].name < name; });
    return place != order.end() && objects()[*place].name == name ? &objects()[*place] : nullptr;
}

const StageObject& Stage::operator[](std::string_view name) const {
    if (const StageObject* found = find(name))
        return *found;
    std::vector<std::string_view> names;
    for (const StageObject& object : objects())
        names.push_back(object.name);
    detail::throw_error(
        fail("the stage has no object named " + json_quote(name) + detail::suggestion(name, names)).value());
}

const Properties& Stage::properties() const {
    return index_->properties;
}

std::uint64_t Stage::content_hash() const {
    return index_->hash;
}

} // namespace reprise::space
