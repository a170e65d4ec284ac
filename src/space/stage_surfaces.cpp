#include <algorithm>
#include <map>
#include <tuple>

#include <reprise/space/stage.hpp>

#include "space/scene.hpp"

namespace reprise::space {
namespace stages {
namespace {

constexpr Fixed surface_gap = hair * 16;

/// Adds the parts of `whole` that no solid covers. A line just above it is cut wherever it crosses an edge, so each
/// piece is wholly covered or wholly free, and its middle tells which.
void add_uncovered(const Scene& solids, const Surface& whole, std::vector<Surface>& found) {
    const Vec2 from = whole.from + whole.normal * surface_gap;
    const Vec2 to = whole.to + whole.normal * surface_gap;
    const Fixed span = distance(from, to);
    std::vector<Fixed> cuts{0, span};
    const auto cut = [&](Fixed at) {
        if (at > mover_tolerance && at < span - mover_tolerance)
            cuts.push_back(at);
    };
    const Ray forward{from, to - from, span};
    const auto is_on_line = [&](const Box& box) { return cast(forward, widened(box, hair)).has_value(); };
    solids.search(is_on_line, [&](const Part& part) {
        if (const std::optional<RayHit> entry = cast(forward, part.shape()))
            cut(entry->distance);
        if (part.edge->radius > 0)
            if (const std::optional<RayHit> leaving = cast({to, from - to, span}, part.shape()))
                cut(span - leaving->distance);
    });
    std::sort(cuts.begin(), cuts.end());
    for (std::size_t i = 1; i < cuts.size(); ++i)
        if (cuts[i] - cuts[i - 1] > surface_gap &&
            !solids.stage.contains(move_toward(from, to, (cuts[i - 1] + cuts[i]) / 2), solids.mask))
            found.push_back({move_toward(whole.from, whole.to, cuts[i - 1]), move_toward(whole.from, whole.to, cuts[i]),
                             whole.normal, whole.material});
}

/// Joins pieces, which come from left to right. Those that may go on are kept by their line's distance from the origin.
std::vector<Surface> joined_surfaces(const std::vector<Surface>& pieces, Vec2 right) {
    std::vector<Surface> all;
    std::multimap<Fixed, std::size_t> open;
    for (const Surface& piece : pieces) {
        const Fixed line = dot(piece.from, piece.normal);
        Surface* before = nullptr;
        auto next = open.lower_bound(line - mover_tolerance);
        while (before == nullptr && next != open.end() && next->first <= line + mover_tolerance) {
            Surface& other = all[next->second];
            if (dot(piece.from - other.to, right) > surface_gap) {
                next = open.erase(next);
                continue;
            }
            const auto is_in_line = [&](Vec2 point) { return abs(dot(point - other.to, other.normal)) <= surface_gap; };
            if (other.material == piece.material && is_in_line(piece.from) && is_in_line(piece.to))
                before = &other;
            ++next;
        }
        if (before == nullptr) {
            open.emplace(line, all.size());
            all.push_back(piece);
        } else if (dot(piece.to - before->to, right) > 0) {
            before->to = piece.to;
        }
    }
    return all;
}

} // namespace
} // namespace stages

std::vector<Surface> Stage::surfaces(Fixed max_slope, Vec2 up, LayerMask mask) const {
    up = stages::direction_of(up);
    const Vec2 right = -perpendicular(up);
    const Fixed flatness = max(cos(max_slope) - stages::hair, stages::hair);
    const stages::Scene solids{.stage = *this, .mask = mask, .has_one_ways = false};
    std::vector<Surface> pieces;
    for (const Edge& edge : edges()) {
        const Material& material = edge.material;
        const Vec2 normal = stages::facing(edge.from, edge.to, up);
        if ((material.layers & mask) == 0 || edge.radius > 0 || dot(normal, up) < flatness ||
            (material.is_one_way() && !stages::stops_from_its_side(stages::shape_of(edge), material, normal)))
            continue;
        const bool is_forward = dot(edge.to - edge.from, right) > 0;
        stages::add_uncovered(
            solids, {is_forward ? edge.from : edge.to, is_forward ? edge.to : edge.from, normal, material}, pieces);
    }
    std::stable_sort(pieces.begin(), pieces.end(), [&](const Surface& a, const Surface& b) {
        return std::tuple(dot(a.from, right), dot(a.from, up)) < std::tuple(dot(b.from, right), dot(b.from, up));
    });
    return stages::joined_surfaces(pieces, right);
}

} // namespace reprise::space
