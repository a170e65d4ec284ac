#include <reprise/core/math.hpp>
#include <reprise/space/overlap.hpp>

#include "core/internal/float_text.hpp"
#include "studio/frame.hpp"

namespace reprise::studio {
namespace {

using space::Box;

/// A label counts as its point.
space::Shape geometry_of(const DebugShape& shape) {
    return std::visit(
        []<class Figure>(const Figure& figure) -> space::Shape {
            if constexpr (std::is_same_v<Figure, DebugShape::Line>)
                return space::Segment{figure.from, figure.to};
            else if constexpr (std::is_same_v<Figure, DebugShape::Label>)
                return Box{figure.at, figure.at};
            else
                return figure;
        },
        shape.figure);
}

Box bounds_of(const DebugShape& shape) {
    return space::bounds(geometry_of(shape));
}

/// Nine digits are more than a screen can show, and keep a frame with thousands of shapes small.
double rounded_coordinate(Fixed coordinate) {
    double rounded = 0;
    return reprise::detail::parse_float(format("{:.9g}", coordinate.to_double()), rounded) ? rounded : 0;
}

JsonOutput points_json(std::span<const Vec2> points) {
    std::vector<Fixed> coordinates;
    for (const Vec2 point : points)
        coordinates.insert(coordinates.end(), {point.x, point.y});
    return json_list(coordinates, rounded_coordinate);
}

JsonOutput bounds_json(std::span<const DebugShape* const> shapes) {
    if (shapes.empty())
        return nullptr;
    Box all = bounds_of(*shapes.front());
    for (const DebugShape* shape : shapes) {
        const Box box = bounds_of(*shape);
        all = {{min(all.min.x, box.min.x), min(all.min.y, box.min.y)},
               {max(all.max.x, box.max.x), max(all.max.y, box.max.y)}};
    }
    return points_json(std::array{all.min, all.max});
}

/// Keeps the `most` shapes that are nearest to `middle`, in the game's order.
std::vector<const DebugShape*> nearest_shapes(std::vector<const DebugShape*> shapes, Vec2 middle, std::size_t most) {
    if (shapes.size() <= most)
        return shapes;
    std::vector<std::pair<Fixed, const DebugShape*>> ranked;
    ranked.reserve(shapes.size());
    for (const DebugShape* shape : shapes) {
        const Vec2 gap = space::nearest_point(bounds_of(*shape), middle) - middle;
        ranked.emplace_back(max(abs(gap.x), abs(gap.y)), shape);
    }
    std::nth_element(ranked.begin(), ranked.begin() + static_cast<std::ptrdiff_t>(most), ranked.end());
    shapes.resize(most);
    for (std::size_t index = 0; index < most; ++index)
        shapes[index] = ranked[index].second;
    std::sort(shapes.begin(), shapes.end());
    return shapes;
}

std::vector<const DebugShape*> shapes_within(std::span<const DebugShape> shapes, const std::optional<Box>& view) {
    std::vector<const DebugShape*> within;
    for (const DebugShape& shape : shapes)
        if (!geometry_of(shape).empty() && (!view || space::overlaps(*view, bounds_of(shape))))
            within.push_back(&shape);
    return within;
}

JsonOutput shape_json(const DebugShape* shape) {
    constexpr std::array<std::string_view, 5> kinds{"box", "circle", "line", "capsule", "polygon"};
    const auto* label = std::get_if<DebugShape::Label>(&shape->figure);
    const space::Shape geometry = geometry_of(*shape);
    return json_record({{"kind", label != nullptr ? "label" : kinds[static_cast<std::size_t>(geometry.kind())]},
                        {"points", points_json(geometry.points())},
                        {"radius", rounded_coordinate(geometry.radius())},
                        {"layer", shape->layer},
                        {"color", format("#{:06x}", shape->color & 0xffffffU)},
                        {"entity", shape->entity ? JsonOutput(owner_id(shape->entity)) : JsonOutput()},
                        {"text", label != nullptr ? label->text : ""}});
}

} // namespace

JsonOutput stage_json(const Frame& frame) {
    constexpr std::size_t most_in_view = 2000;
    constexpr std::size_t most_at_first = 150;
    if (!frame.game.shapes)
        return nullptr;
    const std::optional<Box>& view = frame.request.view;
    const Vec2 middle = view ? view->center() : frame.shapes.empty() ? Vec2() : bounds_of(frame.shapes[0]).center();
    const std::size_t most = view ? most_in_view : most_at_first;
    const std::vector<const DebugShape*> within = shapes_within(frame.shapes, view);
    const std::vector<const DebugShape*> drawn = nearest_shapes(within, middle, most);
    const std::vector<DebugShape> others =
        frame.other != nullptr ? frame.game.shapes(*frame.other) : std::vector<DebugShape>();
    std::vector<const DebugShape*> selected;
    for (const DebugShape& shape : frame.shapes)
        if (frame.selected && shape.entity == frame.selected)
            selected.push_back(&shape);
    return json_record({{"shapes", json_list(drawn, shape_json)},
                        {"others", json_list(nearest_shapes(shapes_within(others, view), middle, most), shape_json)},
                        {"omitted", within.size() - drawn.size()},
                        {"bounds", bounds_json(drawn)},
                        {"selectedBounds", bounds_json(selected)}});
}

} // namespace reprise::studio
