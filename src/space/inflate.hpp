#pragma once

#include <optional>
#include <string>
#include <string_view>

// Each gives the bytes that `packed` holds, or nothing if it is malformed or holds more than `most`. Checksums are not
// verified. Both sizes must be below 2 GiB.
namespace reprise::space::tiled {

[[nodiscard]] std::optional<std::string> inflate_zlib(std::string_view packed, std::size_t most);
[[nodiscard]] std::optional<std::string> inflate_gzip(std::string_view packed, std::size_t most);

} // namespace reprise::space::tiled
