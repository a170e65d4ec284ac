// The hash of one full block. XXH3 uses vector instructions only for more than 240 bytes, and blocks that large would
// make one small write costly. So this applies the accumulation step of XXH3's long form to 128 bytes, with two
// accumulators (lanes): each 64-bit word is XORed with a key, the product of the result's halves is added to the word's
// own lane, and the plain word is added to the other. Addition is associative, so every vector width gives the same two
// lanes, which one wide multiplication then folds into the hash.
#include "state/block_hash.hpp"

#include <array>
#include <utility>

#include <reprise/core/fixed.hpp>
#include <reprise/state/detail/column.hpp>
#include <reprise/state/detail/vectors.hpp>

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define REPRISE_HASH_SSE2
#include <emmintrin.h>
#elif defined(__aarch64__) && defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)
#define REPRISE_HASH_NEON
#include <arm_neon.h>
#endif
#ifdef REPRISE_DETAIL_AVX2
#include <immintrin.h>
#endif

namespace reprise::detail {
namespace {

constexpr std::size_t block_words = Column::block_bytes / sizeof(std::uint64_t);

/// One for each word, and then one for each lane.
alignas(64) constexpr auto keys = [] {
    std::array<std::uint64_t, block_words + 2> made{};
    for (std::size_t index = 0; index < made.size(); ++index)
        made[index] = scramble(name_id("reprise.block") + index);
    return made;
}();

using Lanes = std::array<std::uint64_t, 2>;

Lanes portable_lanes(const std::byte* block) {
    Lanes lanes{};
    for (std::size_t index = 0; index < block_words; ++index) {
        std::uint64_t word = 0;
        std::memcpy(&word, block + index * sizeof word, sizeof word);
        const std::uint64_t keyed = word ^ keys[index];
        lanes[index % 2] += (keyed & 0xffffffff) * (keyed >> 32);
        lanes[1 - index % 2] += word;
    }
    return lanes;
}

// NOLINTBEGIN(portability-simd-intrinsics)
#ifdef REPRISE_HASH_SSE2
Lanes lanes_of(__m128i products, __m128i words) {
    const __m128i sums = _mm_add_epi64(products, _mm_shuffle_epi32(words, _MM_SHUFFLE(1, 0, 3, 2)));
    return {static_cast<std::uint64_t>(_mm_cvtsi128_si64(sums)),
            static_cast<std::uint64_t>(_mm_cvtsi128_si64(_mm_unpackhi_epi64(sums, sums)))};
}

Lanes sse2_lanes(const std::byte* block) {
    __m128i products = _mm_setzero_si128();
    __m128i words = products;
    for (std::size_t index = 0; index < block_words / 2; ++index) {
        const __m128i word = _mm_loadu_si128(reinterpret_cast<const __m128i*>(block) + index);
        const __m128i keyed =
            _mm_xor_si128(word, _mm_load_si128(reinterpret_cast<const __m128i*>(keys.data()) + index));
        products = _mm_add_epi64(products, _mm_mul_epu32(keyed, _mm_srli_epi64(keyed, 32)));
        words = _mm_add_epi64(words, word);
    }
    return lanes_of(products, words);
}
#endif

#ifdef REPRISE_DETAIL_AVX2
REPRISE_DETAIL_AVX2 inline Lanes avx2_lanes(const std::byte* block) {
    __m256i products = _mm256_setzero_si256();
    __m256i words = products;
    for (std::size_t index = 0; index < block_words / 4; ++index) {
        const __m256i word = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(block) + index);
        const __m256i keyed =
            _mm256_xor_si256(word, _mm256_load_si256(reinterpret_cast<const __m256i*>(keys.data()) + index));
        products = _mm256_add_epi64(products, _mm256_mul_epu32(keyed, _mm256_srli_epi64(keyed, 32)));
        words = _mm256_add_epi64(words, word);
    }
    return lanes_of(_mm_add_epi64(_mm256_castsi256_si128(products), _mm256_extracti128_si256(products, 1)),
                    _mm_add_epi64(_mm256_castsi256_si128(words), _mm256_extracti128_si256(words, 1)));
}

#define REPRISE_HASH_AVX512 __attribute__((target("avx512f")))

// The masked intrinsics compile to the same code as the plain ones, for which GCC 12 wrongly warns of an undefined
// register.
REPRISE_HASH_AVX512 inline Lanes avx512_lanes(const std::byte* block) {
    constexpr __mmask8 all = 0xff;
    __m512i sums = _mm512_setzero_si512();
    __m512i words = sums;
    for (std::size_t index = 0; index < block_words; index += 8) {
        const __m512i word = _mm512_loadu_si512(block + index * 8);
        const __m512i keyed = _mm512_xor_si512(word, _mm512_load_si512(&keys[index]));
        sums = _mm512_add_epi64(sums, _mm512_maskz_mul_epu32(all, keyed, _mm512_maskz_srli_epi64(all, keyed, 32)));
        words = _mm512_add_epi64(words, word);
    }
    sums = _mm512_add_epi64(sums, _mm512_maskz_shuffle_epi32(0xffff, words, _MM_PERM_BADC));
    const __m256i half =
        _mm256_add_epi64(_mm512_maskz_extracti64x4_epi64(all, sums, 0), _mm512_maskz_extracti64x4_epi64(all, sums, 1));
    return lanes_of(_mm_add_epi64(_mm256_castsi256_si128(half), _mm256_extracti128_si256(half, 1)),
                    _mm_setzero_si128());
}
#endif

#ifdef REPRISE_HASH_NEON
Lanes neon_lanes(const std::byte* block) {
    uint64x2_t products = vdupq_n_u64(0);
    uint64x2_t words = products;
    for (std::size_t index = 0; index < block_words; index += 2) {
        const uint64x2_t word =
            vreinterpretq_u64_u8(vld1q_u8(reinterpret_cast<const std::uint8_t*>(block) + index * 8));
        const uint64x2_t keyed = veorq_u64(word, vld1q_u64(&keys[index]));
        products = vmlal_u32(products, vmovn_u64(keyed), vshrn_n_u64(keyed, 32));
        words = vaddq_u64(words, word);
    }
    const uint64x2_t sums = vaddq_u64(products, vextq_u64(words, words, 1));
    return {vgetq_lane_u64(sums, 0), vgetq_lane_u64(sums, 1)};
}
#endif
// NOLINTEND(portability-simd-intrinsics)

std::uint64_t folded(const Lanes& lanes) {
    const Wide product = wide_multiply(lanes[0] ^ keys[block_words], lanes[1] ^ keys[block_words + 1]);
    return product.high ^ product.low;
}

template <Lanes (*LanesOf)(const std::byte*)>
REPRISE_DETAIL_ALWAYS_INLINE inline std::uint64_t rehash_by(Blocks blocks, std::span<const std::uint32_t> listed) {
    std::uint64_t change = 0;
    for (const std::uint32_t block : listed) {
        const std::uint64_t hash =
            hash_at_place(folded(LanesOf(blocks.bytes + block * Column::block_bytes)), blocks.seed, block);
        change += hash - std::exchange(blocks.hashes[block], hash);
    }
    return change;
}

#ifdef REPRISE_DETAIL_AVX2
REPRISE_DETAIL_AVX2 std::uint64_t rehash_by_avx2(Blocks blocks, std::span<const std::uint32_t> listed) {
    return rehash_by<avx2_lanes>(blocks, listed);
}

REPRISE_HASH_AVX512 std::uint64_t rehash_by_avx512(Blocks blocks, std::span<const std::uint32_t> listed) {
    return rehash_by<avx512_lanes>(blocks, listed);
}
#endif

constexpr std::array hashers{
    BlockHasher{"portable", rehash_by<portable_lanes>},
#ifdef REPRISE_HASH_NEON
    BlockHasher{"neon", rehash_by<neon_lanes>},
#endif
#ifdef REPRISE_HASH_SSE2
    BlockHasher{"sse2", rehash_by<sse2_lanes>},
#endif
#ifdef REPRISE_DETAIL_AVX2
    BlockHasher{"avx2", rehash_by_avx2},
    BlockHasher{"avx512", rehash_by_avx512},
#endif
};

} // namespace

std::uint64_t hash_whole_block(const std::byte* block) {
    return folded(portable_lanes(block));
}

std::span<const BlockHasher> block_hashers() {
#ifdef REPRISE_DETAIL_AVX2
    return {hashers.data(), hashers.size() - (has_avx2() ? 0 : 1) - (has_intel_avx512() ? 0 : 1)};
#else
    return hashers;
#endif
}

} // namespace reprise::detail
