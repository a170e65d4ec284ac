#pragma once

#include "space/tiled_parts.hpp"

namespace reprise::space::tiled {

/// One tile of a tileset.
struct TileKind {
    Vec2 size;
    Labels labels;
    Traits traits;
    std::vector<Piece> shapes; ///< From the top left of its image.
};

struct Tileset {
    std::string name;
    TileKind plain; ///< Any tile that has no entry in `tiles`.
    std::map<std::uint32_t, TileKind> tiles;
    std::uint32_t count = 0; ///< How many tiles its image has. A collection of images has only its `tiles`.
    Vec2 offset;
    Vec2 anchor{0, 1}; ///< The point of a tile object that its position names, from 0, 0 to 1, 1.
    bool fits_grid = false;
    bool keeps_aspect = false;
};

/// A tile as a cell or an object uses it.
struct UsedTile {
    const Tileset* tileset = nullptr;
    const TileKind* kind = nullptr;
    std::uint32_t id = 0;
    bool flips_x = false;
    bool flips_y = false;
    bool swaps_axes = false;

    /// Its collision shapes, or else its whole image, when that is drawn at `size` with its bottom left at 0, 0.
    /// Nothing if that enlarges it beyond all use.
    [[nodiscard]] std::optional<std::vector<Piece>> pieces(Vec2 size) const;
    /// The tileset's drawing offset, which grows with the tile.
    [[nodiscard]] Vec2 offset_at(Vec2 size) const;
    [[nodiscard]] std::string name() const;
};

/// The tilesets of a map or of a template. Each is read when a tile of it is first used.
class Tilesets {
public:
    /// `file` is the path of the map or template, relative to the map's folder.
    Tilesets(Reading& reading, ObjectReader& owner, std::span<const Json> entries, std::string file);

    /// The tile with this global id and flags. Without one there is an error, whose message starts with `user`.
    [[nodiscard]] std::optional<UsedTile> find(std::uint32_t gid, ObjectReader& owner, const std::string& user,
                                               const Json& where);

private:
    struct Entry {
        const Json* json = nullptr;
        bool was_read = false;
        std::optional<Tileset> tileset;
    };

    Reading* reading_;
    std::string file_;
    std::map<std::uint32_t, Entry> by_first_gid_;
};

} // namespace reprise::space::tiled
