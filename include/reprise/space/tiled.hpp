#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <reprise/space/stage.hpp>

namespace reprise::space {

/// How a map of the Tiled editor becomes a stage.
struct TiledOptions {
    /// Up to 32 names. Whatever has `tags[i]` as its class, or as a property that is true, gets the tag `1 << i`.
    std::vector<std::string> tags{};
    /// The names of layers that count as if they had the property `solid`. Each must be in the map.
    std::vector<std::string> solid_layers{};
    /// How many of the map's pixels make one unit of the game, from 1/16 on.
    Fixed pixels_per_unit = 1;
    /// Whether y points down, as in Tiled; movers then need `up = {0, -1}`. Otherwise Tiled's (x, y) becomes (x, -y).
    bool y_down = false;
};

/// Gives the bytes of a tileset or a template. Its path is relative to the map's folder unless the map has it absolute.
using TiledFiles = std::function<Result<std::string>(const std::string& path)>;

/// Reads the JSON map at `path`, with the tilesets and templates that it uses.
[[nodiscard]] Result<Stage> load_tiled(std::string_view path, const TiledOptions& options = {});

/// The same for a map in memory. `path` names it in errors. Without `read`, it can use no other file.
[[nodiscard]] Result<Stage> parse_tiled(std::string_view text, std::string_view path, const TiledOptions& options = {},
                                        const TiledFiles& read = {});

} // namespace reprise::space
