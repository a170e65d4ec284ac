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

// Each level's cells are four times as wide as the last one's, up to a quarter of all there is.
constexpr int shift_per_level = 2;
constexpr int widest_shift = 62;
constexpr std::size_t most_levels = 64 / shift_per_level + 1;
constexpr std::size_t most_items = std::size_t{1} << 30;
constexpr int outline_bits_per_cell = 6;
constexpr std::int64_t outline_limit = (1 << 30) - 1; // So that no difference of two overflows.
constexpr std::size_t most_buckets_per_item = 3;

// More than a hit's point can be off its ray or its shape.
constexpr Vec2 rounding_margin{Fixed::from_raw(16), Fixed::from_raw(16)};

Box bounds_of(const Box& box) {
    return box;
}

Box bounds_of(const Circle& circle) {
    return grown({circle.center, circle.center}, {circle.radius, circle.radius});
}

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
    const bool is_cut_off = std::max({-outline.left, -outline.bottom, outline.right, outline.top}) == outline_limit;
    is_dense = across * up <= most && !is_cut_off;
    buckets = is_dense ? static_cast<std::uint32_t>(across * up) : std::bit_ceil(count);
    if (is_dense) {
        columns = static_cast<std::int64_t>(across);
        origin = first_bucket - (extent.min.y.raw() >> shift) * columns - (extent.min.x.raw() >> shift);
    }
}

// Either way a row's cells are neighbours, so that a query reads each row as one run of memory.
inline std::uint32_t Grid::Level::bucket(std::int64_t column, std::int64_t row) const {
    if (is_dense)
        return static_cast<std::uint32_t>(origin + row * columns + column);
    std::uint64_t scattered = static_cast<std::uint64_t>(row) * 0x9e3779b97f4a7c15;
    scattered = ((scattered ^ (scattered >> 32)) * 0x9e3779b97f4a7c15) >> 32;
    return first_bucket + (static_cast<std::uint32_t>(scattered + static_cast<std::uint64_t>(column)) & (buckets - 1));
}

inline Grid::Outline Grid::outline_of(const Box& box) const {
    const auto coarse = [&](Fixed number) {
        return static_cast<std::int32_t>(std::clamp(number.raw() >> outline_shift_, -outline_limit, outline_limit));
    };
    return {coarse(box.min.x), coarse(box.min.y), coarse(box.max.x), coarse(box.max.y)};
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
        insert(box, -1, id, layers);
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
    outlines_.reserve(inserted_.capacity());
    places_.resize(size());
    outlines_.resize(size());
    outline_shift_ = std::max(cell_shift_ - outline_bits_per_cell, 0);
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
        level.outline = outline_of(level.extent);
        level.choose_buckets();
        buckets += level.buckets;
        levels_.push_back(level);
    }

    // A counting sort. Filling each bucket from its end leaves its start behind.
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
        outlines_[item] = outline_of(by_bucket_[item].bounds);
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

// Visits the items of a run of buckets whose outlines touch `outline`.
template <class Visit>
inline void Grid::visit_buckets(std::uint32_t first, std::uint32_t end, const Outline& outline,
                                const Visit& visit) const {
    for (std::uint32_t index = bucket_starts_[first], last = bucket_starts_[end]; index != last; ++index) {
        // One branch rather than four, since none of those can be predicted.
        const Outline& other = outlines_[index];
        if (((outline.right - other.left) | (other.right - outline.left) | (outline.top - other.bottom) |
             (other.top - outline.bottom)) >= 0)
            visit(by_bucket_[index]);
    }
}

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
    const Outline outline = outline_of(area);
    const std::uint32_t end_bucket = level.first_bucket + level.buckets;
    for (std::uint64_t passed = 0; passed < rows; ++passed) {
        const std::int64_t row = first_row + static_cast<std::int64_t>(passed);
        const auto visit_in_row = [&](const Item& item) {
            if (item.bounds.min.y.raw() >> level.shift == row) // Rows share buckets.
                visit(item);
        };
        const std::uint32_t first = level.bucket(column, row);
        const std::uint32_t end = first + static_cast<std::uint32_t>(columns);
        visit_buckets(first, std::min(end, end_bucket), outline, visit_in_row);
        if (end > end_bucket)
            visit_buckets(level.first_bucket, level.first_bucket + (end - end_bucket), outline, visit_in_row);
    }
}

// Visits, once each, the level's items whose bounds touch `area`, which is not empty and has this `outline`.
template <class Visit>
inline void Grid::visit_cells(const Level& level, const Box& area, const Outline& outline, const Visit& visit) const {
    const auto visit_touching = [&](const Item& item) {
        if (touches(item.bounds, area))
            visit(item);
    };
    if (!level.is_dense)
        return visit_hashed_cells(level, area, visit_touching);
    const int shift = level.shift - outline_shift_;
    const auto first_cell = [&](std::int64_t low, std::uint64_t longest, std::int64_t lowest) {
        return std::max(low - static_cast<std::int64_t>(longest >> outline_shift_) - 1, lowest) >> shift;
    };
    const auto last_cell = [&](std::int32_t high, std::int32_t highest) {
        return std::int64_t{std::min(high, highest)} >> shift;
    };
    const std::int64_t column = first_cell(outline.left, level.widest, level.outline.left);
    const std::int64_t columns = last_cell(outline.right, level.outline.right) - column + 1;
    const std::int64_t last_row = last_cell(outline.top, level.outline.top);
    for (auto row = first_cell(outline.bottom, level.tallest, level.outline.bottom); row <= last_row && columns > 0;
         ++row) {
        const std::int64_t first = level.origin + row * level.columns + column;
        visit_buckets(static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(first + columns), outline,
                      visit_touching);
    }
}

template <class Shape, class Visit>
void Grid::visit_overlaps(const Shape& area, LayerMask mask, const Visit& visit) const {
    const std::span<const Level> levels = built_levels();
    if (area.empty())
        return;
    const Box reach = bounds_of(area);
    const Outline outline = outline_of(reach);
    const auto test = [&](const Item& item) {
        if ((item.layers.belongs_to & mask) != 0 &&
            item.with_shape([&](const auto& shape) { return overlaps(area, shape); }))
            visit(item);
    };
    for (const Level& level : levels)
        if ((level.layers & mask) != 0)
            visit_cells(level, reach, outline, test);
}

// A ray that meets the seam of two boxes touches a corner of each, and one of the corner's faces is inside the other
// box.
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

// Walks the ray a cell's length at a time. A hit is reported by the stretch that its distance falls in, and so once.
// `visit` may shorten the ray.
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
        for (std::uint32_t stretches = 0; from <= ray.max_distance; ++stretches, from = to + Fixed::epsilon()) {
            to = saturating_add(from, Fixed::from_raw(std::int64_t{1} << level.shift));
            // A long walk through empty cells would cost more than testing every shape.
            if (stretches == level.count || to == Fixed::highest()) {
                to = Fixed::highest();
                visit_level(level, test);
                break;
            }
            const Box stretch = grown(Box::between(path.point_at(from), path.point_at(to)), rounding_margin);
            if (!touches(stretch, extent))
                break;
            visit_cells(level, stretch, outline_of(stretch), test);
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
