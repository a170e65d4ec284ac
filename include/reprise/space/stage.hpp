#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <reprise/core/content.hpp>
#include <reprise/space/casts.hpp>
#include <reprise/space/layers.hpp>
#include <reprise/space/shapes.hpp>
#include <reprise/space/stage_object.hpp>

namespace reprise::space {

namespace stages {
struct Index;
} // namespace stages

/// Up to 32 marks of the game's own, one to a bit, such as ice or spikes.
using Tags = std::uint32_t;

/// How a part of a stage, or a platform, collides.
struct Material {
    LayerMask layers = 1; ///< With none it stops nothing, and only `Stage::tags_in` finds it.
    Tags tags = 0;
    /// Zero for a solid. Otherwise the only side from which it stops things: `{0, 1}` can be stood on.
    Vec2 one_way{};

    /// Whether it has a `one_way` side.
    [[nodiscard]] constexpr bool is_one_way() const { return one_way != Vec2{}; }

    friend constexpr bool operator==(const Material&, const Material&) = default;
};
REPRISE_FIELDS(Material, layers, tags, one_way);

/// Where the cells of a tile map lie. Columns count toward +x, and rows toward +y.
struct TileGrid {
    Vec2 origin{}; ///< The lowest corner of the cell at 0, 0.
    Vec2 tile_size{1, 1};
    int columns = 0;
    int rows = 0;

    /// The area of a cell.
    [[nodiscard]] constexpr Box cell(int column, int row) const {
        const Vec2 corner = origin + Vec2{tile_size.x * column, tile_size.y * row};
        return {corner, corner + tile_size};
    }

    friend constexpr bool operator==(const TileGrid&, const TileGrid&) = default;
};

/// A kind of tile.
struct Tile {
    Material material{};
    /// A polygon, from 0, 0 at the cell's lowest corner to 1, 1 at its highest. Without one the tile fills its cell.
    std::vector<Vec2> outline{};
};

/// A straight piece of ground that no solid covers. `from` is its left end, for somebody who stands on it.
struct Surface {
    Vec2 from;
    Vec2 to;
    Vec2 normal;
    Material material;
};

/// The parts of a level that never move. It is immutable content, so it costs nothing to tick, save or rewind. Copies
/// share their data, and many threads may query at once. No query but `surfaces` allocates.
class Stage {
public:
    /// How many edges a stage may have. Tiles that fill their cells are merged into boxes before they count.
    static constexpr std::size_t max_edges = std::size_t{1} << 20U;
    /// How many cells a tile map may have.
    static constexpr std::size_t max_cells = std::size_t{1} << 24U;
    /// How far from the origin a stage may reach, along each axis.
    static constexpr Fixed max_coordinate = 1 << 24;

    /// A side of a polygon or a link of a chain. With a `radius` it is a whole capsule or circle.
    struct Edge {
        Vec2 from;
        Vec2 to;
        Fixed radius;
        Material material;
    };

    /// A ray's hit, with what it hit.
    struct Hit : RayHit {
        Material material;
    };

    /// A sweep's impact, with what it hit.
    struct Collision : Impact {
        Material material;
    };

    /// An empty stage.
    Stage();

    /// Adds this stage to `content` under `name`, with its `content_hash`.
    Result<Ref<Stage>> add_to(Content& content, std::string_view name) const;

    /// Whether `point` is in or on a solid. Here and below, only what is on a layer in `mask` counts.
    [[nodiscard]] bool contains(Vec2 point, LayerMask mask = all_layers) const;
    /// Whether `shape` overlaps a solid or a chain. One-way surfaces do not count.
    [[nodiscard]] bool overlaps(const Shape& shape, LayerMask mask = all_layers) const;
    /// The tags of everything that `shape` overlaps, on any layer or none.
    [[nodiscard]] Tags tags_in(const Shape& shape) const;
    /// Where `ray` first meets the stage. One that starts inside a solid hits at its origin, with a zero normal.
    [[nodiscard]] std::optional<Hit> cast(const Ray& ray, LayerMask mask = all_layers) const;
    /// Where `shape` first meets the stage on its way along `motion`. At a seam the normal is that of the surface.
    /// A shape that `overlaps` from the start gives time 0 and a zero normal.
    [[nodiscard]] std::optional<Collision> sweep(const Shape& shape, Vec2 motion, LayerMask mask = all_layers) const;

    /// The grid of a Tiled map, or of the first tile map that was added. Otherwise it has no cells.
    [[nodiscard]] const TileGrid& grid() const;
    /// Whether anything that `overlaps` finds reaches into this cell of `grid()`, be it a tile or not.
    [[nodiscard]] bool solid(int column, int row, LayerMask mask = all_layers) const;
    /// The ground that is no steeper than `max_slope` radians, from left to right. Pieces in one line and of one
    /// material are joined. Circles and the ends of capsules are left out. This takes time: call it when loading.
    [[nodiscard]] std::vector<Surface> surfaces(Fixed max_slope, Vec2 up = {0, 1}, LayerMask mask = all_layers) const;

    /// Every edge, for drawing.
    [[nodiscard]] std::span<const Edge> edges() const;
    /// The smallest box that holds every edge.
    [[nodiscard]] Box bounds() const;

    /// Spawn points, paths and the like, in the order in which they were added.
    [[nodiscard]] std::span<const StageObject> objects() const;
    /// The first object with this name, or null.
    [[nodiscard]] const StageObject* find(std::string_view name) const;
    /// The first object with this name. If there is none this throws, which within a tick is a fault.
    [[nodiscard]] const StageObject& operator[](std::string_view name) const;
    /// The custom properties of the whole map.
    [[nodiscard]] const Properties& properties() const;

    /// A hash of the geometry, materials, objects and properties. How a file was laid out or encoded has no part in it.
    [[nodiscard]] std::uint64_t content_hash() const;

    // The rest is no promise to users.
    [[nodiscard]] const stages::Index& index() const { return *index_; }

private:
    friend class StageBuilder;
    explicit Stage(std::shared_ptr<const stages::Index> index) : index_(std::move(index)) {}

    std::shared_ptr<const stages::Index> index_;
};

/// Collects the parts of a stage. They may touch and overlap in any way. `build` reports those that are not valid.
class StageBuilder {
public:
    StageBuilder();
    StageBuilder(StageBuilder&& other) noexcept;
    StageBuilder& operator=(StageBuilder&& other) noexcept;
    ~StageBuilder();

    /// Adds a solid box.
    StageBuilder& box(const Box& area, const Material& material = {});
    /// Adds a solid polygon, which may be concave and wind either way.
    StageBuilder& polygon(std::vector<Vec2> points, const Material& material = {});
    /// Adds a line through `points`. It has no inside, and stops things from both sides unless it is one-way.
    StageBuilder& chain(std::vector<Vec2> points, const Material& material = {});
    /// Adds a solid capsule, or a circle if its ends are the same.
    StageBuilder& capsule(Vec2 from, Vec2 to, Fixed radius, const Material& material = {});
    /// Adds a tile map. `cells` goes row by row from row 0. In it 0 is empty, and `n` stands for `kinds[n - 1]`.
    StageBuilder& tiles(const TileGrid& layout, std::span<const std::uint32_t> cells, std::span<const Tile> kinds);
    /// Adds a tile map drawn as text, with the highest row first and the lowest corner at `origin`. `#` is solid, `-`
    /// is one-way, `/` and `\` are slopes, and a blank or `.` is empty.
    StageBuilder& tiles(const std::vector<std::string_view>& rows, Vec2 tile_size, Vec2 origin = {});
    /// Sets what `Stage::grid` gives.
    StageBuilder& grid(const TileGrid& cells);
    /// Adds an object for the game to find. It does not collide.
    StageBuilder& object(StageObject added);
    /// Sets the properties of the whole stage.
    StageBuilder& properties(Properties all);
    /// Says what errors call the parts that are added from here on, in place of `polygon 3`.
    StageBuilder& named(std::string name, Location location = {});

    /// Whether a part was refused, so that `build` will fail.
    [[nodiscard]] bool failed() const;
    /// Indexes the stage, and leaves the builder empty.
    [[nodiscard]] Result<Stage> build();

private:
    struct Draft;
    std::unique_ptr<Draft> draft_;
};

} // namespace reprise::space
