#pragma once

#include <optional>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace reprise::bench {

/// What the process has taken from the allocator, whether or not it has touched it. Only glibc tells.
inline std::optional<double> allocated_bytes() {
#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)
    const struct mallinfo2 taken = mallinfo2();
    return static_cast<double>(taken.uordblks + taken.hblkhd);
#else
    return {};
#endif
}

} // namespace reprise::bench
