#pragma once

// GCC for Windows cannot align the stack for AVX registers, and MSVC cannot compile one function for another CPU.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(_WIN32) && !defined(__CYGWIN__)
/// Marks a function that is compiled for AVX2. That leaves out fused multiply-adds, so floats round as they do
/// elsewhere.
#define REPRISE_DETAIL_AVX2 __attribute__((target("avx2")))
#endif

#ifdef __GNUC__
#define REPRISE_DETAIL_ALWAYS_INLINE __attribute__((always_inline))
#else
#define REPRISE_DETAIL_ALWAYS_INLINE
#endif

namespace reprise::detail {

/// Whether functions marked `REPRISE_DETAIL_AVX2` exist, and this CPU runs them.
[[nodiscard]] bool has_avx2();
/// The same, and the CPU is Intel's with the AVX-512 of Ice Lake or later. Earlier ones lower their clock for it, and
/// AMD's Zen 4 gains nothing.
[[nodiscard]] bool has_intel_avx512();

} // namespace reprise::detail
