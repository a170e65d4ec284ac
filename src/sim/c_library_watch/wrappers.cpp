#include "ecs/internal/step_watch.hpp"

// With the linker's option --wrap=sin, a program's calls of `sin` go to `__wrap_sin`, and `__real_sin` is the C
// library's. Each wrapper notes the call for the sync test and passes it on. CMakeLists.txt has the same list.
// They are an archive of their own because they link only with those options, which a build without CMake may lack.

// A program that wraps one of these itself, as a test may with `time`, keeps its own wrapper.
#ifdef __ELF__
#define REPRISE_WRAPPER [[gnu::weak, gnu::visibility("default")]]
#else
#define REPRISE_WRAPPER
#endif

#define REPRISE_WRAP(Result, name, parameters, arguments)                                                              \
    Result __real_##name parameters;                                                                                   \
    REPRISE_WRAPPER Result __wrap_##name parameters {                                                                  \
        reprise::detail::StepWatch::note_call(#name);                                                                  \
        return __real_##name arguments;                                                                                \
    }

#define REPRISE_UNARY(Number, name) REPRISE_WRAP(Number, name, (Number x), (x))
#define REPRISE_BINARY(Number, name) REPRISE_WRAP(Number, name, (Number x, Number y), (x, y))
#define REPRISE_PAIR(Number, name) REPRISE_WRAP(void, name, (Number x, Number * a, Number * b), (x, a, b))
#define REPRISE_FORMS(wrap, name) wrap(double, name) wrap(float, name##f) wrap(long double, name##l)

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
REPRISE_FORMS(REPRISE_UNARY, sin)
REPRISE_FORMS(REPRISE_UNARY, cos)
REPRISE_FORMS(REPRISE_UNARY, tan)
REPRISE_FORMS(REPRISE_PAIR, sincos)
REPRISE_FORMS(REPRISE_UNARY, asin)
REPRISE_FORMS(REPRISE_UNARY, acos)
REPRISE_FORMS(REPRISE_UNARY, atan)
REPRISE_FORMS(REPRISE_BINARY, atan2)
REPRISE_FORMS(REPRISE_UNARY, sinh)
REPRISE_FORMS(REPRISE_UNARY, cosh)
REPRISE_FORMS(REPRISE_UNARY, tanh)
REPRISE_FORMS(REPRISE_UNARY, asinh)
REPRISE_FORMS(REPRISE_UNARY, acosh)
REPRISE_FORMS(REPRISE_UNARY, atanh)
REPRISE_FORMS(REPRISE_UNARY, exp)
REPRISE_FORMS(REPRISE_UNARY, exp2)
REPRISE_FORMS(REPRISE_UNARY, expm1)
REPRISE_FORMS(REPRISE_UNARY, log)
REPRISE_FORMS(REPRISE_UNARY, log2)
REPRISE_FORMS(REPRISE_UNARY, log10)
REPRISE_FORMS(REPRISE_UNARY, log1p)
REPRISE_FORMS(REPRISE_BINARY, pow)
REPRISE_FORMS(REPRISE_UNARY, cbrt)
REPRISE_FORMS(REPRISE_BINARY, hypot)
REPRISE_FORMS(REPRISE_UNARY, erf)
REPRISE_FORMS(REPRISE_UNARY, erfc)
REPRISE_FORMS(REPRISE_UNARY, tgamma)
REPRISE_FORMS(REPRISE_UNARY, lgamma)
REPRISE_WRAP(int, rand, (), ())
#ifndef _WIN32
REPRISE_FORMS(REPRISE_UNARY, exp10)
REPRISE_WRAP(long, time, (long* result), (result))
#endif
}
// NOLINTEND(readability-identifier-naming)
