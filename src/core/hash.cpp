#include <reprise/core/hash.hpp>

#include "core/internal/format.hpp"
#include "core/internal/xxhash.hpp"

namespace reprise {

std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::string to_hex(std::uint64_t hash) {
    return detail::format("{:016x}", hash);
}

} // namespace reprise
