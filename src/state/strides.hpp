#pragma once

#include <cstddef>
#include <type_traits>

namespace reprise::detail {

/// Calls `use(stride)`, with the usual strides as constants: copying such a row is a few moves rather than a call.
template <class Use>
void with_stride(std::size_t stride, Use use) {
    switch (stride) {
    case 4: return use(std::integral_constant<std::size_t, 4>());
    case 8: return use(std::integral_constant<std::size_t, 8>());
    case 12: return use(std::integral_constant<std::size_t, 12>());
    case 16: return use(std::integral_constant<std::size_t, 16>());
    case 24: return use(std::integral_constant<std::size_t, 24>());
    case 32: return use(std::integral_constant<std::size_t, 32>());
    case 48: return use(std::integral_constant<std::size_t, 48>());
    case 64: return use(std::integral_constant<std::size_t, 64>());
    default: return use(stride);
    }
}

} // namespace reprise::detail
