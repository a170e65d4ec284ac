#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include <reprise/core/json.hpp>
#include <reprise/space/stage.hpp>

#include "core/internal/format.hpp"
#include "space/exact.hpp"
#include "space/point_text.hpp"
#include "space/stage_index.hpp"
#include "space/tile_blocks.hpp"

namespace reprise::space {
namespace stages {
namespace {

bool is_in_range(Vec2 point) {
    constexpr Fixed limit = Stage::max_coordinate;
    return touches({point, point}, {{-limit, -limit}, {limit, limit}});
}

bool is_straight(std::span<const Vec2> points) {
    return std::all_of(points.begin(), points.end(),
                       [&](Vec2 point) { return sign_of(exact_cross(points[1] - points[0], point - points[0])) == 0; });
}

bool turns_left(std::span<const Vec2> outline) {
    detail::Wide area;
    for (std::size_t i = 2; i < outline.size(); ++i)
        area = area + exact_cross(outline[i - 1] - outline[0], outline[i] - outline[0]);
    return !is_negative(area);
}

class Hasher {
public:
    void add(std::uint64_t number) { hash_ = detail::combine(hash_, number); }
    void add(Fixed number) { add(static_cast<std::uint64_t>(number.raw())); }
    void add(const std::string& text) { add(hash_bytes(text)); }
    void add(Vec2 point) {
        add(point.x);
        add(point.y);
    }
    void add(const Solid& solid) { add(std::uint64_t{solid.first} << 32U | solid.end); }
    void add(const Stage::Edge& edge) {
        const Material& material = edge.material;
        all(edge.from, edge.to, edge.radius, std::uint64_t{material.layers} << 32U | material.tags, material.one_way);
    }
    void add(const Properties::Entry& entry) { all(entry.name, entry.text, std::uint64_t{entry.number ? 1U : 0U}); }
    void add(const StageObject& object) {
        all(object.name, object.position, static_cast<std::uint64_t>(object.kind), object.type, object.layer,
            std::uint64_t{object.id}, object.rotation);
        list(object.points);
        list(object.properties.entries());
    }

    template <class... Values>
    void all(const Values&... values) {
        (add(values), ...);
    }
    template <class List>
    void list(const List& items) {
        add(std::uint64_t{items.size()});
        for (const auto& item : items)
            add(item);
    }
    [[nodiscard]] std::uint64_t hash() const { return hash_; }

private:
    std::uint64_t hash_ = 0;
};

std::uint64_t hash_of(const Index& index) {
    Hasher hasher;
    hasher.list(index.edges);
    hasher.list(index.solids);
    hasher.list(index.objects);
    hasher.list(index.properties.entries());
    hasher.all(index.grid.origin, index.grid.tile_size, Fixed(index.grid.columns), Fixed(index.grid.rows));
    return hasher.hash();
}

} // namespace
} // namespace stages

struct StageBuilder::Draft {
    static constexpr std::size_t max_errors = 100;

    stages::Index index;
    Error errors;
    std::string name;
    Location location;
    std::size_t parts = 0;
    bool is_full = false;

    void refuse(std::string_view kind, std::string_view cause) {
        const std::string subject = name.empty() ? detail::format("{} {}", kind, parts) : name;
        if (errors.diagnostics.size() < max_errors)
            errors.diagnostics.push_back({detail::format("{}: {}", subject, cause), location});
    }

    bool accepts(std::string_view kind, std::span<const Vec2> points) {
        const auto outside = std::find_if_not(points.begin(), points.end(), stages::is_in_range);
        if (outside != points.end())
            refuse(kind, detail::format("the point {} is further than {} from the origin", point_text(*outside),
                                        to_string(Stage::max_coordinate)));
        return outside == points.end() && !is_full;
    }

    void add_edge(std::string_view kind, const Stage::Edge& edge) {
        if (index.edges.size() < Stage::max_edges)
            index.edges.push_back(edge);
        else if (!std::exchange(is_full, true))
            refuse(kind, detail::format("a stage may have at most {} edges", Stage::max_edges));
    }

    void end_solid(std::size_t first) {
        index.solids.push_back({static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(index.edges.size())});
    }

    // Of a one-way polygon only the edges that face its way are kept, and it has no inside.
    void add_polygon(std::string_view kind, std::vector<Vec2> points, const Material& material) {
        if (!accepts(kind, points))
            return;
        points.erase(std::unique(points.begin(), points.end()), points.end());
        if (points.size() > 1 && points.front() == points.back())
            points.pop_back();
        if (points.size() < 3 || stages::is_straight(points))
            return refuse(kind, "it has no area");
        if (!stages::turns_left(points))
            std::reverse(points.begin(), points.end());
        const std::size_t first = index.edges.size();
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Vec2 next = points[(i + 1) % points.size()];
            if (!material.is_one_way() || is_negative(exact_cross(next - points[i], material.one_way)))
                add_edge(kind, {points[i], next, 0, material});
        }
        if (!material.is_one_way())
            end_solid(first);
    }

    void add_box(std::string_view kind, const Box& box, const Material& material) {
        if (box.empty())
            return refuse(kind, "its min is above its max");
        add_polygon(kind, {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}, material);
    }

    bool accepts(const TileGrid& layout) {
        const auto fits = [](Fixed size, int count) {
            return size > 0 && count >= 0 && (count == 0 || size <= Stage::max_coordinate * 2 / count);
        };
        if (!fits(layout.tile_size.x, layout.columns) || !fits(layout.tile_size.y, layout.rows)) {
            refuse("tile map", "its tiles must have a positive size, and fit within a stage's range");
            return false;
        }
        return accepts("tile map", std::array{layout.origin, layout.cell(layout.columns, layout.rows).min});
    }

    void add_tiles(const TileGrid& layout, std::span<const std::uint32_t> cells, std::span<const Tile> kinds) {
        stages::TileBlocks blocks;
        const std::size_t errors_before = errors.diagnostics.size();
        for (std::size_t i = 0; i < cells.size() && !is_full && !blocks.overflows(); ++i) {
            if (cells[i] == 0)
                continue;
            const auto column = static_cast<int>(i % static_cast<std::size_t>(layout.columns));
            const auto row = static_cast<int>(i / static_cast<std::size_t>(layout.columns));
            if (cells[i] > kinds.size())
                return refuse("tile map", detail::format("the cell at {}, {} is {}, but there are {} kinds of tile",
                                                         column, row, cells[i], kinds.size()));
            const Tile& tile = kinds[cells[i] - 1];
            if (tile.outline.empty()) {
                blocks.add(column, row, tile.material);
                continue;
            }
            std::vector<Vec2> points = tile.outline;
            for (Vec2& point : points)
                point = layout.cell(column, row).min + Vec2{point.x * layout.tile_size.x, point.y * layout.tile_size.y};
            add_polygon(detail::format("the tile at {}, {} of tile map", column, row), std::move(points),
                        tile.material);
            if (errors.diagnostics.size() != errors_before)
                return;
        }
        for (const stages::TileBlocks::Block& block : blocks.finish())
            add_box("tile map",
                    {layout.cell(block.left, block.first_row).min, layout.cell(block.right, block.end_row).min},
                    block.material);
    }
};

StageBuilder::StageBuilder() : draft_(std::make_unique<Draft>()) {}
StageBuilder::StageBuilder(StageBuilder&& other) noexcept = default;
StageBuilder& StageBuilder::operator=(StageBuilder&& other) noexcept = default;
StageBuilder::~StageBuilder() = default;

StageBuilder& StageBuilder::box(const Box& area, const Material& material) {
    ++draft_->parts;
    draft_->add_box("box", area, material);
    return *this;
}

StageBuilder& StageBuilder::polygon(std::vector<Vec2> points, const Material& material) {
    ++draft_->parts;
    draft_->add_polygon("polygon", std::move(points), material);
    return *this;
}

StageBuilder& StageBuilder::chain(std::vector<Vec2> points, const Material& material) {
    ++draft_->parts;
    if (!draft_->accepts("chain", points))
        return *this;
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() < 2)
        draft_->refuse("chain", "it needs two different points");
    for (std::size_t i = 1; i < points.size(); ++i)
        draft_->add_edge("chain", {points[i - 1], points[i], 0, material});
    return *this;
}

StageBuilder& StageBuilder::capsule(Vec2 from, Vec2 to, Fixed radius, const Material& material) {
    ++draft_->parts;
    if (radius <= 0 || radius > Stage::max_coordinate) {
        draft_->refuse("capsule", "its radius must be above 0, and at most " + to_string(Stage::max_coordinate));
    } else if (draft_->accepts("capsule", std::array{from, to})) {
        const std::size_t first = draft_->index.edges.size();
        draft_->add_edge("capsule", {from, to, radius, material});
        if (!material.is_one_way())
            draft_->end_solid(first);
    }
    return *this;
}

StageBuilder& StageBuilder::tiles(const TileGrid& layout, std::span<const std::uint32_t> cells,
                                  std::span<const Tile> kinds) {
    ++draft_->parts;
    if (!draft_->accepts(layout))
        return *this;
    const auto count = static_cast<std::uint64_t>(std::int64_t{layout.columns} * layout.rows);
    if (count > Stage::max_cells) {
        draft_->refuse("tile map", detail::format("it has {} cells, and may have {}", count, Stage::max_cells));
    } else if (count != cells.size()) {
        draft_->refuse("tile map", detail::format("its grid has {} cells, but {} are given", count, cells.size()));
    } else {
        if (draft_->index.grid.columns == 0)
            draft_->index.grid = layout;
        draft_->add_tiles(layout, cells, kinds);
    }
    return *this;
}

StageBuilder& StageBuilder::tiles(const std::vector<std::string_view>& rows, Vec2 tile_size, Vec2 origin) {
    constexpr std::string_view letters = ".#-/\\";
    const std::array<Tile, 4> kinds{
        {{}, {{.one_way = {0, 1}}}, {{}, {{0, 0}, {1, 0}, {1, 1}}}, {{}, {{0, 0}, {1, 0}, {0, 1}}}}};
    std::size_t width = 0;
    for (const std::string_view row : rows)
        width = std::max(width, row.size());
    const bool fits = std::uint64_t{width} * rows.size() <= Stage::max_cells;
    std::vector<std::uint32_t> cells(fits ? width * rows.size() : 0);
    for (std::size_t row = 0; fits && row < rows.size(); ++row)
        for (std::size_t column = 0; column < rows[row].size(); ++column) {
            const std::size_t kind = rows[row][column] == ' ' ? 0 : letters.find(rows[row][column]);
            if (kind == std::string_view::npos) {
                ++draft_->parts;
                draft_->refuse("tile map", detail::format("line {} has {}, which is none of # - / \\ . and a blank",
                                                          row + 1, json_quote(rows[row].substr(column, 1))));
                return *this;
            }
            cells[(rows.size() - 1 - row) * width + column] = static_cast<std::uint32_t>(kind);
        }
    return tiles({origin, tile_size, static_cast<int>(width), static_cast<int>(rows.size())}, cells, kinds);
}

StageBuilder& StageBuilder::grid(const TileGrid& cells) {
    if (draft_->accepts(cells))
        draft_->index.grid = cells;
    return *this;
}

StageBuilder& StageBuilder::object(StageObject added) {
    ++draft_->parts;
    if (draft_->accepts("object", std::array{added.position}) && draft_->accepts("object", added.points))
        draft_->index.objects.push_back(std::move(added));
    return *this;
}

StageBuilder& StageBuilder::properties(Properties all) {
    draft_->index.properties = std::move(all);
    return *this;
}

StageBuilder& StageBuilder::named(std::string name, Location location) {
    draft_->name = std::move(name);
    draft_->location = std::move(location);
    return *this;
}

bool StageBuilder::failed() const {
    return !draft_->errors.diagnostics.empty();
}

Result<Stage> StageBuilder::build() {
    const std::unique_ptr<Draft> draft = std::exchange(draft_, std::make_unique<Draft>());
    if (!draft->errors.diagnostics.empty())
        return fail(std::move(draft->errors));
    stages::Index& index = draft->index;

    std::vector<Box> edge_boxes(index.edges.size());
    std::transform(index.edges.begin(), index.edges.end(), edge_boxes.begin(), stages::box_of);
    index.edge_tree = stages::BoxTree(edge_boxes);
    std::vector<Box> solid_boxes;
    solid_boxes.reserve(index.solids.size());
    for (stages::Solid& solid : index.solids) {
        solid_boxes.push_back(
            std::accumulate(&edge_boxes[solid.first], &edge_boxes[solid.end - 1] + 1, edge_boxes[solid.first], merged));
        solid.top = solid_boxes.back().max.y;
    }
    index.solid_tree = stages::BoxTree(solid_boxes);

    index.objects_by_name.resize(index.objects.size());
    std::iota(index.objects_by_name.begin(), index.objects_by_name.end(), 0U);
    std::sort(index.objects_by_name.begin(), index.objects_by_name.end(), [&](std::uint32_t a, std::uint32_t b) {
        return std::tie(index.objects[a].name, a) < std::tie(index.objects[b].name, b);
    });
    index.hash = stages::hash_of(index);
    return Stage(std::make_shared<const stages::Index>(std::move(index)));
}

} // namespace reprise::space
