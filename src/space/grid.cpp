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
#include "space/difference.hpp"
#include "space/free_time.hpp"
#include "space/plain_pairs.hpp"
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

// How many cells lie beyond that of `low`, up to that of `high`.
std::uint64_t cells_beyond(Fixed low, Fixed high, int shift) {
    return static_cast<std::uint64_t>(high.raw() >> shift) - static_cast<std::uint64_t>(low.raw() >> shift);
}

// The least shift such that 2^shift is at least `steps`.
int shift_to_hold(std::uint64_t steps) {
    return steps == 0 ? 0 : 64 - std::countl_zero(steps - 1);
}

bool comes_before(const Grid::Hit& a, const Grid::Hit& b) {
    return std::tie(a.distance, a.id, a.normal.x, a.normal.y, a.point.x, a.point.y) <
           std::tie(b.distance, b.id, b.normal.x, b.normal.y, b.point.x, b.point.y);
}

bool is_met_before(const Grid::Contact& a, const Grid::Contact& b) {
    return std::tie(a.time, a.id, a.normal.x, a.normal.y) < std::tie(b.time, b.id, b.normal.x, b.normal.y);
}

// A sweep stops short of what it meets by less than this.
Vec2 sweep_margin(Vec2 motion) {
    const Fixed margin = (abs(motion.x * rounding_margin.x) + abs(motion.y * rounding_margin.y)) + rounding_margin.x;
    return {margin, margin};
}

// Both shapes have been checked.
template <class A, class B>
bool overlap_in_grid(const A& a, const B& b) {
    if constexpr (std::is_same_v<A, Shape> || std::is_same_v<B, Shape>)
        return overlaps(a, b);
    else
        return plain_overlap(a, b);
}

// Whether `moving` has run into `obstacle` after a move by `offset`.
bool runs_into(const Shape& moving, Vec2 offset, const Shape& obstacle) {
    if (is_plain(moving) && is_plain(obstacle))
        return with_plain(moving, obstacle,
                          [&](const auto& a, const auto& b) { return plain_overlap(a.moved(offset), b); });
    return Difference(moving, obstacle).blocks(offset);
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
auto Grid::with_shape(const Item& item, const Function& function) const {
    const Box& box = item.bounds;
    const Fixed radius = item.radius;
    if (radius == radius_of_box)
        return function(box);
    if (radius < 0) [[unlikely]]
        return function(others_[static_cast<std::size_t>((radius - Fixed::lowest()).raw())]);
    // A circle's bounds may be cut off at one end of an axis, but never at both.
    const auto middle = [&](Fixed low, Fixed high) { return low != Fixed::lowest() ? low + radius : high - radius; };
    return function(Circle{{middle(box.min.x, box.max.x), middle(box.min.y, box.max.y)}, radius});
}

Shape Grid::shape_of(const Item& item) const {
    return with_shape(item, [](const auto& shape) { return Shape(shape); });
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
    others_.clear();
    built_ = true;
}

void Grid::overwrite(const Box& bounds, Fixed radius, Id id, Layers layers) {
    changed_ = true;
    if (size_++ == inserted_.size())
        inserted_.emplace_back();
    inserted_[size_ - 1] = {bounds, radius, id, layers};
}

// Compares the shape with the one in the same place before `clear`, so that `build` can tell when nothing has changed.
REPRISE_SPACE_INLINE inline void Grid::insert(const Box& bounds, Fixed radius, Id id, Layers layers) {
    if (changed_ || size_ >= places_.size())
        return overwrite(bounds, radius, id, layers);
    const Item& old = inserted_[size_];
    if (old.bounds != bounds || old.radius != radius || old.id != id || old.layers != layers)
        return overwrite(bounds, radius, id, layers);
    ++size_;
}

void Grid::insert(Id id, const Box& box, Layers layers) {
    built_ = false;
    if (box.empty())
        return detail::report_inside_out(box.min, box.max);
    insert(box, radius_of_box, id, layers);
}

void Grid::insert(Id id, const Circle& circle, Layers layers) {
    built_ = false;
    if (circle.empty())
        return detail::report_negative_radius(circle.center, circle.radius);
    insert(bounds_of(circle), circle.radius, id, layers);
}

// The cells hold only its bounds and its index, so a shape that changes within the same bounds needs no new sort.
void Grid::insert(Id id, const Shape& shape, Layers layers) {
    if (is_plain(shape))
        return with_plain(shape, [&](const auto& plain) { insert(id, plain, layers); });
    built_ = false;
    if (!detail::is_sound(shape))
        return;
    insert(bounds_of(shape), Fixed::lowest() + detail::saturated(others_.size()), id, layers);
    others_.push_back(shape);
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

template <class Area, class Visit>
void Grid::visit_overlaps(const Area& area, LayerMask mask, const Visit& visit) const {
    const std::span<const Level> levels = built_levels();
    if (!detail::is_sound(area))
        return;
    const Box reach = bounds_of(area);
    const CoarseBox coarse = coarse_box(reach);
    const auto test = [&](const Item& item) {
        if ((item.layers.belongs_to & mask) != 0 &&
            with_shape(item, [&](const auto& shape) { return overlap_in_grid(area, shape); }))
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

// The same for a polygon. Each probe is a point a little way along a face, and far less outside it.
Vec2 Grid::exposed_normal(std::span<const Vec2> corners, const RayHit& hit, LayerMask mask) const {
    constexpr Fixed along_face = Fixed::from_raw(1 << 16);
    const Box around_hit = grown({hit.point, hit.point}, rounding_margin);
    const auto corner = std::find_if(corners.begin(), corners.end(), [&](Vec2 point) {
        return touches(around_hit, {point, point});
    });
    if (corners.size() < 3 || corner == corners.end() || hit.normal == Vec2{})
        return hit.normal;
    const Vec2 before = outward_normal(*corner - (corner == corners.begin() ? corners.back() : corner[-1]));
    const Vec2 after = outward_normal((corner + 1 == corners.end() ? corners.front() : corner[1]) - *corner);
    const auto is_covered = [&](Vec2 face, Fixed along) {
        bool covered = false;
        const Vec2 probe = *corner + perpendicular(face) * along + face * rounding_margin.x;
        visit_overlaps(Box{probe, probe}, mask, [&](const Item&) { covered = true; });
        return covered;
    };
    const bool is_before_covered = is_covered(before, -along_face);
    return is_before_covered == is_covered(after, along_face) ? hit.normal : is_before_covered ? after : before;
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
            auto hit = with_shape(item, [&](const auto& shape) { return path.hit(shape); });
            if (!hit || hit->distance < from || hit->distance > min(to, ray.max_distance))
                return;
            if (item.radius == radius_of_box)
                hit->normal = exposed_normal(item.bounds, *hit, mask);
            else if (item.radius < 0)
                hit->normal = exposed_normal(shape_of(item).points(), *hit, mask);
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

// Visits the items in `mask` whose bounds touch `area`.
template <class Visit>
void Grid::visit_near(const Box& area, LayerMask mask, const Visit& visit) const {
    const CoarseBox coarse = coarse_box(area);
    for (const Level& level : built_levels())
        if ((level.layers & mask) != 0)
            visit_cells(level, area, coarse, [&](const Item& item) {
                if ((item.layers.belongs_to & mask) != 0)
                    visit(item);
            });
}

// On each level, cuts the motion into pieces about as long as a cell or the shape, and queries the box that the shape
// sweeps in each. The pieces that touch an item follow one another, and only the first of them tests it. `visit` may
// lower `until`, after which no piece starts.
template <class Visit>
void Grid::visit_impacts(const Shape& moving, Vec2 motion, LayerMask mask, const Fixed& until,
                         const Visit& visit) const {
    const std::span<const Level> levels = built_levels();
    if (!detail::is_sound(moving))
        return;
    const Box start = grown(bounds_of(moving), sweep_margin(motion));
    const std::uint64_t travel = std::max(detail::magnitude(motion.x.raw()), detail::magnitude(motion.y.raw()));
    const std::uint64_t size =
        std::max(steps_between(start.min.x, start.max.x), steps_between(start.min.y, start.max.y));
    for (const Level& level : levels) {
        if ((level.layers & mask) == 0)
            continue;
        const std::uint64_t cells = std::min<std::uint64_t>(size >> level.shift, level.count) + 1;
        std::uint64_t pieces = (travel >> level.shift) / cells + 1;
        if (pieces > level.count / (cells * cells)) // The walk would cost more than testing every shape.
            pieces = 1;
        Fixed from = 0;
        Box last_area;
        for (std::uint64_t piece = 1; piece <= pieces && from <= until; ++piece) {
            const Fixed to = Fixed::ratio(static_cast<std::int64_t>(piece), static_cast<std::int64_t>(pieces));
            const Box area = merged(shifted(start, motion * from), shifted(start, motion * to));
            visit_cells(level, area, coarse_box(area), [&](const Item& item) {
                if ((item.layers.belongs_to & mask) == 0 || (piece > 1 && touches(item.bounds, last_area)))
                    return;
                if (const auto impact = space::sweep(moving, motion, shape_of(item)))
                    visit(item, Contact{*impact, item.id});
            });
            last_area = area;
            from = to;
        }
    }
}

// A box that is pressed onto a floor of tiles meets the top of one and, at the same time, the corner of the next, which
// would stop it like a wall. The corner is told by this: sliding along the top clears it, while sliding along its
// side does not clear the top. Of the impacts that tie with `first`, this gives the first that no other hides so.
Grid::Contact Grid::exposed_contact(const Shape& moving, Vec2 motion, LayerMask mask, const Contact& first,
                                    Fixed stop) const {
    const Box area = shifted(grown(bounds_of(moving), sweep_margin(motion)), motion * first.time);
    const auto visit_ties = [&](const auto& visit) {
        visit_near(area, mask, [&](const Item& item) {
            const Shape shape = shape_of(item);
            if (const auto impact = space::sweep(moving, motion, shape); impact && impact->time == first.time)
                visit(shape, Contact{*impact, item.id});
        });
    };
    const Shape stopped = moving.moved(motion * stop);
    const auto clears = [&](const Contact& along, const Shape& shape) {
        return !space::sweep(stopped, slide(motion, along.normal), shape);
    };
    std::optional<Contact> exposed;
    visit_ties([&](const Shape& shape, const Contact& contact) {
        if (exposed && !is_met_before(contact, *exposed))
            return;
        bool is_hidden = false;
        visit_ties([&](const Shape& other_shape, const Contact& other) {
            is_hidden =
                is_hidden || (other.normal != contact.normal && clears(other, shape) && !clears(contact, other_shape));
        });
        if (!is_hidden)
            exposed = contact;
    });
    return exposed.value_or(first);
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

void Grid::query(const Shape& area, std::vector<Id>& found, LayerMask mask) const {
    if (is_plain(area))
        return with_plain(area, [&](const auto& plain) { query(plain, found, mask); });
    found.clear();
    visit_overlaps(area, mask, [&](const Item& item) { found.push_back(item.id); });
    sort_without_repeats(found);
}

void Grid::pairs(std::vector<Pair>& found) const {
    found.clear();
    for (const Level& level : built_levels())
        visit_level(level, [&](const Item& item) {
            with_shape(item, [&](const auto& shape) {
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

void Grid::sweep_all(const Shape& moving, Vec2 motion, std::vector<Contact>& found, LayerMask mask) const {
    found.clear();
    visit_impacts(moving, motion, mask, 1, [&](const Item&, const Contact& contact) { found.push_back(contact); });
    std::sort(found.begin(), found.end(), is_met_before);
}

std::optional<Grid::Contact> Grid::sweep(const Shape& moving, Vec2 motion, LayerMask mask) const {
    std::optional<Contact> first;
    const Item* first_item = nullptr;
    Fixed until = 1;
    bool normals_differ = false; // Among the impacts at the earliest time.
    visit_impacts(moving, motion, mask, until, [&](const Item& item, const Contact& contact) {
        if (!first || contact.time < until)
            normals_differ = false;
        else if (contact.time == until && contact.normal != first->normal)
            normals_differ = true;
        if (!first || is_met_before(contact, *first)) {
            first = contact;
            first_item = &item;
        }
        until = first->time;
    });
    if (!first)
        return {};
    const Box start = grown(bounds_of(moving), rounding_margin);
    const Fixed stop = last_free_time(first->time, motion, [&](Vec2 offset) {
        bool is_blocked = false;
        visit_near(shifted(start, offset), mask, [&](const Item& item) {
            const bool is_known_free = &item == first_item && offset == motion * first->time;
            is_blocked = is_blocked || (!is_known_free && runs_into(moving, offset, shape_of(item)));
        });
        return is_blocked;
    });
    Contact contact = normals_differ ? exposed_contact(moving, motion, mask, *first, stop) : *first;
    contact.time = stop;
    return contact;
}

} // namespace reprise::space
