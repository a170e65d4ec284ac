#include <reprise/space/tiled.hpp>

#include <algorithm>
#include <set>

#include <reprise/core/files.hpp>
#include <reprise/core/text.hpp>

#include "core/internal/format.hpp"
#include "space/arithmetic.hpp"
#include "space/tile_blocks.hpp"
#include "space/tiled_cells.hpp"
#include "space/tiled_tilesets.hpp"

namespace reprise::space {
namespace tiled {
namespace {

/// What a layer passes on to its contents.
struct Layer {
    std::string name;
    std::string subject;
    Vec2 offset;
    Traits traits;
    bool has_parallax = false;
};

/// An object, or the template under it.
struct ObjectKeys {
    std::string name;
    Vec2 size;
    Fixed rotation;
    Labels labels;
    std::optional<UsedTile> tile;
    const Json* shape = nullptr; ///< The object whose keys give the kind of figure.
};

struct Template {
    Tilesets tilesets;
    ObjectKeys keys;
};

/// What a tile adds wherever a layer has it.
struct Stamp {
    std::string name;
    std::optional<Material> fills_cell;
    std::vector<std::pair<Figure, Material>> parts;
};

/// The traits of a tile's piece in a layer. A layer that is not solid wins, so scenery can reuse solid tiles.
Traits tile_traits(const Piece& piece, const Traits& layer) {
    Traits traits = piece.traits.within(layer);
    if (!layer.solid.value_or(true))
        traits.solid = false;
    else if (!traits.solid)
        traits.solid = piece.is_drawn_shape;
    return traits;
}

class MapReader {
public:
    MapReader(const Json& json, const TiledOptions& options, std::string_view path, const TiledFiles& files)
        : json_(json), options_(options), reading_(options, path, files), map_(json, reading_.errors, "the map"),
          tilesets_(reading_, map_, map_.array(map_.optional("tilesets")), "") {}

    Result<Stage> read() {
        if (const Json* orientation = map_.optional("orientation");
            map_.string(orientation).value_or("orthogonal") != "orthogonal")
            map_.report("only orthogonal maps can be stages, and its Orientation is " + json_quote(orientation->text()),
                        orientation->location());
        tile_size_ = {map_.integer(map_.required("tilewidth"), 1, max_tile_size).value_or(1),
                      map_.integer(map_.required("tileheight"), 1, max_tile_size).value_or(1)};
        const bool is_infinite = map_.boolean(map_.optional("infinite")).value_or(false);
        const auto count = [&](std::string_view key, Fixed size) {
            return Fixed(map_.integer(map_.required(key), 0, (max_pixels / size).to_int()).value_or(0));
        };
        const Box frame{{}, is_infinite ? Vec2{} : Vec2{count("width", tile_size_.x), count("height", tile_size_.y)}};
        Labels labels;
        labels.read(reading_, map_);
        builder_.properties(labels.sorted());
        const Layer top{{}, {}, {}, labels.traits(options_, map_, json_), false};
        const std::span<const Json> layers = map_.array(map_.required("layers"));
        if (!reading_.errors.diagnostics.empty())
            return fail(std::move(reading_.errors));

        read_layers(layers, top);
        const std::vector<std::string_view> names(layer_names_.begin(), layer_names_.end());
        for (const std::string& name : options_.solid_layers)
            if (!layer_names_.contains(name) && !gave_up())
                map_.report("it has no layer named " + json_quote(name) + map_.suggestion(name, names),
                            json_.location());
        set_grid(is_infinite ? used_cells_.value_or(frame) : frame);
        if (reading_.errors.diagnostics.empty())
            return builder_.build();
        if (builder_.failed())
            for (const Result<Stage> failed = builder_.build(); const Diagnostic& found : failed.error().diagnostics)
                reading_.errors.diagnostics.push_back(found);
        return fail(std::move(reading_.errors));
    }

private:
    [[nodiscard]] bool gave_up() const { return reading_.gave_up(); }
    [[nodiscard]] Vec2 flipped(Vec2 v) const { return {v.x, options_.y_down ? v.y : -v.y}; }
    [[nodiscard]] Vec2 corner_of(Fixed column, Fixed row) const { return {tile_size_.x * column, tile_size_.y * row}; }

    void set_grid(const Box& cells) {
        const Vec2 corner = corner_of(cells.min.x, options_.y_down ? cells.min.y : cells.max.y);
        builder_.named("the map", json_.location());
        builder_.grid({flipped(corner) / options_.pixels_per_unit, tile_size_ / options_.pixels_per_unit,
                       cells.size().x.to_int(), cells.size().y.to_int()});
    }

    /// Turns pixels into the stage's coordinates. False, with an error, if the figure is too far out for that.
    bool convert(Figure& figure, const std::string& subject, const Json& where) {
        for (const Vec2 point : figure.points)
            if (max(abs(point.x), abs(point.y)) > max_pixels) {
                reading_.errors.diagnostics.push_back(
                    {detail::format("{}: it reaches more than {} pixels from the origin", subject,
                                    to_string(max_pixels)),
                     where.location()});
                return false;
            }
        figure.map([&](Vec2 point) { return flipped(point) / options_.pixels_per_unit; });
        if (figure.round)
            figure.round->radius /= options_.pixels_per_unit;
        return true;
    }

    /// What is not solid is still kept if it has tags, on no layer.
    [[nodiscard]] std::optional<Material> material_of(const Traits& traits) const {
        if (traits.solid.value_or(false))
            return Material{traits.layers.value_or(1), traits.tags, flipped(traits.one_way.value_or(Vec2{}))};
        return traits.tags != 0 ? std::optional(Material{0, traits.tags}) : std::nullopt;
    }

    void add(Figure figure, const Material& material, const Layer& layer, const std::string& subject,
             const Json& where) {
        if (layer.has_parallax) {
            reading_.errors.diagnostics.push_back(
                {subject + ": it collides, so its layer's Parallax Factor must be 1; or else give the layer a property "
                           "\"solid\" that is false",
                 where.location()});
            return;
        }
        if (!reading_.spend(16 * figure.points.size(), map_, where) || !convert(figure, subject, where))
            return;
        builder_.named(subject, where.location());
        if (figure.round)
            builder_.capsule(figure.round->from, figure.round->to, figure.round->radius, material);
        else if (figure.kind == StageObject::Kind::area)
            builder_.polygon(std::move(figure.points), material);
        else
            builder_.chain(std::move(figure.points), material);
    }

    /// The material of something in `layer`. Tags mean nothing on scenery that scrolls at another speed.
    [[nodiscard]] std::optional<Material> material_in(const Layer& layer, const Traits& traits) const {
        return layer.has_parallax && !traits.solid.value_or(false) ? std::nullopt : material_of(traits);
    }

    void read_layers(std::span<const Json> layers, const Layer& outer) {
        for (const Json& json : layers) {
            if (gave_up())
                return;
            Layer layer = outer;
            ObjectReader reader(json, reading_.errors, "a layer");
            layer.name = reader.string(reader.optional("name")).value_or("");
            layer.subject = "layer " + json_quote(layer.name);
            reader.set_subject(layer.subject);
            layer_names_.insert(layer.name);
            Labels labels;
            labels.read(reading_, reader);
            Traits own = labels.traits(options_, reader, json);
            if (std::count(options_.solid_layers.begin(), options_.solid_layers.end(), layer.name) != 0)
                own.solid = true;
            layer.traits = own.within(outer.traits);
            layer.offset += {pixels(reader, "offsetx"), pixels(reader, "offsety")};
            layer.has_parallax =
                pixels(reader, "parallaxx", 1) != 1 || pixels(reader, "parallaxy", 1) != 1 || outer.has_parallax;
            const std::optional<std::size_t> type =
                reader.choice(reader.required("type"), {"tilelayer", "objectgroup", "group", "imagelayer"});
            if (max(abs(layer.offset.x), abs(layer.offset.y)) > max_pixels)
                reader.report("its offset is more than " + to_string(max_pixels) + " pixels", json.location());
            else if (type == 0U)
                read_tile_layer(json, reader, layer);
            else if (type == 3U && own.solid.value_or(false))
                reader.report("an image layer cannot be solid: draw its outline in an object layer", json.location());
            else if (type != 3U && (pixels(reader, "x") != 0 || pixels(reader, "y") != 0))
                reader.report("its \"x\" and \"y\" must be 0: use its Offset in Tiled", json.location());
            else if (type == 1U)
                for (const Json& object : reader.array(reader.required("objects")))
                    read_object(object, layer);
            else if (type == 2U)
                read_layers(reader.array(reader.optional("layers")), layer);
        }
    }

    Stamp stamp_of(const Cell& cell, const Json& json, ObjectReader& reader, const Layer& layer) {
        const std::string user = detail::format("the cell at {}, {}", cell.column, cell.row);
        const std::optional<UsedTile> tile = tilesets_.find(cell.gid, reader, user, json);
        if (!tile)
            return {};
        Stamp stamp{detail::format("{}, {}", layer.subject, tile->name()), {}, {}};
        const Box whole{{0, -tile_size_.y}, {tile_size_.x, 0}};
        const auto fills_cell = [&](const Figure& figure) {
            const Figure box = Figure::rectangle(whole.min, whole.size());
            const std::vector<Vec2>& points = figure.points;
            return figure.kind == box.kind && points.size() == 4 && points[0] + points[2] == points[1] + points[3] &&
                   std::is_permutation(points.begin(), points.end(), box.points.begin());
        };
        for (Piece& piece : pieces_of(*tile, tile->tileset->fits_grid ? tile_size_ : tile->kind->size, reader, json))
            if (const std::optional<Material> material = material_in(layer, tile_traits(piece, layer.traits))) {
                if (!stamp.fills_cell && fills_cell(piece.figure))
                    stamp.fills_cell = material;
                else
                    stamp.parts.emplace_back(std::move(piece.figure), *material);
            }
        return stamp;
    }

    std::vector<Piece> pieces_of(const UsedTile& tile, Vec2 size, ObjectReader& reader, const Json& where) {
        std::optional<std::vector<Piece>> pieces = tile.pieces(size);
        if (!pieces) {
            reader.report(tile.name() + " is enlarged more than 4096 times", where.location());
            return {};
        }
        for (const Piece& piece : *pieces)
            reading_.spend(64 + 16 * piece.figure.points.size(), reader, where);
        return std::move(*pieces);
    }

    void read_tile_layer(const Json& json, ObjectReader& reader, const Layer& layer) {
        std::map<std::uint32_t, Stamp> stamps;
        stages::TileBlocks blocks;
        for (const Cell& cell : read_cells(reading_, json, layer.subject, tile_size_)) {
            if (gave_up() || blocks.overflows())
                break;
            const auto [place, is_new] = stamps.try_emplace(cell.gid);
            if (is_new)
                place->second = stamp_of(cell, json, reader, layer);
            const Stamp& stamp = place->second;
            const Box area{{cell.column, cell.row}, {cell.column + 1, cell.row + 1}};
            used_cells_ = merged(used_cells_.value_or(area), area);
            if (stamp.fills_cell)
                blocks.add(cell.column, cell.row, *stamp.fills_cell);
            if (builder_.failed())
                continue;
            for (auto [figure, material] : stamp.parts) {
                figure.place(0, layer.offset + corner_of(cell.column, cell.row + 1));
                add(std::move(figure), material, layer,
                    detail::format("{} in the cell at {}, {}", stamp.name, cell.column, cell.row), json);
            }
        }
        for (const stages::TileBlocks::Block& block : blocks.finish())
            if (!gave_up() && !builder_.failed())
                add(Figure::rectangle(layer.offset + corner_of(block.left, block.first_row),
                                      corner_of(block.right - block.left, block.end_row - block.first_row)),
                    block.material, layer,
                    detail::format("{}, the cell at {}, {}", layer.subject, block.left, block.first_row), json);
    }

    /// Replaces those of `keys` that `json` has.
    void read_keys(const Json& json, ObjectReader& reader, Tilesets& tilesets, ObjectKeys& keys) {
        keys.name = reader.string(reader.optional("name")).value_or(keys.name);
        keys.size = {pixels(reader, "width", keys.size.x), pixels(reader, "height", keys.size.y)};
        keys.rotation = pixels(reader, "rotation", keys.rotation);
        keys.labels.read(reading_, reader, "type");
        if (const std::int64_t gid = reader.integer(reader.optional("gid"), 0, UINT32_MAX).value_or(0); gid != 0)
            keys.tile = tilesets.find(static_cast<std::uint32_t>(gid), reader, "it", json);
        for (const std::string_view key : {"ellipse", "capsule", "point", "polygon", "polyline"})
            if (keys.shape == nullptr || json.find(key) != nullptr)
                keys.shape = &json;
        reject_unknown_object_keys(reader);
    }

    const ObjectKeys* template_keys(const Json& source, ObjectReader& user) {
        const std::string path = Reading::path_from("", user.string(&source).value_or(""));
        if (const auto known = templates_.find(path); known != templates_.end())
            return &known->second.keys;
        const Json* json = reading_.file(path, "template", user, source);
        if (json == nullptr)
            return nullptr;
        const std::string subject = "template " + json_quote(path);
        ObjectReader file(*json, reading_.errors, subject);
        const Json* tileset = file.optional("tileset");
        Template& added =
            templates_.emplace(path, Template{{reading_, file, {tileset, tileset != nullptr ? 1U : 0U}, path}, {}})
                .first->second;
        if (const Json* object = file.required("object")) {
            ObjectReader reader(*object, reading_.errors, subject);
            read_keys(*object, reader, added.tilesets, added.keys);
        }
        return &added.keys;
    }

    void read_object(const Json& json, const Layer& layer) {
        if (gave_up())
            return;
        const std::string subject = layer.subject + ", " + object_name(json);
        ObjectReader reader(json, reading_.errors, subject);
        ObjectKeys keys;
        if (const Json* source = reader.optional("template"))
            if (const ObjectKeys* inherited = template_keys(*source, reader))
                keys = *inherited;
        read_keys(json, reader, tilesets_, keys);
        const Traits own = keys.labels.traits(options_, reader, json);

        Figure outline;
        std::vector<Piece> pieces;
        if (keys.tile) {
            const TileKind& kind = *keys.tile->kind;
            const Vec2 size{keys.size.x != 0 ? keys.size.x : kind.size.x, keys.size.y != 0 ? keys.size.y : kind.size.y};
            const Vec2 anchor = keys.tile->tileset->anchor;
            const Vec2 bottom_left{-size.x * anchor.x, size.y * (1 - anchor.y)};
            pieces = pieces_of(*keys.tile, size, reader, json);
            for (Piece& piece : pieces) {
                piece.figure.place(0, bottom_left);
                piece.traits = own.within(tile_traits(piece, layer.traits));
            }
            if (!pieces.empty())
                outline = Figure::rectangle(bottom_left - Vec2{0, size.y} + keys.tile->offset_at(size), size);
            keys.labels.properties.insert(kind.labels.properties.begin(), kind.labels.properties.end());
            if (keys.labels.type.empty())
                keys.labels.type = kind.labels.type;
        } else {
            ObjectReader shape(*keys.shape, reading_.errors, subject);
            outline = Figure::read(shape, keys.size);
            if (outline.kind != StageObject::Kind::point)
                pieces.push_back({outline, own.within(layer.traits), false});
            else if (own.solid.value_or(false))
                reader.report("it is solid, but has no size", json.location());
        }

        const Vec2 position = layer.offset + Vec2{pixels(reader, "x"), pixels(reader, "y")};
        for (Piece& piece : pieces)
            if (const std::optional<Material> material = material_in(layer, piece.traits)) {
                piece.figure.place(keys.rotation, position);
                add(std::move(piece.figure), *material, layer, subject, json);
            }
        outline.place(keys.rotation, position);
        const std::size_t bytes =
            256 + keys.name.size() + subject.size() + keys.labels.bytes() + 16 * outline.points.size();
        if (!reading_.spend(bytes, reader, json) || !convert(outline, subject, json))
            return;
        const auto id = static_cast<std::uint32_t>(reader.integer(reader.optional("id"), 0, UINT32_MAX).value_or(0));
        builder_.named(subject, json.location());
        builder_.object({keys.name, flipped(position) / options_.pixels_per_unit, outline.kind,
                         std::move(outline.points), keys.labels.type, layer.name, id,
                         radians(options_.y_down ? keys.rotation : -keys.rotation), keys.labels.sorted()});
    }

    const Json& json_;
    const TiledOptions& options_;
    Reading reading_;
    ObjectReader map_;
    Tilesets tilesets_;
    std::map<std::string, Template> templates_;
    std::set<std::string> layer_names_;
    Vec2 tile_size_;
    std::optional<Box> used_cells_;
    StageBuilder builder_;
};

} // namespace
} // namespace tiled

Result<Stage> parse_tiled(std::string_view text, std::string_view path, const TiledOptions& options,
                          const TiledFiles& read) {
    const Location file{std::string(path)};
    if (options.tags.size() > 32 || std::count(options.tags.begin(), options.tags.end(), "") != 0)
        return fail("TiledOptions::tags may have up to 32 names, and no empty one", file);
    if (options.pixels_per_unit < Fixed::ratio(1, 16))
        return fail("TiledOptions::pixels_per_unit must be at least 1/16", file);
    const Result<Json> json = Json::parse(text, path);
    if (!json && trim(decode_text(text)).starts_with('<'))
        return fail("this map is XML: in Tiled, save or export it as a JSON map (.tmj)", file);
    REPRISE_TRY(json);
    if (const Json* type = json->find("type"); type != nullptr && type->text() != "map")
        return fail("this is not a map: its \"type\" is " + json_quote(type->text()), type->location());
    return tiled::MapReader(*json, options, path, read).read();
}

Result<Stage> load_tiled(std::string_view path, const TiledOptions& options) {
    return read_file(path, max_text_size).and_then([&](const std::string& text) {
        return parse_tiled(text, path, options, [&](const std::string& other) {
            return read_file(tiled::Reading::path_from(std::string(path), other), max_text_size);
        });
    });
}

} // namespace reprise::space
