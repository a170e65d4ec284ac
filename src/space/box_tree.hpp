#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "space/arithmetic.hpp"

namespace reprise::space::stages {

/// A bounding volume hierarchy over boxes that never change. Unlike `Grid` it has no cell size to choose, and a query
/// needs no list for its results, so a shared stage can answer without allocating.
class BoxTree {
public:
    BoxTree() = default;
    explicit BoxTree(std::span<const Box> boxes);

    [[nodiscard]] Box extent() const { return nodes_.empty() ? Box{} : nodes_[0].box; }

    /// Calls `visit` with the index of each box that `accepts` takes, and that lies in larger boxes which it takes too.
    /// Boxes come roughly in order along `direction`, so a cast can soon shorten itself.
    template <class Accepts, class Visit>
    void search(const Accepts& accepts, const Visit& visit, Vec2 direction = {}) const {
        if (nodes_.empty())
            return;
        std::array<std::uint32_t, 34> waiting{}; // Each level halves the boxes, and leaves one node waiting.
        for (std::size_t count = 1; count > 0;) {
            const std::uint32_t at = waiting[--count];
            const Node& node = nodes_[at];
            if (!accepts(node.box))
                continue;
            if (node.is_leaf) {
                visit(node.link);
                continue;
            }
            const bool backward = (node.splits_x ? direction.x : direction.y) < 0;
            waiting[count++] = backward ? at + 1 : node.link;
            waiting[count++] = backward ? node.link : at + 1;
        }
    }

    /// Calls `visit` with the index of each box that meets `area`.
    template <class Visit>
    void query(const Box& area, const Visit& visit) const {
        search([&](const Box& box) { return touches(box, area); }, visit);
    }

private:
    struct Node {
        Box box;
        std::uint32_t link = 0; ///< A leaf's box, or else the second child. The first child is the next node.
        bool is_leaf = false;
        bool splits_x = false;
    };
    struct Centre {
        Vec2 point;
        std::uint32_t index = 0;
    };

    void add(std::span<const Box> boxes, std::span<Centre> centres);

    std::vector<Node> nodes_;
};

} // namespace reprise::space::stages
