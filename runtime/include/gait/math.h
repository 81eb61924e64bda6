/* Functions built from + - * / and sqrt alone, which give the same bits on every machine. libm's do not. */
#ifndef GAIT_MATH_H
#define GAIT_MATH_H

#include "gait/base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GAIT_PI 3.14159265358979323846

double gait_sin(double radians);
double gait_cos(double radians);
double gait_tan(double radians);
double gait_asin(double sine);
double gait_acos(double cosine);
double gait_atan2(double y, double x);
double gait_exp(double x);
double gait_log(double x);
double gait_log2(double x);
double gait_log10(double x);
double gait_pow(double base, double exponent);

/* The horizontal unit vector (cosine, sine, 0) of an angle in degrees; exact at multiples of 90. */
gait_vec3 gait_heading(double degrees);
/* Degrees in (-180, 180]. */
double gait_yaw_of(gait_vec3 direction);
double gait_wrap_degrees(double degrees);
/* Turns `from` toward `to` the short way, by at most `most` degrees. */
double gait_turn_toward(double from, double to, double most);

/* SplitMix64: advances the state and returns a number in [0, 1). */
double gait_random(uint64_t *state);

#ifdef __cplusplus
}
#endif

#endif
