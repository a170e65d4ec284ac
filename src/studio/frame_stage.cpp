#include <reprise/core/math.hpp>
#include <reprise/space/overlap.hpp>

#include "core/format.hpp"
#include "studio/frame.hpp"

namespace reprise::studio {
namespace {

using reprise::detail::format;
using space::Box;

Box bounds_of(const DebugShape& shape) {
    if (const auto* box = std::get_if<Box>(&shape.figure))
        return *box;
    if (const auto* circle = std::get_if<space::Circle>(&shape.figure))
        return space::bounds(*circle);
    if (const auto* line = std::get_if<DebugShape::Line>(&shape.figure))
        return Box::between(line->from, line->to);
    const Vec2 at = std::get<DebugShape::Label>(shape.figure).at;
    return {at, at};
}

std::string points_json(Vec2 first, Vec2 second) {
    return format("[{:.9g},{:.9g},{:.9g},{:.9g}]", first.x.to_double(), first.y.to_double(), second.x.to_double(),
                  second.y.to_double());
}

std::string bounds_json(std::span<const DebugShape* const> shapes) {
    if (shapes.empty())
        return "null";
    Box all = bounds_of(*shapes.front());
    for (const DebugShape* shape : shapes) {
        const Box box = bounds_of(*shape);
        all = {{min(all.min.x, box.min.x), min(all.min.y, box.min.y)},
               {max(all.max.x, box.max.x), max(all.max.y, box.max.y)}};
    }
    return points_json(all.min, all.max);
}

/// In the game's order. Of too many, those nearest to `middle`.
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
        if (const Box box = bounds_of(shape); !box.empty() && (!view || space::overlaps(*view, box)))
            within.push_back(&shape);
    return within;
}

std::string shape_json(const DebugShape* shape) {
    constexpr std::array<std::string_view, 4> kinds{"box", "circle", "line", "label"};
    const auto* line = std::get_if<DebugShape::Line>(&shape->figure);
    const auto* label = std::get_if<DebugShape::Label>(&shape->figure);
    const Box box = bounds_of(*shape);
    return json_object({{"kind", json_quote(kinds[shape->figure.index()])},
                        {"points", line != nullptr ? points_json(line->from, line->to) : points_json(box.min, box.max)},
                        {"layer", json_quote(shape->layer)},
                        {"color", format("\"#{:06x}\"", shape->color & 0xffffffU)},
                        {"entity", shape->entity ? owner_json(shape->entity) : "null"},
                        {"text", json_quote(label != nullptr ? label->text : "")}});
}

} // namespace

std::string stage_json(const Frame& frame) {
    constexpr std::size_t most_in_view = 2000;
    constexpr std::size_t most_at_first = 150;
    if (!frame.session.debuggee().shapes)
        return "null";
    const std::optional<Box>& view = frame.request.view;
    const Vec2 middle = view ? view->center() : frame.shapes.empty() ? Vec2() : bounds_of(frame.shapes[0]).center();
    const std::size_t most = view ? most_in_view : most_at_first;
    const std::vector<const DebugShape*> within = shapes_within(frame.shapes, view);
    const std::vector<const DebugShape*> shown = nearest_shapes(within, middle, most);
    const std::vector<DebugShape> others =
        frame.other != nullptr ? shapes_of(frame.session, *frame.other) : std::vector<DebugShape>();
    std::vector<const DebugShape*> selected;
    for (const DebugShape& shape : frame.shapes)
        if (frame.selected && shape.entity == frame.selected)
            selected.push_back(&shape);
    return json_object({{"shapes", json_array(shown, shape_json)},
                        {"others", json_array(nearest_shapes(shapes_within(others, view), middle, most), shape_json)},
                        {"omitted", std::to_string(within.size() - shown.size())},
                        {"bounds", bounds_json(shown)},
                        {"selectedBounds", bounds_json(selected)}});
}

} // namespace reprise::studio
