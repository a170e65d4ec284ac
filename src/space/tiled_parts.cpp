#include "space/tiled_parts.hpp"

#include <algorithm>

#include <reprise/core/text.hpp>

#include "core/internal/format.hpp"

namespace reprise::space::tiled {
namespace {

/// Exact for quarter turns, which `rotate` is not.
Vec2 turned(Vec2 point, Fixed angle) {
    angle %= 360;
    if (angle % 90 != 0)
        return rotate(point, radians(angle));
    for (int quarter = (angle.to_int() / 90 + 4) % 4; quarter > 0; --quarter)
        point = perpendicular(point);
    return point;
}

/// 32 points round a box with quarters of an ellipse for its corners.
std::vector<Vec2> rounded_outline(Vec2 size, Vec2 radii) {
    std::vector<Vec2> points;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Vec2 centre{quarter == 0 || quarter == 3 ? size.x - radii.x : radii.x,
                          quarter < 2 ? size.y - radii.y : radii.y};
        for (int step = 0; step <= 8; ++step) {
            const Vec2 unit = turned({1, 0}, 90 * quarter + 11.25_fx * step);
            const Vec2 point = centre + Vec2{unit.x * radii.x, unit.y * radii.y};
            if (points.empty() || (point != points.back() && point != points.front()))
                points.push_back(point);
        }
    }
    return points;
}

std::vector<Vec2> read_points(ObjectReader& reader, const Json* list) {
    std::vector<Vec2> points;
    for (const Json& item : reader.array(list)) {
        if (item.find("x") == nullptr || item.find("y") == nullptr) {
            reader.report("a point needs \"x\" and \"y\"", item.location());
            break;
        }
        points.push_back({reader.fixed(item.find("x"), -max_pixels, max_pixels).value_or(0),
                          reader.fixed(item.find("y"), -max_pixels, max_pixels).value_or(0)});
    }
    return points;
}

// A value of a class is an object, and that of a list an array whose items each have a "value".
void add_property(Reading& reading, ObjectReader& reader, Labels& labels, const std::string& name, const Json& value) {
    if (!reading.spend(2 * name.size() + value.text().size(), reader, value))
        return;
    if (value.kind() == Json::Kind::object) {
        for (const Json& member : value.items())
            add_property(reading, reader, labels, name + "." + member.key(), member);
    } else if (value.kind() == Json::Kind::array) {
        std::size_t index = 0;
        for (const Json& item : value.items())
            add_property(reading, reader, labels, name + "." + std::to_string(index++),
                         item.find("value") != nullptr ? *item.find("value") : item);
    } else {
        Properties::Entry entry{name, value.text(), {}};
        if (value.kind() == Json::Kind::number)
            if (const Result<Fixed> number = Fixed::parse(value.text()))
                entry = {name, to_string(*number), *number};
        labels.properties[name] = std::move(entry);
    }
}

} // namespace

Reading::Reading(const TiledOptions& chosen, std::string_view path, const TiledFiles& read)
    : options(chosen), path_(path), read_(read) {}

bool Reading::spend(std::size_t bytes, ObjectReader& owner, const Json& where) {
    if (spent_ > max_bytes)
        return false;
    spent_ += bytes;
    if (spent_ > max_bytes)
        owner.report("the map's objects, tiles and properties take more than 256 MiB", where.location());
    return spent_ <= max_bytes;
}

std::string Reading::path_from(const std::string& from, const std::string& source) {
    std::string path = source;
    std::replace(path.begin(), path.end(), '\\', '/');
    if (path.starts_with('/') || path.find(':') != std::string::npos)
        return path;
    return from.substr(0, from.find_last_of("/\\") + 1) + path;
}

const Json* Reading::file(const std::string& path, std::string_view kind, ObjectReader& owner, const Json& where) {
    const auto [place, is_new] = files_.try_emplace(path);
    const auto refuse = [&](const std::string& cause) {
        owner.report(detail::format("the {} {} {}", kind, json_quote(path), cause), where.location());
        return nullptr;
    };
    if (!is_new)
        return place->second ? &*place->second : nullptr;
    if (const std::string name = lower_case(path); name.ends_with(".tsx") || name.ends_with(".tx"))
        return refuse(kind == "tileset"
                          ? "is XML: in Tiled, save it as a JSON tileset (.tsj) and use that, or embed it in the map"
                          : "is XML: in Tiled, save it as a JSON template (.tj) and use that, or detach the object");
    const Result<std::string> bytes = read_ ? read_(path) : fail("no way to read other files was given");
    if (!bytes)
        return refuse("cannot be read: " + bytes.error().text());
    if (!spend(bytes->size(), owner, where))
        return nullptr;
    const Result<Json> json = Json::parse(*bytes, path_from(path_, path));
    if (!json)
        return refuse("is not JSON: " + json.error().text());
    if (const Json* type = json->find("type");
        json->kind() != Json::Kind::object || (type != nullptr && type->text() != kind))
        return refuse(detail::format("is not a {}", kind));
    place->second = *json;
    return &*place->second;
}

Traits Traits::within(const Traits& outer) const {
    return {solid ? solid : outer.solid, one_way ? one_way : outer.one_way, layers ? layers : outer.layers,
            tags | outer.tags};
}

// Tiled 1.9 calls the class of a tile or an object "class", and other versions call it "type".
void Labels::read(Reading& reading, ObjectReader& reader, std::string_view key) {
    for (const std::string_view name : {key, std::string_view("class")})
        if (std::string found = reader.string(reader.optional(name)).value_or(""); !found.empty())
            type = std::move(found);
    read_properties(reading, reader, reader.optional("properties"));
}

void Labels::read_properties(Reading& reading, ObjectReader& reader, const Json* list) {
    if (list != nullptr && list->kind() == Json::Kind::object) { // As before Tiled 1.2.
        for (const Json& member : list->items())
            add_property(reading, reader, *this, member.key(), member);
        return;
    }
    for (const Json& item : reader.array(list)) {
        const std::optional<std::string> name = reader.string(item.find("name"));
        const Json* value = item.find("value");
        const std::string declared = item.find("type") != nullptr ? item.find("type")->text() : "";
        if (!name || value == nullptr)
            reader.report("a property needs \"name\" and \"value\"", item.location());
        else if (((declared == "int" || declared == "float") && value->kind() != Json::Kind::number) ||
                 (declared == "bool" && value->kind() != Json::Kind::boolean))
            reader.report(
                detail::format("the property {} has the type {}, but not such a value", json_quote(*name), declared),
                value->location());
        else
            add_property(reading, reader, *this, *name, *value);
    }
}

Traits Labels::traits(const TiledOptions& options, ObjectReader& reader, const Json& where) const {
    const auto find = [&](const std::string& name) {
        const auto place = properties.find(name);
        return place != properties.end() ? &place->second : nullptr;
    };
    const auto refuse = [&](const Properties::Entry& entry, std::string_view wanted) {
        reader.report(detail::format("the property {} must be {}, not {}", json_quote(entry.name), wanted,
                                     json_quote(entry.text)),
                      where.location());
    };
    const auto flag = [&](const std::string& name) -> std::optional<bool> {
        const Properties::Entry* entry = find(name);
        if (entry == nullptr)
            return type == name ? std::optional(true) : std::nullopt;
        if (entry->text != "true" && entry->text != "false")
            refuse(*entry, "true or false");
        return entry->text == "true";
    };
    Traits found{flag("solid"), {}, {}, 0};
    if (const Properties::Entry* entry = find("one_way")) {
        const std::array<std::pair<std::string_view, Vec2>, 6> sides{{{"false", {}},
                                                                      {"true", {0, -1}},
                                                                      {"up", {0, -1}},
                                                                      {"down", {0, 1}},
                                                                      {"left", {-1, 0}},
                                                                      {"right", {1, 0}}}};
        for (const auto& [name, side] : sides)
            if (entry->text == name)
                found.one_way = side;
        if (!found.one_way)
            refuse(*entry, "true, false, up, down, left or right");
    } else if (type == "one_way") {
        found.one_way = Vec2{0, -1};
    }
    if (found.one_way.value_or(Vec2{}) != Vec2{})
        found.solid = true;
    if (const Properties::Entry* entry = find("collision_layers")) {
        if (entry->number && *entry->number % 1 == 0)
            found.layers = static_cast<LayerMask>(entry->number->to_int());
        else
            refuse(*entry, "an int with a bit for each layer");
    }
    for (std::size_t bit = 0; bit < options.tags.size(); ++bit)
        if (flag(options.tags[bit]).value_or(false))
            found.tags |= Tags{1} << bit;
    return found;
}

Properties Labels::sorted() const {
    Properties all;
    for (const auto& [name, entry] : properties) {
        if (entry.number)
            all.set(name, *entry.number);
        else
            all.set(name, entry.text);
    }
    return all;
}

std::size_t Labels::bytes() const {
    std::size_t sum = type.size();
    for (const auto& [name, entry] : properties)
        sum += 80 + name.size() + entry.text.size();
    return sum;
}

// Tiled saves a click with the rectangle tool as a rectangle of size zero, and old maps use those as points.
Figure Figure::rectangle(Vec2 corner, Vec2 size) {
    if (size == Vec2{})
        return {StageObject::Kind::point, {corner}, {}};
    if (size.x == 0 || size.y == 0)
        return {StageObject::Kind::path, {corner, corner + size}, {}};
    return {StageObject::Kind::area, {corner, corner + Vec2{size.x, 0}, corner + size, corner + Vec2{0, size.y}}, {}};
}

Figure Figure::read(ObjectReader& shape, Vec2 size) {
    const auto is = [&](std::string_view key) { return shape.boolean(shape.optional(key)).value_or(false); };
    if (const Json* polygon = shape.optional("polygon"))
        return {StageObject::Kind::area, read_points(shape, polygon), {}};
    if (const Json* polyline = shape.optional("polyline"))
        return {StageObject::Kind::path, read_points(shape, polyline), {}};
    if (is("point"))
        return rectangle({}, {});
    const bool is_ellipse = is("ellipse");
    if ((!is_ellipse && !is("capsule")) || size.x == 0 || size.y == 0)
        return rectangle({}, size);
    if (is_ellipse && size.x != size.y)
        return {StageObject::Kind::area, rounded_outline(size, size / 2), {}};
    const Fixed radius = min(size.x, size.y) / 2;
    const Vec2 radii{radius, radius};
    return {StageObject::Kind::area, rounded_outline(size, radii), Capsule{radii, size - radii, radius}};
}

void Figure::place(Fixed degrees_clockwise, Vec2 position) {
    map([&](Vec2 point) { return turned(point, degrees_clockwise) + position; });
}

Fixed pixels(ObjectReader& reader, std::string_view key, Fixed otherwise) {
    return reader.fixed(reader.optional(key), key == "width" || key == "height" ? 0 : -max_pixels, max_pixels)
        .value_or(otherwise);
}

std::string object_name(const Json& object) {
    const Json* name = object.find("name");
    const Json* id = object.find("id");
    return "object" + (name != nullptr && !name->text().empty() ? " " + json_quote(name->text()) : "") +
           (id != nullptr && id->kind() == Json::Kind::number ? " (id " + id->text() + ")" : "");
}

void reject_unknown_object_keys(ObjectReader& reader) {
    for (const std::string_view key :
         {"id", "name", "type", "class", "x", "y", "width", "height", "rotation", "visible", "opacity", "ellipse",
          "capsule", "point", "polygon", "polyline", "text", "properties", "propertytypes"})
        reader.optional(key);
    reader.reject_unknown_keys();
}

} // namespace reprise::space::tiled
