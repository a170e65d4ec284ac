#pragma once

#include <cstdint>

#if defined(__SSE2_MATH__) || defined(_M_X64) || defined(_M_IX86)
#define REPRISE_FLOATS_IN_SSE
#include <xmmintrin.h>
#elif !defined(__aarch64__)
#include <cfenv>
#endif

namespace reprise::detail {

/// While it lives, floats round to nearest, keep their denormals and raise no trap, whatever the application had set.
class StandardFloatModes {
public:
    StandardFloatModes(const StandardFloatModes&) = delete;
    StandardFloatModes& operator=(const StandardFloatModes&) = delete;

#ifdef REPRISE_FLOATS_IN_SSE
    StandardFloatModes() : saved_(_mm_getcsr()) {
        if (differs())
            _mm_setcsr(standard);
    }
    ~StandardFloatModes() {
        if (differs())
            _mm_setcsr(saved_);
    }

private:
    static constexpr unsigned standard = 0x1f80; ///< MXCSR with every exception masked, and no other mode set.
    static constexpr unsigned exception_flags = 0x3f;
    // Writing the register stalls the CPU, and most applications leave it alone.
    [[nodiscard]] bool differs() const {
        return (saved_ & ~exception_flags) != standard;
    }

    unsigned saved_;
#elif defined(__aarch64__)
    StandardFloatModes() {
        __asm__ volatile("mrs %0, fpcr" : "=r"(saved_));
        __asm__ volatile("msr fpcr, xzr" ::: "memory");
    }
    ~StandardFloatModes() {
        __asm__ volatile("msr fpcr, %0" ::"r"(saved_) : "memory");
    }

private:
    std::uint64_t saved_ = 0;
#else
    StandardFloatModes() {
        std::fegetenv(&saved_);
        std::fesetenv(FE_DFL_ENV);
    }
    ~StandardFloatModes() {
        std::fesetenv(&saved_);
    }

private:
    std::fenv_t saved_{};
#endif
};

} // namespace reprise::detail
