/* The one way to include cglm. Its SIMD paths round differently on SSE, AVX and NEON, so they are hidden from it.
 * Its functions that call libm (angle, slerp, rotate, euler) are not deterministic either: use core/portable_math.h. */
#pragma once

#include <math.h>
#include <stdlib.h>

#pragma push_macro("__SSE__")
#pragma push_macro("__SSE2__")
#pragma push_macro("__AVX__")
#pragma push_macro("__ARM_NEON")
#undef __SSE__
#undef __SSE2__
#undef __AVX__
#undef __ARM_NEON
#define cglm_intrin_h
#define CGLM_ALL_UNALIGNED

#include <cglm/box.h>
#include <cglm/mat4.h>
#include <cglm/quat.h>
#include <cglm/vec3.h>

#pragma pop_macro("__SSE__")
#pragma pop_macro("__SSE2__")
#pragma pop_macro("__AVX__")
#pragma pop_macro("__ARM_NEON")
