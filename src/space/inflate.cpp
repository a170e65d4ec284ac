#include "space/inflate.hpp"

#include <algorithm>

// Only the inflater, and all of it static, since the application may have its own copy of stb.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_ZLIB
#define STBI_SUPPORT_ZLIB
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_SIMD
#define STBI_NO_FAILURE_STRINGS
#define STBI_NO_THREAD_LOCALS
#include <stb_image.h>

namespace reprise::space::tiled {
namespace {

std::optional<std::string> inflate_with(decltype(stbi_zlib_decode_buffer)& decode, std::string_view packed,
                                        std::size_t most) {
    std::string bytes(most, '\0');
    const int size = decode(bytes.data(), static_cast<int>(most), packed.data(), static_cast<int>(packed.size()));
    if (size < 0)
        return {};
    bytes.resize(static_cast<std::size_t>(size));
    return bytes;
}

/// Where the data of a gzip stream begins, after the header of RFC 1952.
std::optional<std::size_t> gzip_data_start(std::string_view packed) {
    constexpr unsigned has_header_crc = 2;
    constexpr unsigned has_extra = 4;
    constexpr unsigned has_name = 8;
    constexpr unsigned has_comment = 16;
    constexpr std::size_t trailer = 8;
    std::size_t at = 10;
    if (packed.size() < at + trailer || !packed.starts_with("\x1f\x8b\x08"))
        return {};
    const auto byte = [&](std::size_t place) -> std::size_t { return static_cast<unsigned char>(packed[place]); };
    const std::size_t flags = byte(3);
    if ((flags & has_extra) != 0)
        at += 2 + byte(at) + 256 * byte(at + 1);
    for (const unsigned text : {has_name, has_comment})
        if ((flags & text) != 0)
            at = std::min(packed.find('\0', at), packed.size()) + 1;
    if ((flags & has_header_crc) != 0)
        at += 2;
    return at + trailer <= packed.size() ? std::optional(at) : std::nullopt;
}

} // namespace

std::optional<std::string> inflate_zlib(std::string_view packed, std::size_t most) {
    return inflate_with(stbi_zlib_decode_buffer, packed, most);
}

std::optional<std::string> inflate_gzip(std::string_view packed, std::size_t most) {
    const std::optional<std::size_t> start = gzip_data_start(packed);
    // The trailer stays on, because stb reads a little past the last code.
    return start ? inflate_with(stbi_zlib_decode_noheader_buffer, packed.substr(*start), most) : std::nullopt;
}

} // namespace reprise::space::tiled
