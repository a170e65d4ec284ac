#include "space/tiled_cells.hpp"

#include <algorithm>
#include <tuple>

#include "core/internal/format.hpp"
#include "space/inflate.hpp"

namespace reprise::space::tiled {
namespace {

enum class Encoding : std::uint8_t { csv, base64, zlib, gzip };

std::optional<std::string> from_base64(std::string_view text) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    std::uint32_t bits = 0;
    unsigned held = 0;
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
        bytes.push_back(static_cast<char>(bits >> held & 0xffU));
    }
    return bytes;
}

/// The little-endian numbers of 32 bits in a string of base64, of which compressed data may hold at most `count`.
std::optional<std::vector<std::uint32_t>> read_encoded_gids(Reading& reading, ObjectReader& reader, const Json& data,
                                                            Encoding encoding, std::size_t count) {
    const std::optional<std::string> text = reader.string(&data);
    if (!text)
        return {};
    std::optional<std::string> bytes = from_base64(*text);
    if (bytes && encoding != Encoding::base64) {
        if (!reading.spend(4 * count, reader, data))
            return {};
        bytes = encoding == Encoding::zlib ? inflate_zlib(*bytes, 4 * count) : inflate_gzip(*bytes, 4 * count);
        if (!bytes) {
            reader.report(detail::format("its compressed data is damaged, or has more than {} cells", count),
                          data.location());
            return {};
        }
    }
    if (!bytes || bytes->size() % 4 != 0) {
        reader.report("its data is not base64 with four bytes for each cell", data.location());
        return {};
    }
    std::vector<std::uint32_t> gids(bytes->size() / 4);
    for (std::size_t at = 0; at < bytes->size(); ++at)
        gids[at / 4] |= std::uint32_t{static_cast<unsigned char>((*bytes)[at])} << (at % 4 * 8);
    return gids;
}

std::optional<std::vector<std::uint32_t>> read_listed_gids(ObjectReader& reader, const Json& data) {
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
bool add_cells(Reading& reading, ObjectReader& reader, Encoding encoding, Vec2 tile_size, std::vector<Cell>& cells) {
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
    const std::optional<std::vector<std::uint32_t>> gids =
        encoding == Encoding::csv
            ? read_listed_gids(reader, *data)
            : read_encoded_gids(reading, reader, *data, encoding, static_cast<std::size_t>(count));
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

std::optional<Encoding> read_encoding(ObjectReader& reader) {
    if (reader.choice(reader.optional("encoding"), {"csv", "base64"}) != 1U)
        return Encoding::csv;
    const Json* compression = reader.optional("compression");
    const std::string name = reader.string(compression).value_or("");
    if (name.empty())
        return Encoding::base64;
    if (name == "zlib")
        return Encoding::zlib;
    if (name == "gzip")
        return Encoding::gzip;
    reader.report(detail::format("its data is compressed with {}: in Tiled's Map Properties, set Tile Layer Format "
                                 "to \"CSV\" or \"Base64 (zlib compressed)\"",
                                 json_quote(name)),
                  compression->location());
    return {};
}

} // namespace

std::vector<Cell> read_cells(Reading& reading, const Json& layer, const std::string& subject, Vec2 tile_size) {
    ObjectReader reader(layer, reading.errors, subject);
    const std::optional<Encoding> encoding = read_encoding(reader);
    if (!encoding)
        return {};
    std::vector<Cell> cells;
    const Json* chunks = reader.optional("chunks");
    if (chunks == nullptr) {
        add_cells(reading, reader, *encoding, tile_size, cells);
        return cells;
    }
    for (const Json& chunk : reader.array(chunks))
        if (ObjectReader part(chunk, reading.errors, subject + ", a chunk");
            !add_cells(reading, part, *encoding, tile_size, cells))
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
