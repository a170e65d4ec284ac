#include "space/tiled_cells.hpp"

#include <algorithm>
#include <tuple>

#include "core/internal/format.hpp"

namespace reprise::space::tiled {
namespace {

/// Little-endian numbers of 32 bits from base64, or nothing if it is not that.
std::optional<std::vector<std::uint32_t>> from_base64(std::string_view text) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::vector<std::uint32_t> numbers;
    std::uint32_t bits = 0;
    unsigned held = 0;
    std::size_t bytes = 0;
    for (const char letter : text.substr(0, text.find_last_not_of("= \t\r\n") + 1)) {
        const std::size_t digit = digits.find(letter);
        if (digit == std::string_view::npos) {
            if (std::string_view(" \t\r\n").find(letter) == std::string_view::npos)
                return {};
            continue;
        }
        bits = bits << 6U | static_cast<std::uint32_t>(digit);
        held += 6;
        if (held < 8)
            continue;
        held -= 8;
        if (bytes % 4 == 0)
            numbers.push_back(0);
        numbers.back() |= (bits >> held & 0xffU) << (bytes++ % 4 * 8);
    }
    return bytes % 4 == 0 ? std::optional(std::move(numbers)) : std::nullopt;
}

std::optional<std::vector<std::uint32_t>> read_gids(ObjectReader& reader, const Json& data, bool is_base64) {
    if (is_base64) {
        const std::optional<std::string> text = reader.string(&data);
        std::optional<std::vector<std::uint32_t>> gids = text ? from_base64(*text) : std::nullopt;
        if (text && !gids)
            reader.report("its data is not base64 with four bytes for each cell", data.location());
        return gids;
    }
    std::vector<std::uint32_t> gids;
    for (const Json& item : reader.array(&data)) {
        const std::optional<std::int64_t> gid = item.text() == "0" ? 0 : reader.integer(&item, 0, UINT32_MAX);
        if (!gid)
            return {};
        gids.push_back(static_cast<std::uint32_t>(*gid));
    }
    return data.kind() == Json::Kind::array ? std::optional(std::move(gids)) : std::nullopt;
}

/// Adds the cells of a finite layer, or of one chunk. False after an error.
bool add_cells(ObjectReader& reader, bool is_base64, Vec2 tile_size, std::vector<Cell>& cells) {
    const std::int64_t most_columns = (max_pixels / tile_size.x).to_int();
    const std::int64_t most_rows = (max_pixels / tile_size.y).to_int();
    const std::int64_t left = reader.integer(reader.optional("x"), -most_columns, most_columns).value_or(0);
    const std::int64_t top = reader.integer(reader.optional("y"), -most_rows, most_rows).value_or(0);
    const std::optional<std::int64_t> width = reader.integer(reader.required("width"), 0, most_columns);
    const std::optional<std::int64_t> height = reader.integer(reader.required("height"), 0, most_rows);
    const Json* data = reader.required("data");
    if (!width || !height || data == nullptr)
        return false;
    const auto count = static_cast<std::uint64_t>(*width * *height);
    if (count + cells.size() > Stage::max_cells) {
        reader.report(detail::format("a layer may have at most {} cells", Stage::max_cells), data->location());
        return false;
    }
    const std::optional<std::vector<std::uint32_t>> gids = read_gids(reader, *data, is_base64);
    if (gids && gids->size() != count)
        reader.report(
            detail::format("its data has {} cells, but {} by {} makes {}", gids->size(), *width, *height, count),
            data->location());
    if (!gids || gids->size() != count)
        return false;
    std::int64_t at = 0;
    for (const std::uint32_t gid : *gids) {
        if (gid << 4U != 0) // Flags alone are an empty cell.
            cells.push_back({static_cast<int>(top + at / *width), static_cast<int>(left + at % *width), gid});
        ++at;
    }
    return true;
}

} // namespace

std::vector<Cell> read_cells(Reading& reading, const Json& layer, const std::string& subject, Vec2 tile_size) {
    ObjectReader reader(layer, reading.errors, subject);
    if (const Json* compression = reader.optional("compression"); !reader.string(compression).value_or("").empty()) {
        reader.report(detail::format("its data is compressed with {}: in Tiled's Map Properties, set Tile Layer Format "
                                     "to \"CSV\" or \"Base64 (uncompressed)\"",
                                     json_quote(compression->text())),
                      compression->location());
        return {};
    }
    const bool is_base64 = reader.choice(reader.optional("encoding"), {"csv", "base64"}) == 1U;
    std::vector<Cell> cells;
    const Json* chunks = reader.optional("chunks");
    if (chunks == nullptr) {
        add_cells(reader, is_base64, tile_size, cells);
        return cells;
    }
    for (const Json& chunk : reader.array(chunks))
        if (ObjectReader part(chunk, reading.errors, subject + ", a chunk");
            !add_cells(part, is_base64, tile_size, cells))
            return {};
    const auto place = [](const Cell& cell) { return std::tie(cell.row, cell.column); };
    std::sort(cells.begin(), cells.end(), [&](const Cell& a, const Cell& b) { return place(a) < place(b); });
    const auto twice = std::adjacent_find(cells.begin(), cells.end(),
                                          [&](const Cell& a, const Cell& b) { return place(a) == place(b); });
    if (twice != cells.end())
        reader.report(detail::format("two chunks hold the cell at {}, {}", twice->column, twice->row),
                      chunks->location());
    return cells;
}

} // namespace reprise::space::tiled
