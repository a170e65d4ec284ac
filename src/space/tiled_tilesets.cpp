#include "space/tiled_tilesets.hpp"

#include <algorithm>
#include <utility>

#include "core/internal/format.hpp"

namespace reprise::space::tiled {
namespace {

// The four highest bits of a global id are flags. The lowest of them is only for hexagonal maps, and may be left over.
constexpr std::uint32_t largest_id = 0x0fffffff;
constexpr Fixed max_shape_pixels = 1 << 16;
constexpr Fixed max_enlargement = 1 << 12;

Vec2 read_size(ObjectReader& reader, std::string_view width, std::string_view height, Vec2 otherwise) {
    const auto side = [&](std::string_view key, Fixed usual) {
        const std::int64_t read = reader.integer(reader.optional(key), 0, max_tile_size).value_or(0);
        return read != 0 ? Fixed(read) : usual;
    };
    return {side(width, otherwise.x), side(height, otherwise.y)};
}

void read_shapes(Reading& reading, const Json& group, const std::string& subject, TileKind& kind) {
    ObjectReader list(group, reading.errors, subject);
    Labels shared;
    shared.read(reading, list);
    const Traits outer = shared.traits(reading.options, list, group).within(kind.traits);
    const Vec2 offset{pixels(list, "offsetx"), pixels(list, "offsety")};
    for (const Json& object : list.array(list.optional("objects"))) {
        ObjectReader reader(object, reading.errors, subject + ", collision " + object_name(object));
        if (object.find("template") != nullptr || object.find("gid") != nullptr) {
            reader.report("a tile's collision shape cannot be a tile or a template: draw it, or detach it in Tiled",
                          object.location());
            continue;
        }
        Labels labels;
        labels.read(reading, reader, "type");
        Figure figure = Figure::read(reader, {pixels(reader, "width"), pixels(reader, "height")});
        figure.place(pixels(reader, "rotation"), offset + Vec2{pixels(reader, "x"), pixels(reader, "y")});
        reject_unknown_object_keys(reader);
        if (!std::all_of(figure.points.begin(), figure.points.end(),
                         [](Vec2 point) { return max(abs(point.x), abs(point.y)) <= max_shape_pixels; }))
            reader.report("it reaches more than 65536 pixels from its tile", object.location());
        else if (figure.kind != StageObject::Kind::point && reading.spend(16 * figure.points.size(), reader, object))
            kind.shapes.push_back(
                {std::move(figure), labels.traits(reading.options, reader, object).within(outer), true});
    }
}

// Before Tiled 1.2, "tiles" was an object with the ids as its keys, and the properties were in "tileproperties".
void read_tiles(Reading& reading, ObjectReader& reader, const std::string& subject, Tileset& tileset) {
    const auto kind_for = [&](const Json& tile, bool is_keyed) -> std::pair<TileKind*, std::string> {
        const Json id = is_keyed                     ? Json::parse(tile.key()).value_or(Json())
                        : tile.find("id") != nullptr ? *tile.find("id")
                                                     : Json();
        if (id.kind() != Json::Kind::number)
            reader.report("a tile needs a number as its id", tile.location());
        else if (const std::optional<std::int64_t> number = reader.integer(&id, 0, largest_id))
            return {&tileset.tiles.try_emplace(static_cast<std::uint32_t>(*number), tileset.plain).first->second,
                    detail::format("{}, tile {}", subject, *number)};
        return {};
    };
    for (const Json& properties : reader.members(reader.optional("tileproperties")))
        if (const auto [kind, name] = kind_for(properties, true); kind != nullptr) {
            ObjectReader tile(properties, reading.errors, name);
            kind->labels.read_properties(reading, tile, &properties);
            kind->traits = kind->labels.traits(reading.options, tile, properties).within(tileset.plain.traits);
        }
    const Json* tiles = reader.optional("tiles");
    const bool is_keyed = tiles != nullptr && tiles->kind() == Json::Kind::object;
    for (const Json& json : is_keyed ? tiles->items() : reader.array(tiles)) {
        const auto [kind, name] = kind_for(json, is_keyed);
        if (kind == nullptr || reading.gave_up())
            return;
        ObjectReader tile(json, reading.errors, name);
        kind->size = read_size(tile, "width", "height", read_size(tile, "imagewidth", "imageheight", kind->size));
        kind->labels.read(reading, tile, "type");
        kind->traits = kind->labels.traits(reading.options, tile, json).within(tileset.plain.traits);
        if (const Json* group = tile.optional("objectgroup"))
            read_shapes(reading, *group, name, *kind);
    }
}

Tileset read_tileset(Reading& reading, const Json& json) {
    Tileset tileset;
    tileset.name = json.find("name") != nullptr ? json.find("name")->text() : "";
    const std::string subject = "tileset " + json_quote(tileset.name);
    ObjectReader reader(json, reading.errors, subject);
    reader.required("tilewidth");
    reader.required("tileheight");
    tileset.plain.size = read_size(reader, "tilewidth", "tileheight", {1, 1});
    Labels labels;
    labels.read(reading, reader);
    tileset.plain.traits = labels.traits(reading.options, reader, json);
    if (reader.optional("image") != nullptr)
        tileset.count = static_cast<std::uint32_t>(
            reader.integer(reader.optional("tilecount"), 0, largest_id).value_or(largest_id));
    if (const Json* offset = reader.optional("tileoffset")) {
        const auto part = [&](std::string_view key) {
            return reader.fixed(offset->find(key), -max_tile_size, max_tile_size).value_or(0);
        };
        tileset.offset = {part("x"), part("y")};
    }
    constexpr std::size_t unspecified = 9;
    if (const std::size_t place =
            reader
                .choice(reader.optional("objectalignment"), {"topleft", "top", "topright", "left", "center", "right",
                                                             "bottomleft", "bottom", "bottomright", "unspecified"})
                .value_or(unspecified);
        place != unspecified)
        tileset.anchor = {Fixed(place % 3) / 2, Fixed(place / 3) / 2};
    tileset.fits_grid = reader.choice(reader.optional("tilerendersize"), {"tile", "grid"}) == 1U;
    tileset.keeps_aspect = reader.choice(reader.optional("fillmode"), {"stretch", "preserve-aspect-fit"}) == 1U;
    if (const Json* grid = reader.optional("grid"))
        if (const Json* orientation = grid->find("orientation");
            orientation != nullptr && orientation->text() != "orthogonal")
            reader.report("its grid must be orthogonal: change Orientation in Tiled's Tileset Properties",
                          orientation->location());
    read_tiles(reading, reader, subject, tileset);
    return tileset;
}

Fixed scaled(Fixed value, Fixed to, Fixed from) {
    return Fixed::from_raw(detail::multiply_divide(value.raw(), to.raw(), from.raw()));
}

} // namespace

// As Tiled draws it: the image is scaled, its axes are swapped, it is flipped, and last the tileset's offset is added.
std::optional<std::vector<Piece>> UsedTile::pieces(Vec2 size) const {
    const Vec2 image = kind->size;
    if (size.x / image.x > max_enlargement || size.y / image.y > max_enlargement)
        return {};
    Vec2 drawn = size;
    if (tileset->keeps_aspect)
        drawn = {min(size.x, scaled(image.x, size.y, image.y)), min(size.y, scaled(image.y, size.x, image.x))};
    const auto stretch = [&](Vec2 point) {
        return Vec2{scaled(point.x, drawn.x, image.x), scaled(point.y, drawn.y, image.y)};
    };
    const Vec2 frame = swaps_axes ? Vec2{size.y, size.x} : size;
    std::vector<Piece> all = kind->shapes;
    if (all.empty())
        all.push_back({Figure::rectangle({}, image), kind->traits, false});
    for (Piece& piece : all) {
        std::optional<Capsule>& round = piece.figure.round;
        if (round && drawn.x / image.x == drawn.y / image.y)
            round->radius = scaled(round->radius, drawn.x, image.x);
        else
            round.reset();
        piece.figure.map([&](Vec2 point) {
            point = stretch(point) + (size - drawn) / 2;
            if (swaps_axes)
                std::swap(point.x, point.y);
            return Vec2{flips_x ? frame.x - point.x : point.x, flips_y ? -point.y : point.y - frame.y} +
                   offset_at(drawn);
        });
    }
    return all;
}

Vec2 UsedTile::offset_at(Vec2 size) const {
    return {scaled(tileset->offset.x, size.x, kind->size.x), scaled(tileset->offset.y, size.y, kind->size.y)};
}

std::string UsedTile::name() const {
    return detail::format("tile {} of {}", id, json_quote(tileset->name));
}

Tilesets::Tilesets(Reading& reading, ObjectReader& owner, std::span<const Json> entries, std::string file)
    : reading_(&reading), file_(std::move(file)) {
    for (const Json& entry : entries) {
        if (entry.find("firstgid") == nullptr)
            owner.report("a tileset needs \"firstgid\"", entry.location());
        else if (const std::optional<std::int64_t> first = owner.integer(entry.find("firstgid"), 1, largest_id))
            by_first_gid_[static_cast<std::uint32_t>(*first)].json = &entry; // An empty one shares the next one's.
    }
}

std::optional<UsedTile> Tilesets::find(std::uint32_t gid, ObjectReader& owner, const std::string& user,
                                       const Json& where) {
    auto place = by_first_gid_.upper_bound(gid & largest_id);
    if (place == by_first_gid_.begin()) {
        owner.report(detail::format("{} has the gid {}, which is in no tileset", user, gid & largest_id),
                     where.location());
        return {};
    }
    Entry& entry = (--place)->second;
    if (!std::exchange(entry.was_read, true)) {
        const Json* json = entry.json;
        if (const Json* source = json->find("source"))
            json = reading_->file(Reading::path_from(file_, source->text()), "tileset", owner, *source);
        if (json != nullptr)
            entry.tileset = read_tileset(*reading_, *json);
        // Many templates may each read the same file.
        if (json != nullptr && !reading_->spend(256 * entry.tileset->tiles.size(), owner, where))
            entry.tileset.reset();
    }
    if (!entry.tileset)
        return {};
    const Tileset& tileset = *entry.tileset;
    const std::uint32_t id = (gid & largest_id) - place->first;
    const auto listed = tileset.tiles.find(id);
    const UsedTile tile{&tileset,
                        listed != tileset.tiles.end() ? &listed->second : &tileset.plain,
                        id,
                        (gid >> 31U & 1U) != 0,
                        (gid >> 30U & 1U) != 0,
                        (gid >> 29U & 1U) != 0};
    if (listed != tileset.tiles.end() || id < tileset.count)
        return tile;
    owner.report(detail::format("{} uses {}, which has no such tile", user, tile.name()), where.location());
    return {};
}

} // namespace reprise::space::tiled
