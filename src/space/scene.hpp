#pragma once

#include <reprise/space/mover.hpp>

#include "space/stage_index.hpp"

namespace reprise::space::stages {

/// An edge of a stage, or a platform.
struct Part {
    const Stage::Edge* edge = nullptr;
    const Obstacle* platform = nullptr;
    Vec2 offset; ///< From where a platform is to where the scene sees it.

    [[nodiscard]] Shape shape() const { return edge != nullptr ? shape_of(*edge) : platform->shape.moved(offset); }
    [[nodiscard]] const Material& material() const { return edge != nullptr ? edge->material : platform->material; }
};

struct PartHit {
    Fixed time;
    Vec2 normal;
    Part part;
};

/// How far `shape` reaches from `origin` along `direction`, which has length 1.
[[nodiscard]] Fixed extent_along(const Shape& shape, Vec2 direction, Vec2 origin);

/// Whether a one-way `surface` stops something that meets it with this `normal`.
[[nodiscard]] bool stops_from_its_side(const Shape& surface, const Material& material, Vec2 normal);

/// What a shape can run into: some layers of a stage, and the platforms.
struct Scene {
    /// Which platforms count, and where.
    enum class Platforms : std::uint8_t { before_their_move, only_still, after_their_move };

    const Stage& stage;
    LayerMask mask = all_layers;
    std::span<const Obstacle> platforms{};
    Platforms view = Platforms::after_their_move;
    bool has_one_ways = true;

    [[nodiscard]] bool counts(const Material& material) const {
        return (material.layers & mask) != 0 && (has_one_ways || !material.is_one_way());
    }

    /// Calls `visit` with each part whose bounds `accepts` takes.
    template <class Accepts, class Visit>
    void search(const Accepts& accepts, const Visit& visit) const {
        const Index& index = stage.index();
        index.edge_tree.search(accepts, [&](std::uint32_t at) {
            if (counts(index.edges[at].material))
                visit(Part{&index.edges[at], nullptr, {}});
        });
        for (const Obstacle& platform : platforms) {
            const Vec2 offset = view == Platforms::after_their_move ? Vec2{} : -platform.moved;
            if (counts(platform.material) && (view != Platforms::only_still || offset == Vec2{}) &&
                accepts(bounds(platform.shape).moved(offset)))
                visit(Part{nullptr, &platform, offset});
        }
    }

    template <class Visit>
    void query(const Box& area, const Visit& visit) const {
        search([&](const Box& box) { return touches(box, area); }, visit);
    }

    /// The first part that `shape` runs into. Platforms and one-way surfaces that it overlaps already let it pass.
    [[nodiscard]] std::optional<PartHit> first_hit(const Shape& shape, Vec2 motion) const;

    /// Whether `shape` overlaps a solid part.
    [[nodiscard]] bool blocks(const Shape& shape) const;
};

} // namespace reprise::space::stages
