#pragma once

#include <map>

#include <reprise/core/json.hpp>
#include <reprise/space/tiled.hpp>

// What the layers, the tilesets and the templates of a Tiled map have in common. Lengths are in pixels, with y down.
namespace reprise::space::tiled {

inline constexpr Fixed max_pixels = Stage::max_coordinate;
inline constexpr int max_tile_size = 1 << 14;

/// The state of reading one map.
class Reading {
public:
    Reading(const TiledOptions& chosen, std::string_view path, const TiledFiles& read);

    const TiledOptions& options;
    Error errors;

    /// Whether there are so many errors, or so much data, that reading on is of no use.
    [[nodiscard]] bool gave_up() const { return errors.diagnostics.size() >= 100 || spent_ > max_bytes; }
    /// Counts memory, since tiles and templates let a small file ask for a great deal. False once it is too much.
    bool spend(std::size_t bytes, ObjectReader& owner, const Json& where);

    /// The path that `source` names from the file `from`. Both are relative to the map's folder.
    [[nodiscard]] static std::string path_from(const std::string& from, const std::string& source);
    /// The JSON of a tileset or a template, which is read once. Null, with an error the first time, if it is bad.
    const Json* file(const std::string& path, std::string_view kind, ObjectReader& owner, const Json& where);

private:
    static constexpr std::uint64_t max_bytes = std::uint64_t{1} << 28U;

    std::string path_;
    const TiledFiles& read_;
    std::map<std::string, std::optional<Json>> files_;
    std::uint64_t spent_ = 0;
};

/// What the class and the properties of something say about collisions. What they leave open is inherited.
struct Traits {
    std::optional<bool> solid;
    std::optional<Vec2> one_way;
    std::optional<LayerMask> layers;
    Tags tags = 0;

    [[nodiscard]] Traits within(const Traits& outer) const;
};

/// The class and the custom properties of a map, a layer, a tileset, a tile or an object.
struct Labels {
    std::string type;
    std::map<std::string, Properties::Entry> properties;

    /// Adds those that `reader` has, replacing any of the same name. `key` is the older key for the class, if any.
    void read(Reading& reading, ObjectReader& reader, std::string_view key = "class");
    void read_properties(Reading& reading, ObjectReader& reader, const Json* list);
    [[nodiscard]] Traits traits(const TiledOptions& options, ObjectReader& reader, const Json& where) const;
    [[nodiscard]] Properties sorted() const;
    [[nodiscard]] std::size_t bytes() const;
};

/// The geometry of an object.
struct Figure {
    StageObject::Kind kind = StageObject::Kind::point;
    std::vector<Vec2> points;
    std::optional<Capsule> round; ///< The exact form of a circle or a capsule, whose `points` only come close.

    [[nodiscard]] static Figure rectangle(Vec2 corner, Vec2 size);
    /// The figure that the keys of an object describe, relative to its position. `shape` has the keys for its kind.
    [[nodiscard]] static Figure read(ObjectReader& shape, Vec2 size);

    /// Replaces each point with `place` of it.
    template <class Place>
    void map(const Place& place) {
        for (Vec2& point : points)
            point = place(point);
        if (round)
            round = Capsule{place(round->from), place(round->to), round->radius};
    }
    /// Turns it clockwise about 0, 0, and then moves it.
    void place(Fixed degrees_clockwise, Vec2 position);
};

/// A figure that may collide.
struct Piece {
    Figure figure;
    Traits traits;
    bool is_drawn_shape = false; ///< From the tile collision editor, and so solid unless something says otherwise.
};

/// A number in pixels, or `otherwise`.
[[nodiscard]] Fixed pixels(ObjectReader& reader, std::string_view key, Fixed otherwise = 0);
/// Such as `object "door" (id 7)`.
[[nodiscard]] std::string object_name(const Json& object);
/// Reports keys that an object of Tiled does not have, since they might be a shape that is unknown here.
void reject_unknown_object_keys(ObjectReader& reader);

} // namespace reprise::space::tiled
