#include <reprise/capi/math.h>

#include <reprise/core/math.hpp>
#include <reprise/core/random.hpp>
#include <reprise/core/vec.hpp>

#include "capi/status.hpp"

namespace reprise::capi {
namespace {

Fixed fx(reprise_fixed raw) {
    return Fixed::from_raw(raw);
}

Vec2 vec(const reprise_vec2* v) {
    return v != nullptr ? std::bit_cast<Vec2>(*v) : Vec2{};
}

Vec3 vec(const reprise_vec3* v) {
    return v != nullptr ? std::bit_cast<Vec3>(*v) : Vec3{};
}

template <class Draw>
auto draw_from(reprise_random* random, const Draw& draw) {
    decltype(draw(std::declval<RandomGenerator&>())) drawn = 0;
    if (random != nullptr) {
        auto generator = std::bit_cast<RandomGenerator>(*random);
        drawn = draw(generator);
        put(random, generator);
    }
    return drawn;
}

} // namespace

REPRISE_API reprise_fixed reprise_fixed_add(reprise_fixed a, reprise_fixed b) {
    return (fx(a) + fx(b)).raw();
}

REPRISE_API reprise_fixed reprise_fixed_subtract(reprise_fixed a, reprise_fixed b) {
    return (fx(a) - fx(b)).raw();
}

REPRISE_API reprise_fixed reprise_fixed_multiply(reprise_fixed a, reprise_fixed b) {
    return (fx(a) * fx(b)).raw();
}

REPRISE_API reprise_fixed reprise_fixed_divide(reprise_fixed a, reprise_fixed b) {
    return (fx(a) / fx(b)).raw();
}

REPRISE_API reprise_fixed reprise_fixed_remainder(reprise_fixed a, reprise_fixed b) {
    return (fx(a) % fx(b)).raw();
}

REPRISE_API reprise_fixed reprise_fixed_floor(reprise_fixed x) {
    return floor(fx(x)).raw();
}

REPRISE_API reprise_fixed reprise_fixed_ceil(reprise_fixed x) {
    return ceil(fx(x)).raw();
}

REPRISE_API reprise_fixed reprise_fixed_round(reprise_fixed x) {
    return round(fx(x)).raw();
}

REPRISE_API reprise_fixed reprise_fixed_lerp(reprise_fixed from, reprise_fixed to, reprise_fixed t) {
    return lerp(fx(from), fx(to), fx(t)).raw();
}

REPRISE_API reprise_fixed reprise_fixed_move_toward(reprise_fixed from, reprise_fixed to, reprise_fixed step) {
    return move_toward(fx(from), fx(to), fx(step)).raw();
}

REPRISE_API reprise_fixed reprise_fixed_sqrt(reprise_fixed x) {
    return sqrt(fx(x)).raw();
}

REPRISE_API reprise_fixed reprise_fixed_sin(reprise_fixed angle) {
    return sin(fx(angle)).raw();
}

REPRISE_API reprise_fixed reprise_fixed_cos(reprise_fixed angle) {
    return cos(fx(angle)).raw();
}

REPRISE_API reprise_fixed reprise_fixed_tan(reprise_fixed angle) {
    return tan(fx(angle)).raw();
}

REPRISE_API reprise_fixed reprise_fixed_asin(reprise_fixed x) {
    return asin(fx(x)).raw();
}

REPRISE_API reprise_fixed reprise_fixed_acos(reprise_fixed x) {
    return acos(fx(x)).raw();
}

REPRISE_API reprise_fixed reprise_fixed_atan2(reprise_fixed y, reprise_fixed x) {
    return atan2(fx(y), fx(x)).raw();
}

REPRISE_API reprise_fixed reprise_fixed_atan(reprise_fixed x) {
    return atan(fx(x)).raw();
}

REPRISE_API reprise_fixed reprise_fixed_exp(reprise_fixed x) {
    return exp(fx(x)).raw();
}

REPRISE_API reprise_fixed reprise_fixed_exp2(reprise_fixed x) {
    return exp2(fx(x)).raw();
}

REPRISE_API reprise_fixed reprise_fixed_log(reprise_fixed x) {
    return log(fx(x)).raw();
}

REPRISE_API reprise_fixed reprise_fixed_log2(reprise_fixed x) {
    return log2(fx(x)).raw();
}

REPRISE_API reprise_fixed reprise_fixed_log10(reprise_fixed x) {
    return log10(fx(x)).raw();
}

REPRISE_API reprise_fixed reprise_fixed_pow(reprise_fixed base, reprise_fixed exponent) {
    return pow(fx(base), fx(exponent)).raw();
}

REPRISE_API reprise_fixed reprise_fixed_from_double(double value) {
    return Fixed::from_double(value).raw();
}

REPRISE_API double reprise_fixed_to_double(reprise_fixed x) {
    return fx(x).to_double();
}

REPRISE_API reprise_status reprise_fixed_parse(const char* text, reprise_fixed* value) {
    return produce(__func__, value, "value",
                   [&] { return accepted(Fixed::parse(text_of(text, "text")), REPRISE_ERROR_ARGUMENT).raw(); });
}

REPRISE_API reprise_status reprise_fixed_text(reprise_fixed x, const char** text) {
    return produce(__func__, text, "text", [&] { return buffered(to_string(fx(x))).c_str(); });
}

REPRISE_API reprise_fixed reprise_vec2_length(const reprise_vec2* v) {
    return length(vec(v)).raw();
}

REPRISE_API reprise_fixed reprise_vec3_distance(const reprise_vec3* a, const reprise_vec3* b) {
    return distance(vec(a), vec(b)).raw();
}

REPRISE_API reprise_fixed reprise_vec2_dot(const reprise_vec2* a, const reprise_vec2* b) {
    return dot(vec(a), vec(b)).raw();
}

REPRISE_API reprise_fixed reprise_vec2_cross(const reprise_vec2* a, const reprise_vec2* b) {
    return cross(vec(a), vec(b)).raw();
}

REPRISE_API void reprise_vec3_move_toward(const reprise_vec3* v, const reprise_vec3* to, reprise_fixed step,
                                          reprise_vec3* result) {
    put(result, move_toward(vec(v), vec(to), fx(step)));
}

REPRISE_API void reprise_vec2_normalize(const reprise_vec2* v, reprise_vec2* result) {
    put(result, normalize(vec(v)));
}

REPRISE_API void reprise_vec2_clamp_length(const reprise_vec2* v, reprise_fixed limit, reprise_vec2* result) {
    put(result, clamp_length(vec(v), fx(limit)));
}

REPRISE_API void reprise_vec2_rotate(const reprise_vec2* v, reprise_fixed turn, reprise_vec2* result) {
    put(result, rotate(vec(v), fx(turn)));
}

REPRISE_API reprise_fixed reprise_vec3_length(const reprise_vec3* v) {
    return length(vec(v)).raw();
}

REPRISE_API void reprise_vec3_normalize(const reprise_vec3* v, reprise_vec3* result) {
    put(result, normalize(vec(v)));
}

REPRISE_API void reprise_vec3_clamp_length(const reprise_vec3* v, reprise_fixed limit, reprise_vec3* result) {
    put(result, clamp_length(vec(v), fx(limit)));
}

REPRISE_API void reprise_vec3_rotate(const reprise_vec3* v, const reprise_vec3* axis, reprise_fixed turn,
                                     reprise_vec3* result) {
    put(result, rotate(vec(v), vec(axis), fx(turn)));
}

REPRISE_API void reprise_random_seed(reprise_random* random, uint64_t seed, uint64_t stream) {
    put(random, RandomGenerator(seed, stream));
}

REPRISE_API uint64_t reprise_random_next(reprise_random* random) {
    return draw_from(random, [](RandomGenerator& generator) { return generator.next(); });
}

REPRISE_API int64_t reprise_random_between(reprise_random* random, int64_t low, int64_t high) {
    return draw_from(random, [&](RandomGenerator& generator) { return generator.between(low, high); });
}

REPRISE_API reprise_fixed reprise_random_unit(reprise_random* random) {
    return draw_from(random, [](RandomGenerator& generator) { return generator.unit().raw(); });
}

} // namespace reprise::capi
