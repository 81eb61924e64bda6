#include "collision/kernel_bodies.h"

#include <stdlib.h>

const gait_kernels gait_portable_kernels = {"portable", visit_box, find_candidates};

const gait_kernels *gait_best_kernels(void) {
#if defined(__x86_64__)
    const char *forced = getenv("GAIT_SIMD");
    if (__builtin_cpu_supports("avx2") && !(forced && strcmp(forced, "portable") == 0)) {
        return &gait_avx2_kernels;
    }
#endif
    return &gait_portable_kernels;
}
