#include "space/box_tree.hpp"

#include <algorithm>

namespace reprise::space::stages {

BoxTree::BoxTree(std::span<const Box> boxes) {
    std::vector<Centre> centres;
    centres.reserve(boxes.size());
    for (const Box& box : boxes)
        centres.push_back({box.center(), static_cast<std::uint32_t>(centres.size())});
    nodes_.reserve(2 * boxes.size());
    if (!boxes.empty())
        add(boxes, centres);
}

// Splits at the median along the axis on which the centres spread most. Indices break ties, so every standard library
// builds the same tree.
void BoxTree::add(std::span<const Box> boxes, std::span<Centre> centres) {
    if (centres.size() == 1) {
        nodes_.push_back({boxes[centres[0].index], centres[0].index, true, false});
        return;
    }
    Box spread{centres[0].point, centres[0].point};
    for (const Centre& centre : centres)
        spread = merged(spread, {centre.point, centre.point});
    const bool splits_x = spread.size().x >= spread.size().y;
    const std::size_t half = centres.size() / 2;
    std::nth_element(centres.begin(), centres.begin() + static_cast<std::ptrdiff_t>(half), centres.end(),
                     [&](const Centre& a, const Centre& b) {
                         const std::int64_t first = (splits_x ? a.point.x : a.point.y).raw();
                         const std::int64_t second = (splits_x ? b.point.x : b.point.y).raw();
                         return first != second ? first < second : a.index < b.index;
                     });
    const std::size_t at = nodes_.size();
    nodes_.emplace_back();
    add(boxes, centres.first(half));
    const std::size_t link = nodes_.size();
    add(boxes, centres.subspan(half));
    nodes_[at] = {merged(nodes_[at + 1].box, nodes_[link].box), static_cast<std::uint32_t>(link), false, splits_x};
}

} // namespace reprise::space::stages
