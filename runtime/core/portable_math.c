#include "gait/math.h"

#include <math.h>

#include "gait/vectors.h"

/* Each constant is split so that a whole multiple of its high part is exact. */
static const double HALF_PI_HIGH = 1.57079632673412561417, HALF_PI_LOW = 6.07710050650619224932e-11;
static const double LN2_HIGH = 6.93147180369123816490e-01, LN2_LOW = 1.90821492927058770002e-10;
static const double LN2 = 0.693147180559945309417, LN10 = 2.30258509299404568402;

/* Taylor series for |x| <= pi/4, where the terms left out are below one part in 10^17. */
static gait_vec3 small_angle_heading(double x) {
    static const double SINE[] = {1 / 355687428096000.0, -1 / 1307674368000.0, 1 / 6227020800.0, -1 / 39916800.0,
                                  1 / 362880.0,          -1 / 5040.0,          1 / 120.0,        -1 / 6.0};
    static const double COSINE[] = {1 / 20922789888000.0, -1 / 87178291200.0, 1 / 479001600.0, -1 / 3628800.0,
                                    1 / 40320.0,          -1 / 720.0,         1 / 24.0,        -1 / 2.0};
    double square = x * x, sine = 0, cosine = 0;
    for (int i = 0; i < 8; i++) {
        sine = (sine + SINE[i]) * square;
        cosine = (cosine + COSINE[i]) * square;
    }
    return v3(1 + cosine, x + x * sine, 0);
}

static gait_vec3 quarter_turns(gait_vec3 heading, int64_t quarters) {
    switch (quarters & 3) {
    case 0:
        return heading;
    case 1:
        return v3(0 - heading.y, heading.x, 0);
    case 2:
        return v3(0 - heading.x, 0 - heading.y, 0);
    default:
        return v3(heading.y, 0 - heading.x, 0);
    }
}

static int64_t nearest_whole(double x) {
    return (int64_t)(x < 0 ? x - 0.5 : x + 0.5);
}

static gait_vec3 radians_heading(double radians) {
    if (!isfinite(radians)) {
        return v3(NAN, NAN, 0);
    }
    double x = fabs(radians) > 1e6 ? fmod(radians, 2 * GAIT_PI) : radians;
    int64_t quarters = nearest_whole(x * (2 / GAIT_PI));
    double rest = (x - (double)quarters * HALF_PI_HIGH) - (double)quarters * HALF_PI_LOW;
    return quarter_turns(small_angle_heading(rest), quarters);
}

gait_vec3 gait_heading(double degrees) {
    if (!isfinite(degrees)) {
        return v3(NAN, NAN, 0);
    }
    double wrapped = gait_wrap_degrees(degrees);
    int64_t quarters = nearest_whole(wrapped * (1 / 90.0));
    return quarter_turns(small_angle_heading((wrapped - (double)quarters * 90) * (GAIT_PI / 180)), quarters);
}

double gait_sin(double radians) {
    return radians_heading(radians).y;
}

double gait_cos(double radians) {
    return radians_heading(radians).x;
}

double gait_tan(double radians) {
    gait_vec3 heading = radians_heading(radians);
    return heading.y / heading.x;
}

/* x - x^3/3 + x^5/5 ... when `square` is -x^2 (arctangent), and the same with plus signs for x^2 (its hyperbolic). */
static inline double odd_series(double x, double square, int terms) {
    double sum = 0;
#pragma GCC unroll 20 /* which makes the divisions constants */
    for (int i = terms; i >= 1; i--) {
        sum = (sum + 1.0 / (2 * i + 1)) * square;
    }
    return x + x * sum;
}

static double atan_up_to_one(double x) {
    if (x > 0.4142) {
        double beyond_eighth = (x - 1) / (x + 1);
        return GAIT_PI / 4 + odd_series(beyond_eighth, -beyond_eighth * beyond_eighth, 20);
    }
    return odd_series(x, -x * x, 20);
}

double gait_atan2(double y, double x) {
    if (isnan(x) || isnan(y)) {
        return NAN;
    }
    double across = fabs(x), up = fabs(y), angle = 0;
    if (up > across) {
        angle = GAIT_PI / 2 - atan_up_to_one(across / up);
    } else if (up > 0) {
        angle = atan_up_to_one(up == across ? 1 : up / across);
    }
    angle = x < 0 ? GAIT_PI - angle : angle;
    return y < 0 ? -angle : angle;
}

double gait_asin(double sine) {
    return fabs(sine) <= 1 ? gait_atan2(sine, sqrt((1 - sine) * (1 + sine))) : NAN;
}

double gait_acos(double cosine) {
    return fabs(cosine) <= 1 ? gait_atan2(sqrt((1 - cosine) * (1 + cosine)), cosine) : NAN;
}

double gait_exp(double x) {
    if (isnan(x)) {
        return NAN;
    }
    double bounded = gait_clamp(x, -800, 800); /* already 0 and infinity */
    int64_t doublings = nearest_whole(bounded / LN2);
    double rest = (bounded - (double)doublings * LN2_HIGH) - (double)doublings * LN2_LOW;
    double sum = 1;
    for (int term = 14; term >= 1; term--) {
        sum = 1 + sum * rest / term;
    }
    return ldexp(sum, (int)doublings);
}

/* Returns log(m), where x = m * 2^exponent and m is within a factor of sqrt(2) of 1. */
static double log_of_mantissa(double x, int *exponent) {
    *exponent = 0;
    if (!(x > 0) || isinf(x)) {
        return x == 0 ? -HUGE_VAL : x > 0 ? HUGE_VAL : NAN;
    }
    double mantissa = frexp(x, exponent);
    if (mantissa < 0.7071) {
        mantissa *= 2;
        --*exponent;
    }
    double ratio = (mantissa - 1) / (mantissa + 1);
    return 2 * odd_series(ratio, ratio * ratio, 11);
}

double gait_log(double x) {
    int exponent;
    double mantissa_log = log_of_mantissa(x, &exponent);
    return exponent * LN2_HIGH + (mantissa_log + exponent * LN2_LOW);
}

double gait_log2(double x) {
    int exponent;
    double mantissa_log = log_of_mantissa(x, &exponent);
    return exponent + mantissa_log / LN2;
}

double gait_log10(double x) {
    double result = gait_log(x) / LN10;
    double whole = floor(result + 0.5);
    return fabs(result - whole) < 1e-12 && gait_pow(10, whole) == x ? whole : result;
}

static double whole_power(double base, int exponent) {
    double result = 1;
    for (int bits = exponent < 0 ? -exponent : exponent; bits; bits >>= 1) {
        result = bits & 1 ? result * base : result;
        base *= base;
    }
    return exponent < 0 ? 1 / result : result;
}

double gait_pow(double base, double exponent) {
    bool whole = exponent == floor(exponent);
    if (whole && fabs(exponent) <= 1023) {
        double power = whole_power(base, (int)exponent);
        return power == 0 && exponent < 0 ? whole_power(1 / base, (int)-exponent) : power; /* 10^-310 is not 0 */
    }
    if (base < 0 && !whole && isfinite(base)) {
        return NAN;
    }
    if (exponent == 0.5) {
        return sqrt(fabs(base));
    }
    double size = fabs(base) == 1 ? 1 : gait_exp(exponent * gait_log(fabs(base)));
    return base < 0 && fabs(fmod(exponent, 2)) == 1 ? -size : size;
}

double gait_wrap_degrees(double degrees) {
    double wrapped = fabs(degrees) < 360 ? degrees : fmod(degrees, 360);
    return wrapped > 180 ? wrapped - 360 : wrapped <= -180 ? wrapped + 360 : wrapped;
}

double gait_yaw_of(gait_vec3 direction) {
    return gait_wrap_degrees(gait_atan2(direction.y, direction.x) * (180 / GAIT_PI));
}

double gait_turn_toward(double from, double to, double most) {
    double turn = gait_wrap_degrees(to - from);
    return gait_wrap_degrees(fabs(turn) <= most ? to : from + gait_clamp(turn, -most, most));
}

double gait_random(uint64_t *state) {
    if (!state) {
        return 0;
    }
    uint64_t bits = *state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return (double)((bits ^ (bits >> 31)) >> 11) * 0x1p-53;
}
