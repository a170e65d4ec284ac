#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <reprise/space/casts.hpp>
#include <reprise/space/layers.hpp>
#include <reprise/space/shapes.hpp>

namespace reprise::space {

/// Finds shapes by position. On each tick, call `clear`, `insert` everything, call `build`, and then query.
///
/// It is unbounded, and takes shapes of any size. Results are the same as from testing every shape, in an order that
/// depends neither on the order of insertion nor on the cell size. It allocates nothing once the grid and the result
/// vectors have grown to their working size. Many threads may query at once. Querying after `insert` without `build` is
/// a broken precondition.
class Grid {
public:
    /// The game's id for a shape, such as an entity's bits. Several shapes may share one.
    using Id = std::uint64_t;

    /// A ray's hit, with the id of the shape that it hit.
    struct Hit : RayHit {
        Id id = 0;

        friend constexpr bool operator==(const Hit&, const Hit&) = default;
    };

    /// A sweep's impact, with the id of the shape that it met.
    struct Contact : Impact {
        Id id = 0;

        friend constexpr bool operator==(const Contact&, const Contact&) = default;
    };

    /// Two ids, the lower first.
    struct Pair {
        Id first = 0;
        Id second = 0;

        friend constexpr std::strong_ordering operator<=>(const Pair&, const Pair&) = default;
    };

    /// An empty grid with cells of size 1.
    Grid() = default;

    /// An empty grid; see `set_cell_size`.
    explicit Grid(Fixed cell_size) { set_cell_size(cell_size); }

    /// Tunes speed only, from the next `build` on. Choose about the size of a typical query. It must be positive, and
    /// is rounded up to a power of two.
    void set_cell_size(Fixed cell_size);

    /// Removes every shape and keeps the memory.
    void clear();

    /// Adds a shape, unless it is empty.
    void insert(Id id, const Box& box, Layers layers = {});
    void insert(Id id, const Circle& circle, Layers layers = {});
    void insert(Id id, const Shape& shape, Layers layers = {});

    /// Sorts the shapes into cells, in linear time. It does no work if the shapes and their order are the same as at
    /// the last `build`, so keep shapes that seldom move in a separate grid.
    void build();

    /// How many shapes it holds.
    [[nodiscard]] std::size_t size() const { return size_; }

    /// Replaces `found` with the ids of the shapes that overlap `area` and belong to a layer in `mask`:
    /// ascending, each once.
    void query(const Box& area, std::vector<Id>& found, LayerMask mask = all_layers) const;
    void query(const Circle& area, std::vector<Id>& found, LayerMask mask = all_layers) const;
    void query(const Shape& area, std::vector<Id>& found, LayerMask mask = all_layers) const;

    /// Replaces `found` with the pairs of different ids whose shapes overlap and `can_collide`: ascending, each once.
    void pairs(std::vector<Pair>& found) const;

    /// Replaces `found` with a hit for each shape on `ray` that belongs to a layer in `mask`, ordered by distance,
    /// then id, then normal. At a corner the normal is that of a face which no other such shape covers.
    void cast_all(const Ray& ray, std::vector<Hit>& found, LayerMask mask = all_layers) const;

    /// The first hit that `cast_all` would give, without looking beyond it.
    [[nodiscard]] std::optional<Hit> cast(const Ray& ray, LayerMask mask = all_layers) const;

    /// Replaces `found` with what `space::sweep` gives for each shape that belongs to a layer in `mask`, ordered by
    /// time, then id, then normal.
    void sweep_all(const Shape& moving, Vec2 motion, std::vector<Contact>& found, LayerMask mask = all_layers) const;

    /// The first of those impacts, at a time when `moving` overlaps none of the shapes, unless it did at the start.
    /// At the seam of two shapes it is the impact with their surface, and not that with a corner which lies in it.
    [[nodiscard]] std::optional<Contact> sweep(const Shape& moving, Vec2 motion, LayerMask mask = all_layers) const;

private:
    struct Item {
        Box bounds;
        Fixed radius; // Of a circle. It is -1 for a box; lower values count an index of `others_` from the lowest.
        Id id = 0;
        Layers layers;
    };

    // Bounds rounded down to 1/64 of a cell. Two of these touch if the exact bounds do, and a scan reads a quarter as
    // many bytes as it would of `Item`s.
    struct CoarseBox {
        std::int32_t left = 0;
        std::int32_t bottom = 0;
        std::int32_t right = 0;
        std::int32_t top = 0;
    };

    // A uniform grid for shapes no larger than its cells. Each is kept once, in the cell of its lowest corner.
    struct Level {
        int shift = 0; // A cell is 2^shift steps wide.
        Box extent;
        std::uint64_t widest = 0;
        std::uint64_t tallest = 0;
        LayerMask layers = 0;
        std::uint32_t count = 0;
        std::uint32_t first_bucket = 0;
        std::uint32_t buckets = 0;

        // In a dense level each cell of the extent has a bucket to itself. In any other, cells share buckets by a hash.
        bool is_dense = false;
        std::int64_t columns = 0;
        std::int64_t origin = 0; // The bucket that the cell at 0, 0 would have.
        CoarseBox coarse;        // Of `extent`.

        void choose_buckets();
        [[nodiscard]] std::uint32_t bucket(std::int64_t column, std::int64_t row) const;
    };

    void insert(const Box& bounds, Fixed radius, Id id, Layers layers);
    void overwrite(const Box& bounds, Fixed radius, Id id, Layers layers);
    template <class Function>
    auto with_shape(const Item& item, const Function& function) const;
    [[nodiscard]] Shape shape_of(const Item& item) const;
    [[nodiscard]] CoarseBox coarse_box(const Box& box) const;
    [[nodiscard]] std::span<const Level> built_levels() const;
    template <class Visit>
    void visit_level(const Level& level, const Visit& visit) const;
    template <class Visit>
    void visit_buckets(std::uint32_t first, std::uint32_t end, const CoarseBox& coarse, const Visit& visit) const;
    template <class Visit>
    void visit_hashed_cells(const Level& level, const Box& area, const Visit& visit) const;
    template <class Visit>
    void visit_cells(const Level& level, const Box& area, const CoarseBox& coarse, const Visit& visit) const;
    template <class Area, class Visit>
    void visit_overlaps(const Area& area, LayerMask mask, const Visit& visit) const;
    [[nodiscard]] Vec2 exposed_normal(const Box& box, const RayHit& hit, LayerMask mask) const;
    [[nodiscard]] Vec2 exposed_normal(std::span<const Vec2> corners, const RayHit& hit, LayerMask mask) const;
    template <class Visit>
    void visit_hits(Ray& ray, LayerMask mask, const Visit& visit) const;
    template <class Visit>
    void visit_near(const Box& area, LayerMask mask, const Visit& visit) const;
    template <class Visit>
    void visit_impacts(const Shape& moving, Vec2 motion, LayerMask mask, const Fixed& until, const Visit& visit) const;
    [[nodiscard]] Contact exposed_contact(const Shape& moving, Vec2 motion, LayerMask mask, const Contact& first,
                                          Fixed stop) const;

    int cell_shift_ = Fixed::fraction_bits;
    int coarse_shift_ = 0;
    bool built_ = true;
    bool changed_ = false; // Since the shapes were last sorted.
    std::size_t size_ = 0;
    std::vector<Item> inserted_; // Those from `size_` on are left from before `clear`.
    std::vector<Shape> others_;  // Those that are neither boxes nor circles.
    std::vector<Item> by_bucket_;
    std::vector<CoarseBox> coarse_boxes_; // Of `by_bucket_`.
    std::vector<std::uint32_t> places_;   // While building: each shape's level, then its bucket, then its index.
    std::vector<std::uint32_t> bucket_starts_;
    std::vector<Level> levels_;
};

} // namespace reprise::space
