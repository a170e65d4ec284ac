// A hierarchical uniform grid, which `build` makes anew from the inserted shapes.
//
// Each shape goes to the finest level whose cells are at least as large as it is, and there into one cell only: that of
// its lower left corner. A query makes up for this by also looking left and down by the size of the level's largest
// shape. So no shape is stored or found twice, and one huge shape does not slow the search for small ones.
//
// Cells map to buckets: one each if the level's shapes lie close together, and otherwise by a hash of the row. A
// counting sort puts the shapes into one array in the order of their buckets, so a row of cells is one run of memory. A
// query scans those runs with coarse 32-bit boxes, and reads a shape itself only if its coarse box touches the query's.
//
// Every answer is sorted at the end, so it depends neither on the order of insertion nor on the cell size.
#include <reprise/space/grid.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <tuple>
#include <utility>

#include <reprise/space/overlap.hpp>

#include "space/arithmetic.hpp"
#include "space/ray_caster.hpp"

namespace reprise::space {
namespace {

// Each level's cells are four times as wide as the last one's, up to a quarter of the range of `Fixed`.
constexpr int shift_per_level = 2;
constexpr int widest_shift = 62;
constexpr std::size_t most_levels = 64 / shift_per_level + 1;
constexpr std::size_t most_items = std::size_t{1} << 30;
constexpr int coarse_bits_per_cell = 6;
constexpr std::int64_t coarse_limit = (1 << 30) - 1; // So that no difference of two overflows.
constexpr std::size_t most_buckets_per_item = 3;
constexpr Fixed radius_of_box = -1;

// Rounding can put a hit's point slightly off its ray or its shape, but always by less than this.
constexpr Vec2 rounding_margin{Fixed::from_raw(16), Fixed::from_raw(16)};

bool touches(const Box& a, const Box& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

// How many cells lie beyond that of `low`, up to that of `high`.
std::uint64_t cells_beyond(Fixed low, Fixed high, int shift) {
    return static_cast<std::uint64_t>(high.raw() >> shift) - static_cast<std::uint64_t>(low.raw() >> shift);
}

Box merged(const Box& a, const Box& b) {
    return {{min(a.min.x, b.min.x), min(a.min.y, b.min.y)}, {max(a.max.x, b.max.x), max(a.max.y, b.max.y)}};
}

// The least shift such that 2^shift is at least `steps`.
int shift_to_hold(std::uint64_t steps) {
    return steps == 0 ? 0 : 64 - std::countl_zero(steps - 1);
}

bool comes_before(const Grid::Hit& a, const Grid::Hit& b) {
    return std::tie(a.distance, a.id, a.normal.x, a.normal.y, a.point.x, a.point.y) <
           std::tie(b.distance, b.id, b.normal.x, b.normal.y, b.point.x, b.point.y);
}

template <class T>
void sort_without_repeats(std::vector<T>& values) {
    if (values.size() < 2)
        return;
    std::sort(values.begin(), values.end());
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

} // namespace

template <class Function>
auto Grid::Item::with_shape(const Function& function) const {
    if (radius < 0)
        return function(bounds);
    // A circle's bounds may be cut off at one end of an axis, but never at both.
    const auto middle = [&](Fixed low, Fixed high) { return low != Fixed::lowest() ? low + radius : high - radius; };
    return function(Circle{{middle(bounds.min.x, bounds.max.x), middle(bounds.min.y, bounds.max.y)}, radius});
}

void Grid::Level::choose_buckets() {
    const std::uint64_t most = most_buckets_per_item * count;
    const std::uint64_t across = std::min(cells_beyond(extent.min.x, extent.max.x, shift), most) + 1;
    const std::uint64_t up = std::min(cells_beyond(extent.min.y, extent.max.y, shift), most) + 1;
    const bool is_cut_off = std::max({-coarse.left, -coarse.bottom, coarse.right, coarse.top}) == coarse_limit;
    is_dense = across * up <= most && !is_cut_off;
    buckets = is_dense ? static_cast<std::uint32_t>(across * up) : std::bit_ceil(count);
    if (is_dense) {
        columns = static_cast<std::int64_t>(across);
        origin = first_bucket - (extent.min.y.raw() >> shift) * columns - (extent.min.x.raw() >> shift);
    }
}

// Only the row is hashed, and the column is added, so that neighbouring cells of a row have neighbouring buckets.
inline std::uint32_t Grid::Level::bucket(std::int64_t column, std::int64_t row) const {
    if (is_dense)
        return static_cast<std::uint32_t>(origin + row * columns + column);
    constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    std::uint64_t scattered = static_cast<std::uint64_t>(row) * golden_ratio;
    scattered = ((scattered ^ (scattered >> 32)) * golden_ratio) >> 32;
    return first_bucket + (static_cast<std::uint32_t>(scattered + static_cast<std::uint64_t>(column)) & (buckets - 1));
}

inline Grid::CoarseBox Grid::coarse_box(const Box& box) const {
    const auto scaled = [&](Fixed number) {
        return static_cast<std::int32_t>(std::clamp(number.raw() >> coarse_shift_, -coarse_limit, coarse_limit));
    };
    return {scaled(box.min.x), scaled(box.min.y), scaled(box.max.x), scaled(box.max.y)};
}

void Grid::set_cell_size(Fixed cell_size) {
    REPRISE_EXPECTS_OR_FAULT(cell_size > 0, "a grid's cell size must be positive");
    const int shift = shift_to_hold(detail::magnitude(cell_size.raw()));
    if (std::exchange(cell_shift_, shift) != shift)
        changed_ = true;
}

void Grid::clear() {
    size_ = 0;
    built_ = true;
}

void Grid::overwrite(const Box& bounds, Fixed radius, Id id, Layers layers) {
    changed_ = true;
    if (size_++ == inserted_.size())
        inserted_.emplace_back();
    inserted_[size_ - 1] = {bounds, radius, id, layers};
}

// Compares the shape with the one in the same place before `clear`, so that `build` can tell when nothing has changed.
inline void Grid::insert(const Box& bounds, Fixed radius, Id id, Layers layers) {
    if (changed_ || size_ >= places_.size())
        return overwrite(bounds, radius, id, layers);
    const Item& old = inserted_[size_];
    if (old.bounds != bounds || old.radius != radius || old.id != id || old.layers != layers)
        return overwrite(bounds, radius, id, layers);
    ++size_;
}

void Grid::insert(Id id, const Box& box, Layers layers) {
    built_ = false;
    if (!box.empty())
        insert(box, radius_of_box, id, layers);
}

void Grid::insert(Id id, const Circle& circle, Layers layers) {
    built_ = false;
    if (!circle.empty())
        insert(bounds_of(circle), circle.radius, id, layers);
}

void Grid::build() {
    REPRISE_EXPECTS_OR_FAULT(size() <= most_items, "a grid holds at most 2^30 shapes");
    built_ = true;
    if (!std::exchange(changed_, false) && size() == by_bucket_.size())
        return;
    // Room for the worst spread over levels, so that only holding more shapes than before allocates.
    levels_.reserve(most_levels);
    bucket_starts_.reserve(most_buckets_per_item * inserted_.capacity() + 1);
    places_.reserve(inserted_.capacity());
    by_bucket_.reserve(inserted_.capacity());
    coarse_boxes_.reserve(inserted_.capacity());
    places_.resize(size());
    coarse_boxes_.resize(size());
    coarse_shift_ = std::max(cell_shift_ - coarse_bits_per_cell, 0);
    by_bucket_.resize(size());

    std::array<Level, most_levels> levels;
    for (std::size_t item = 0; item < size(); ++item) {
        const Box& box = inserted_[item].bounds;
        const std::uint64_t width = steps_between(box.min.x, box.max.x);
        const std::uint64_t height = steps_between(box.min.y, box.max.y);
        const int excess = std::max(shift_to_hold(std::max(width, height)) - cell_shift_, 0);
        const int index = (excess + shift_per_level - 1) / shift_per_level;
        Level& level = levels[index];
        level.shift = std::min(cell_shift_ + index * shift_per_level, widest_shift);
        level.extent = level.count++ == 0 ? box : merged(level.extent, box);
        level.widest = std::max(level.widest, width);
        level.tallest = std::max(level.tallest, height);
        level.layers |= inserted_[item].layers.belongs_to;
        places_[item] = static_cast<std::uint32_t>(index);
    }

    levels_.clear();
    std::uint32_t buckets = 0;
    for (Level& level : levels) {
        if (level.count == 0)
            continue;
        level.first_bucket = buckets;
        level.coarse = coarse_box(level.extent);
        level.choose_buckets();
        buckets += level.buckets;
        levels_.push_back(level);
    }

    // A counting sort. The sums give each bucket's end, and filling the bucket backwards turns that into its start.
    bucket_starts_.assign(buckets + 1, 0);
    for (std::size_t item = 0; item < size(); ++item) {
        const Level& level = levels[places_[item]];
        const Vec2 corner = inserted_[item].bounds.min;
        places_[item] = level.bucket(corner.x.raw() >> level.shift, corner.y.raw() >> level.shift);
        ++bucket_starts_[places_[item]];
    }
    std::partial_sum(bucket_starts_.begin(), bucket_starts_.end(), bucket_starts_.begin());
    for (std::size_t item = 0; item < size(); ++item)
        places_[item] = --bucket_starts_[places_[item]];
    // A loop of its own, so that its scattered writes do not wait on scattered reads.
    for (std::size_t item = 0; item < size(); ++item)
        by_bucket_[places_[item]] = inserted_[item];
    for (std::size_t item = 0; item < size(); ++item)
        coarse_boxes_[item] = coarse_box(by_bucket_[item].bounds);
}

std::span<const Grid::Level> Grid::built_levels() const {
    REPRISE_EXPECTS_OR_FAULT(built_, "call Grid::build after the last insert and before asking");
    return {levels_.data(), size_ != 0 ? levels_.size() : 0};
}

template <class Visit>
void Grid::visit_level(const Level& level, const Visit& visit) const {
    const std::uint32_t first = bucket_starts_[level.first_bucket];
    for (std::uint32_t item = first; item < first + level.count; ++item)
        visit(by_bucket_[item]);
}

// Visits the items of a run of buckets whose coarse boxes touch `coarse`.
template <class Visit>
inline void Grid::visit_buckets(std::uint32_t first, std::uint32_t end, const CoarseBox& coarse,
                                const Visit& visit) const {
    for (std::uint32_t index = bucket_starts_[first], last = bucket_starts_[end]; index != last; ++index) {
        // The OR is negative if any difference is. That makes one unpredictable branch in place of four.
        const CoarseBox& other = coarse_boxes_[index];
        if (((coarse.right - other.left) | (other.right - coarse.left) | (coarse.top - other.bottom) |
             (other.top - coarse.bottom)) >= 0)
            visit(by_bucket_[index]);
    }
}

// As `visit_cells`, for a level whose cells share buckets. If the area covers more cells than there are shapes, it is
// cheaper to visit every shape. A row's run of buckets may wrap around the end of the level's.
template <class Visit>
void Grid::visit_hashed_cells(const Level& level, const Box& area, const Visit& visit) const {
    if (!touches(area, level.extent))
        return;
    const auto cell_range = [&](Fixed low, Fixed high, Fixed lowest, Fixed highest, std::uint64_t longest) {
        const bool reaches_end = low <= lowest || steps_between(low, lowest) <= longest;
        const Fixed first = reaches_end ? lowest : low - Fixed::from_raw(static_cast<std::int64_t>(longest));
        const std::uint64_t beyond = cells_beyond(first, min(high, highest), level.shift);
        return std::pair(first.raw() >> level.shift, std::min<std::uint64_t>(beyond, level.count) + 1);
    };
    const Box& extent = level.extent;
    const auto [column, columns] = cell_range(area.min.x, area.max.x, extent.min.x, extent.max.x, level.widest);
    const auto [first_row, rows] = cell_range(area.min.y, area.max.y, extent.min.y, extent.max.y, level.tallest);
    if (columns * rows > level.count)
        return visit_level(level, visit);
    const CoarseBox coarse = coarse_box(area);
    const std::uint32_t end_bucket = level.first_bucket + level.buckets;
    for (std::uint64_t passed = 0; passed < rows; ++passed) {
        const std::int64_t row = first_row + static_cast<std::int64_t>(passed);
        const auto visit_in_row = [&](const Item& item) {
            if (item.bounds.min.y.raw() >> level.shift == row) // Rows share buckets.
                visit(item);
        };
        const std::uint32_t first = level.bucket(column, row);
        const std::uint32_t end = first + static_cast<std::uint32_t>(columns);
        visit_buckets(first, std::min(end, end_bucket), coarse, visit_in_row);
        if (end > end_bucket)
            visit_buckets(level.first_bucket, level.first_bucket + (end - end_bucket), coarse, visit_in_row);
    }
}

// Visits, once each, the level's items whose bounds touch `area`, which is not empty. `coarse` is its coarse box.
template <class Visit>
inline void Grid::visit_cells(const Level& level, const Box& area, const CoarseBox& coarse, const Visit& visit) const {
    const auto visit_touching = [&](const Item& item) {
        if (touches(item.bounds, area))
            visit(item);
    };
    if (!level.is_dense)
        return visit_hashed_cells(level, area, visit_touching);
    const int shift = level.shift - coarse_shift_;
    const auto first_cell = [&](std::int64_t low, std::uint64_t longest, std::int64_t lowest) {
        return std::max(low - static_cast<std::int64_t>(longest >> coarse_shift_) - 1, lowest) >> shift;
    };
    const auto last_cell = [&](std::int32_t high, std::int32_t highest) {
        return std::int64_t{std::min(high, highest)} >> shift;
    };
    const std::int64_t column = first_cell(coarse.left, level.widest, level.coarse.left);
    const std::int64_t columns = last_cell(coarse.right, level.coarse.right) - column + 1;
    const std::int64_t last_row = last_cell(coarse.top, level.coarse.top);
    for (auto row = first_cell(coarse.bottom, level.tallest, level.coarse.bottom); row <= last_row && columns > 0;
         ++row) {
        const std::int64_t first = level.origin + row * level.columns + column;
        visit_buckets(static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(first + columns), coarse,
                      visit_touching);
    }
}

template <class Shape, class Visit>
void Grid::visit_overlaps(const Shape& area, LayerMask mask, const Visit& visit) const {
    const std::span<const Level> levels = built_levels();
    if (area.empty())
        return;
    const Box reach = bounds_of(area);
    const CoarseBox coarse = coarse_box(reach);
    const auto test = [&](const Item& item) {
        if ((item.layers.belongs_to & mask) != 0 &&
            item.with_shape([&](const auto& shape) { return overlaps(area, shape); }))
            visit(item);
    };
    for (const Level& level : levels)
        if ((level.layers & mask) != 0)
            visit_cells(level, reach, coarse, test);
}

// A ray that meets the seam of two boxes touches a corner of each, and one of the corner's faces is inside the other
// box. A floor of tiles would then report a wall. So for a hit at a corner, this probes just outside both faces, and
// gives the other face's normal if only the face that was hit is covered.
Vec2 Grid::exposed_normal(const Box& box, const RayHit& hit, LayerMask mask) const {
    const auto side = [](Fixed at, Fixed low, Fixed high) {
        const std::uint64_t to_low = steps_between(low, at);
        const std::uint64_t to_high = steps_between(at, high);
        return std::min(to_low, to_high) > detail::magnitude(rounding_margin.x.raw()) ? 0 : to_low < to_high ? -1 : 1;
    };
    const Vec2 other = hit.normal.x != 0 ? Vec2{0, side(hit.point.y, box.min.y, box.max.y)}
                                         : Vec2{side(hit.point.x, box.min.x, box.max.x), 0};
    if (other == Vec2{} || hit.normal == Vec2{})
        return hit.normal;
    const Vec2 outward = hit.normal + other;
    const Vec2 corner{outward.x < 0 ? box.min.x : box.max.x, outward.y < 0 ? box.min.y : box.max.y};
    const auto is_covered = [&](Vec2 face, Vec2 along) {
        bool covered = false;
        const Box beside = Box::between(corner, saturating_add(corner, (face - along) * Fixed::epsilon()));
        visit_overlaps(beside, mask, [&](const Item&) { covered = true; });
        return covered;
    };
    return is_covered(hit.normal, other) && !is_covered(other, hit.normal) ? other : hit.normal;
}

// On each level, cuts the ray into segments of one cell's length and queries each segment's bounding box. Several
// segments may find the same shape, but only the one that the hit's distance falls in reports it. `visit` may shorten
// the ray, which is how `cast` stops early.
template <class Visit>
void Grid::visit_hits(Ray& ray, LayerMask mask, const Visit& visit) const {
    const RayCaster path{ray.origin, detail::Heading(ray.direction)};
    if (ray.direction == Vec2{})
        ray.max_distance = min(ray.max_distance, 0);
    for (const Level& level : built_levels()) {
        const Box extent = grown(level.extent, rounding_margin);
        const auto arrival = path.hit(extent);
        if (!arrival || (level.layers & mask) == 0)
            continue;
        Fixed from = arrival->distance;
        Fixed to;
        const auto test = [&](const Item& item) {
            if ((item.layers.belongs_to & mask) == 0)
                return;
            auto hit = item.with_shape([&](const auto& shape) { return path.hit(shape); });
            if (!hit || hit->distance < from || hit->distance > min(to, ray.max_distance))
                return;
            if (item.radius < 0)
                hit->normal = exposed_normal(item.bounds, *hit, mask);
            visit(Hit{*hit, item.id});
        };
        for (std::uint32_t segments = 0; from <= ray.max_distance; ++segments, from = to + Fixed::epsilon()) {
            to = saturating_add(from, Fixed::from_raw(std::int64_t{1} << level.shift));
            // A long walk through empty cells would cost more than testing every shape.
            if (segments == level.count || to == Fixed::highest()) {
                to = Fixed::highest();
                visit_level(level, test);
                break;
            }
            const Box segment = grown(Box::between(path.point_at(from), path.point_at(to)), rounding_margin);
            if (!touches(segment, extent))
                break;
            visit_cells(level, segment, coarse_box(segment), test);
        }
    }
}

void Grid::query(const Box& area, std::vector<Id>& found, LayerMask mask) const {
    found.clear();
    visit_overlaps(area, mask, [&](const Item& item) { found.push_back(item.id); });
    sort_without_repeats(found);
}

void Grid::query(const Circle& area, std::vector<Id>& found, LayerMask mask) const {
    found.clear();
    visit_overlaps(area, mask, [&](const Item& item) { found.push_back(item.id); });
    sort_without_repeats(found);
}

void Grid::pairs(std::vector<Pair>& found) const {
    found.clear();
    for (const Level& level : built_levels())
        visit_level(level, [&](const Item& item) {
            item.with_shape([&](const auto& shape) {
                this->visit_overlaps(shape, item.layers.collides_with, [&](const Item& other) {
                    if (item.id < other.id && can_collide(item.layers, other.layers))
                        found.push_back({item.id, other.id});
                });
            });
        });
    sort_without_repeats(found);
}

void Grid::cast_all(const Ray& ray, std::vector<Hit>& found, LayerMask mask) const {
    found.clear();
    Ray whole = ray;
    visit_hits(whole, mask, [&](const Hit& hit) { found.push_back(hit); });
    std::sort(found.begin(), found.end(), comes_before);
}

std::optional<Grid::Hit> Grid::cast(const Ray& ray, LayerMask mask) const {
    std::optional<Hit> first;
    Ray rest = ray;
    visit_hits(rest, mask, [&](const Hit& hit) {
        if (!first || comes_before(hit, *first))
            first = hit;
        rest.max_distance = first->distance;
    });
    return first;
}

} // namespace reprise::space
