#include <reprise/state/detail/vectors.hpp>

namespace reprise::detail {

bool has_avx2() {
#ifdef REPRISE_DETAIL_AVX2
    static const bool has = (__builtin_cpu_init(), __builtin_cpu_supports("avx2") != 0);
    return has;
#else
    return false;
#endif
}

bool has_intel_avx512() {
#ifdef REPRISE_DETAIL_AVX2
    static const bool has = has_avx2() && __builtin_cpu_is("intel") != 0 && __builtin_cpu_supports("avx512vbmi2") != 0;
    return has;
#else
    return false;
#endif
}

} // namespace reprise::detail
