#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <reprise/space/shapes.hpp>

namespace reprise::space {

/// The custom properties of a stage or of an object. A member of a nested class is named `outer.inner`.
class Properties {
public:
    /// One property. A number's text is in its shortest form, and a flag's is `true` or `false`.
    struct Entry {
        std::string name;
        std::string text;
        std::optional<Fixed> number; ///< If it is a number in the range of `Fixed`.
    };

    /// Adds a property, or replaces the one of that name.
    void set(std::string name, std::string text);
    void set(std::string name, Fixed number);

    /// The property with this name, or null.
    [[nodiscard]] const Entry* find(std::string_view name) const;
    /// Its text, or `otherwise` if there is no such property.
    [[nodiscard]] std::string_view text(std::string_view name, std::string_view otherwise = {}) const;
    /// Its number, or `otherwise` if there is no such property. If it is not a number this throws.
    [[nodiscard]] Fixed number(std::string_view name, Fixed otherwise = 0) const;
    /// Whether it is there and is `true`.
    [[nodiscard]] bool flag(std::string_view name) const { return text(name) == "true"; }
    /// All of them, by name.
    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

private:
    void put(Entry entry);

    std::vector<Entry> entries_;
};

/// A place, an area or a path that the game looks up in a stage.
struct StageObject {
    /// What its `points` are.
    enum class Kind : std::uint8_t {
        point,
        area, ///< The outline of a rectangle, an ellipse, a polygon or a tile.
        path  ///< A line with two ends.
    };

    std::string name{};
    Vec2 position{}; ///< The point about which Tiled rotates it.
    Kind kind = Kind::point;
    std::vector<Vec2> points{}; ///< In the stage's coordinates, with the rotation applied.
    std::string type{};         ///< Its class in Tiled.
    std::string layer{};        ///< The name of its layer in Tiled.
    std::uint32_t id = 0;       ///< What a property of the type `object` refers to.
    Fixed rotation{};           ///< In radians, from +x toward +y.
    Properties properties{};

    /// The smallest box that holds its points, or else its position.
    [[nodiscard]] Box bounds() const;
    /// The point that is reached after travelling `travelled` from the first point: back and forth on a path, and
    /// round and round an area.
    [[nodiscard]] Vec2 along(Fixed travelled) const;
};

} // namespace reprise::space
