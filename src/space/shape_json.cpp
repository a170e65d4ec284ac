#include <reprise/space/shape_json.hpp>

#include "core/internal/reflect.hpp"

namespace reprise::space {

std::optional<Shape> read_shape(ObjectReader& object) {
    const auto kind = object.choice(object.required("kind"), detail::names_of(type_of<ShapeKind>().enumerators));
    StoredShape parts{static_cast<ShapeKind>(kind.value_or(0)), {}, {}};
    const Json* points = object.required("points");
    bool is_whole = kind && points != nullptr && points->kind() == Json::Kind::array;
    for (const Json& item : object.array(points)) {
        const auto point = object.vec2(&item, -coordinate_limit, coordinate_limit);
        is_whole = is_whole && point;
        parts.points.push_back(point.value_or(Vec2{}));
    }
    const auto number = [&](const Json* value, Fixed least, Fixed most) {
        const auto read = object.fixed(value, least, most);
        is_whole = is_whole && (read || value == nullptr);
        return read.value_or(0);
    };
    const bool is_round = parts.kind == ShapeKind::circle || parts.kind == ShapeKind::capsule;
    const Json* radius = is_round ? object.required("radius") : object.optional("radius");
    parts.radius = number(radius, 0, coordinate_limit);
    const Fixed turn = radians(number(object.optional("degrees"), -360, 360));
    if (!is_whole || (is_round && radius == nullptr))
        return {};
    const Result<Shape> shape = Shape::from(parts);
    if (const Result<> valid = shape.and_then([](const Shape& read) { return reprise_validate(read); }); !valid) {
        object.report(valid.error().text(), points->location());
        return {};
    }
    const Vec2 middle = bounds(*shape).center();
    return shape->moved(-middle).rotated(turn).moved(middle);
}

} // namespace reprise::space
