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

} // namespace reprise::detail
