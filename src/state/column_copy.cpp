#include "state/column_copy.hpp"

#include <algorithm>

#include <reprise/state/detail/vectors.hpp>

#ifdef REPRISE_DETAIL_AVX2
#include <emmintrin.h>
#endif

namespace reprise::detail {
namespace {

void stream(std::byte* to, const std::byte* from, std::size_t bytes) {
    std::size_t done = 0;
#ifdef REPRISE_DETAIL_AVX2
    // Only a whole cache line goes to memory in one write.
    constexpr std::size_t line = 64;
    done = std::min<std::size_t>(bytes, (0 - reinterpret_cast<std::uintptr_t>(to)) % line);
    std::copy_n(from, done, to);
    // NOLINTBEGIN(portability-simd-intrinsics)
    for (; bytes - done >= line; done += line)
        for (std::size_t part = 0; part < line / sizeof(__m128i); ++part)
            _mm_stream_si128(reinterpret_cast<__m128i*>(to + done) + part,
                             _mm_loadu_si128(reinterpret_cast<const __m128i*>(from + done) + part));
    _mm_sfence();
    // NOLINTEND(portability-simd-intrinsics)
#endif
    std::copy_n(from + done, bytes - done, to + done);
}

} // namespace

Stores stores_for_journal(std::size_t bytes) {
    // Intel's CPUs with AVX-512 are mostly for servers, whose shared cache is slow to write, so a large copy is faster
    // if it bypasses the cache. A smaller one fits the core's own cache.
    constexpr std::size_t least_streamed = std::size_t{1} << 20U;
    return bytes >= least_streamed && has_intel_avx512() ? Stores::streamed : Stores::cached;
}

void copy_column(std::byte* to, const std::byte* from, std::size_t bytes, Stores stores) {
    constexpr std::size_t piece = std::size_t{64} << 10U;
    for (std::size_t end = bytes; end != 0;) {
        const std::size_t start = (end - 1) / piece * piece;
        if (stores == Stores::streamed)
            stream(to + start, from + start, end - start);
        else
            std::copy_n(from + start, end - start, to + start);
        end = start;
    }
}

} // namespace reprise::detail
