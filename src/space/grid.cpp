#include <reprise/space/grid.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <tuple>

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

// More than a hit's point can be off its ray or its shape.
constexpr Vec2 rounding_margin{Fixed::from_raw(16), Fixed::from_raw(16)};

template <class Function>
auto with_shape(const std::variant<Box, Circle>& shape, const Function& function) {
    const Box* box = std::get_if<Box>(&shape);
    return box != nullptr ? function(*box) : function(*std::get_if<Circle>(&shape));
}

Box bounds_of(const std::variant<Box, Circle>& shape) {
    const Box* box = std::get_if<Box>(&shape);
    return box != nullptr ? *box : bounds(*std::get_if<Circle>(&shape));
}

bool touches(const Box& a, const Box& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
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
    std::sort(values.begin(), values.end());
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

} // namespace

// Rows are scattered but a row's cells are neighbours, so that a query reads each row as one run of memory.
std::uint32_t Grid::Level::bucket(std::int64_t column, std::int64_t row) const {
    std::uint64_t scattered = static_cast<std::uint64_t>(row) * 0x9e3779b97f4a7c15;
    scattered = ((scattered ^ (scattered >> 32)) * 0x9e3779b97f4a7c15) >> 32;
    return first_bucket + (static_cast<std::uint32_t>(scattered + static_cast<std::uint64_t>(column)) & bucket_mask);
}

void Grid::set_cell_size(Fixed cell_size) {
    REPRISE_EXPECTS(cell_size > 0, "a grid's cell size must be positive");
    cell_shift_ = shift_to_hold(detail::magnitude(cell_size.raw()));
}

void Grid::clear() {
    inserted_.clear();
    levels_.clear();
    built_ = true;
}

void Grid::insert(Id id, const Box& box, Layers layers) {
    built_ = false;
    if (!box.empty())
        inserted_.push_back({box, id, layers});
}

void Grid::insert(Id id, const Circle& circle, Layers layers) {
    built_ = false;
    if (!circle.empty())
        inserted_.push_back({circle, id, layers});
}

void Grid::build() {
    REPRISE_EXPECTS(size() <= most_items, "a grid holds at most 2^30 shapes");
    // Room for the worst spread over levels, so that only holding more shapes than before allocates.
    levels_.reserve(most_levels);
    bucket_starts_.reserve(2 * inserted_.capacity() + 1);
    places_.reserve(inserted_.capacity());
    by_bucket_.reserve(inserted_.capacity());
    places_.resize(size());
    by_bucket_.resize(size());

    std::array<Level, most_levels> levels;
    for (std::size_t item = 0; item < size(); ++item) {
        const Box box = bounds_of(inserted_[item].shape);
        const std::uint64_t width = std::max(steps_between(box.min.x, box.max.x), steps_between(box.min.y, box.max.y));
        const int index = (std::max(shift_to_hold(width) - cell_shift_, 0) + shift_per_level - 1) / shift_per_level;
        Level& level = levels[index];
        level.shift = std::min(cell_shift_ + index * shift_per_level, widest_shift);
        level.extent = level.count++ == 0 ? box : merged(level.extent, box);
        level.widest = std::max(level.widest, width);
        places_[item] = static_cast<std::uint32_t>(index);
    }

    levels_.clear();
    std::uint32_t buckets = 0;
    for (Level& level : levels) {
        if (level.count == 0)
            continue;
        level.first_bucket = buckets;
        level.bucket_mask = std::bit_ceil(level.count) - 1;
        buckets += level.bucket_mask + 1;
        levels_.push_back(level);
    }

    // A counting sort. Filling each bucket from its end leaves its start behind.
    bucket_starts_.assign(buckets + 1, 0);
    for (std::size_t item = 0; item < size(); ++item) {
        const Level& level = levels[places_[item]];
        const Vec2 corner = bounds_of(inserted_[item].shape).min;
        places_[item] = level.bucket(corner.x.raw() >> level.shift, corner.y.raw() >> level.shift);
        ++bucket_starts_[places_[item]];
    }
    std::partial_sum(bucket_starts_.begin(), bucket_starts_.end(), bucket_starts_.begin());
    for (std::size_t item = 0; item < size(); ++item)
        places_[item] = --bucket_starts_[places_[item]];
    // A loop of its own, so that its scattered writes do not wait on scattered reads.
    for (std::size_t item = 0; item < size(); ++item)
        by_bucket_[places_[item]] = inserted_[item];
    built_ = true;
}

const std::vector<Grid::Level>& Grid::built_levels() const {
    REPRISE_EXPECTS(built_, "call Grid::build after the last insert and before asking");
    return levels_;
}

template <class Visit>
void Grid::visit_level(const Level& level, const Visit& visit) const {
    const std::uint32_t first = bucket_starts_[level.first_bucket];
    for (std::uint32_t item = first; item < first + level.count; ++item)
        visit(by_bucket_[item]);
}

// Visits, once each, the level's items whose bounds touch `area`.
template <class Visit>
void Grid::visit_cells(const Level& level, const Box& area, const Visit& visit) const {
    if (area.empty() || !touches(area, level.extent))
        return;
    const auto cell_range = [&](Fixed low, Fixed high, Fixed lowest, Fixed highest) {
        const bool reaches_end = low <= lowest || steps_between(low, lowest) <= level.widest;
        const Fixed first = reaches_end ? lowest : low - Fixed::from_raw(static_cast<std::int64_t>(level.widest));
        const std::int64_t cell = first.raw() >> level.shift;
        const std::int64_t last = min(high, highest).raw() >> level.shift;
        const std::uint64_t span = static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(cell);
        return std::pair(cell, std::min<std::uint64_t>(span, level.count) + 1);
    };
    const auto [column, columns] = cell_range(area.min.x, area.max.x, level.extent.min.x, level.extent.max.x);
    const auto [first_row, rows] = cell_range(area.min.y, area.max.y, level.extent.min.y, level.extent.max.y);
    if (columns * rows > level.count) {
        visit_level(level, [&](const Item& item) {
            if (touches(bounds_of(item.shape), area))
                visit(item);
        });
        return;
    }
    const std::uint32_t end_bucket = level.first_bucket + level.bucket_mask + 1;
    for (std::uint64_t passed = 0; passed < rows; ++passed) {
        const std::int64_t row = first_row + static_cast<std::int64_t>(passed);
        const auto visit_buckets = [&](std::uint32_t first, std::uint32_t end) {
            for (std::uint32_t item = bucket_starts_[first]; item < bucket_starts_[end]; ++item) {
                const Box box = bounds_of(by_bucket_[item].shape);
                if (box.min.y.raw() >> level.shift == row && touches(box, area)) // Rows share buckets.
                    visit(by_bucket_[item]);
            }
        };
        const std::uint32_t first = level.bucket(column, row);
        const std::uint32_t end = first + static_cast<std::uint32_t>(columns);
        visit_buckets(first, std::min(end, end_bucket));
        if (end > end_bucket)
            visit_buckets(level.first_bucket, level.first_bucket + (end - end_bucket));
    }
}

template <class Shape, class Visit>
void Grid::visit_overlaps(const Shape& area, LayerMask mask, const Visit& visit) const {
    const Box reach = bounds_of(area);
    for (const Level& level : built_levels())
        visit_cells(level, reach, [&](const Item& item) {
            if ((item.layers.belongs_to & mask) != 0 &&
                with_shape(item.shape, [&](const auto& shape) { return overlaps(area, shape); }))
                visit(item);
        });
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
        if (!arrival)
            continue;
        Fixed from = arrival->distance;
        Fixed to;
        const auto test = [&](const Item& item) {
            if ((item.layers.belongs_to & mask) == 0)
                return;
            const auto hit = with_shape(item.shape, [&](const auto& shape) { return path.hit(shape); });
            if (hit && hit->distance >= from && hit->distance <= min(to, ray.max_distance))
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
            visit_cells(level, stretch, test);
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
            with_shape(item.shape, [&](const auto& shape) {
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
