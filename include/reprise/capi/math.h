#ifndef REPRISE_CAPI_MATH_H
#define REPRISE_CAPI_MATH_H

#include <reprise/capi/base.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming)

// Arithmetic that gives the same results on every machine; docs/numbers.md has the details. Every function is defined
// for every argument: a null vector reads as zero, and a null result is not written. Angles are radians.

/// A Q32.32 number, as its value times 2^32. Add, subtract and compare them, and scale them by whole numbers, as
/// integers; where that may overflow, which C leaves undefined, use `reprise_fixed_add` and `reprise_fixed_subtract`.
typedef int64_t reprise_fixed;

/// 1, and the nearest value to pi.
#define REPRISE_FIXED_ONE INT64_C(4294967296)
#define REPRISE_FIXED_PI INT64_C(13493037705)
/// A whole number, and a fraction truncated toward zero, as constant expressions. Each argument fits 32 bits.
#define REPRISE_FIXED(whole) ((reprise_fixed)(whole)*REPRISE_FIXED_ONE)
#define REPRISE_FIXED_RATIO(numerator, denominator) (REPRISE_FIXED(numerator) / (denominator))

/// A point or direction in the plane, and one in space.
typedef struct reprise_vec2 {
    reprise_fixed x, y;
} reprise_vec2;
typedef struct reprise_vec3 {
    reprise_fixed x, y, z;
} reprise_vec3;

/// Overflow wraps, products and quotients truncate toward zero, and division or remainder by zero gives 0. In a
/// callback of a step, an overflow of anything but a sum or a difference is also a fault.
REPRISE_API reprise_fixed reprise_fixed_add(reprise_fixed a, reprise_fixed b);
REPRISE_API reprise_fixed reprise_fixed_subtract(reprise_fixed a, reprise_fixed b);
REPRISE_API reprise_fixed reprise_fixed_multiply(reprise_fixed a, reprise_fixed b);
REPRISE_API reprise_fixed reprise_fixed_divide(reprise_fixed a, reprise_fixed b);
REPRISE_API reprise_fixed reprise_fixed_remainder(reprise_fixed a, reprise_fixed b);
/// Whole numbers. Halves round away from zero.
REPRISE_API reprise_fixed reprise_fixed_floor(reprise_fixed x);
REPRISE_API reprise_fixed reprise_fixed_ceil(reprise_fixed x);
REPRISE_API reprise_fixed reprise_fixed_round(reprise_fixed x);
/// Exactly `from` at `t` = 0 and exactly `to` at 1.
REPRISE_API reprise_fixed reprise_fixed_lerp(reprise_fixed from, reprise_fixed to, reprise_fixed t);
/// `from` moved by at most `step` toward `to`.
REPRISE_API reprise_fixed reprise_fixed_move_toward(reprise_fixed from, reprise_fixed to, reprise_fixed step);
/// The square root; 0 for a negative number.
REPRISE_API reprise_fixed reprise_fixed_sqrt(reprise_fixed x);
/// Trigonometry.
REPRISE_API reprise_fixed reprise_fixed_sin(reprise_fixed angle);
REPRISE_API reprise_fixed reprise_fixed_cos(reprise_fixed angle);
REPRISE_API reprise_fixed reprise_fixed_tan(reprise_fixed angle);
REPRISE_API reprise_fixed reprise_fixed_asin(reprise_fixed x);
REPRISE_API reprise_fixed reprise_fixed_acos(reprise_fixed x);
REPRISE_API reprise_fixed reprise_fixed_atan(reprise_fixed x);
REPRISE_API reprise_fixed reprise_fixed_atan2(reprise_fixed y, reprise_fixed x);
/// Powers and logarithms. A power that is too large saturates. A logarithm is the lowest value unless `x` is above 0.
REPRISE_API reprise_fixed reprise_fixed_exp(reprise_fixed x);
REPRISE_API reprise_fixed reprise_fixed_exp2(reprise_fixed x);
REPRISE_API reprise_fixed reprise_fixed_log(reprise_fixed x);
REPRISE_API reprise_fixed reprise_fixed_log2(reprise_fixed x);
REPRISE_API reprise_fixed reprise_fixed_log10(reprise_fixed x);
REPRISE_API reprise_fixed reprise_fixed_pow(reprise_fixed base, reprise_fixed exponent);
/// For applications: the nearest value, which saturates and takes NaN as 0; and the reverse.
REPRISE_API reprise_fixed reprise_fixed_from_double(double value);
REPRISE_API double reprise_fixed_to_double(reprise_fixed x);
/// The value nearest to a decimal such as `-12` or `2.5e-3`. Fails on anything else.
REPRISE_API reprise_status reprise_fixed_parse(const char* text, reprise_fixed* value);
/// The shortest decimal that reads back as `x`, in the thread's buffer.
REPRISE_API reprise_status reprise_fixed_text(reprise_fixed x, const char** text);

/// The length, which is computed without intermediate overflow.
REPRISE_API reprise_fixed reprise_vec2_length(const reprise_vec2* v);
REPRISE_API reprise_fixed reprise_vec3_length(const reprise_vec3* v);
/// The distance between two points, which saturates.
REPRISE_API reprise_fixed reprise_vec3_distance(const reprise_vec3* a, const reprise_vec3* b);
/// Products of vectors in the plane.
REPRISE_API reprise_fixed reprise_vec2_dot(const reprise_vec2* a, const reprise_vec2* b);
REPRISE_API reprise_fixed reprise_vec2_cross(const reprise_vec2* a, const reprise_vec2* b);
/// The same direction with length 1. Zero stays zero. Here and below, `result` may be `v`.
REPRISE_API void reprise_vec2_normalize(const reprise_vec2* v, reprise_vec2* result);
REPRISE_API void reprise_vec3_normalize(const reprise_vec3* v, reprise_vec3* result);
/// `v`, shortened to `limit` if it is longer.
REPRISE_API void reprise_vec2_clamp_length(const reprise_vec2* v, reprise_fixed limit, reprise_vec2* result);
REPRISE_API void reprise_vec3_clamp_length(const reprise_vec3* v, reprise_fixed limit, reprise_vec3* result);
/// `v` moved by at most `step` toward `to`.
REPRISE_API void reprise_vec3_move_toward(const reprise_vec3* v, const reprise_vec3* to, reprise_fixed step,
                                          reprise_vec3* result);
/// `v` turned from +x toward +y; or about `axis`, by the right-hand rule.
REPRISE_API void reprise_vec2_rotate(const reprise_vec2* v, reprise_fixed turn, reprise_vec2* result);
REPRISE_API void reprise_vec3_rotate(const reprise_vec3* v, const reprise_vec3* axis, reprise_fixed turn,
                                     reprise_vec3* result);

/// Seeded random numbers. It may live in a component; `REPRISE_ACCESS_RANDOM` gives a system one of its own.
/// A null generator draws 0.
typedef struct reprise_random {
    uint64_t counter;
    uint64_t key;
} reprise_random;

/// Generators that differ in seed or in stream give unrelated sequences.
REPRISE_API void reprise_random_seed(reprise_random* random, uint64_t seed, uint64_t stream);
/// 64 random bits.
REPRISE_API uint64_t reprise_random_next(reprise_random* random);
/// From `low` to `high`, both included and in either order, each as likely. It serves `reprise_fixed` too.
REPRISE_API int64_t reprise_random_between(reprise_random* random, int64_t low, int64_t high);
/// At least 0 and below 1.
REPRISE_API reprise_fixed reprise_random_unit(reprise_random* random);

// NOLINTEND(modernize-*,readability-identifier-naming)

#endif
