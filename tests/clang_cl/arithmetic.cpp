// What clang-cl makes of Reprise's arithmetic. It needs none of Microsoft's headers. See scripts/check-compilers.
#include <reprise/core/detail/wide.hpp>

float product_and_sum(float a, float b, float c) {
    return a * b + c;
}

std::int64_t quotient(std::int64_t a, std::int64_t b, std::int64_t divisor) {
    return reprise::detail::multiply_divide(a, b, divisor);
}
