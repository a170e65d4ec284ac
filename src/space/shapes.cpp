#include <reprise/space/shapes.hpp>

#include "space/arithmetic.hpp"

namespace reprise::space {

Box bounds(const Circle& circle) {
    return bounds_of(circle);
}

Vec2 nearest_point(const Box& box, Vec2 point) {
    return {clamp(point.x, box.min.x, box.max.x), clamp(point.y, box.min.y, box.max.y)};
}

} // namespace reprise::space

// shapes.hpp declares these as compiled, so that games need not instantiate them.
template const reprise::Type& reprise::type_of<reprise::space::Box>();
template const reprise::Type& reprise::type_of<reprise::space::Circle>();
