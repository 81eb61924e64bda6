#include "collision/kernels.h"

#if defined(__x86_64__)
#if defined(__AVX2__)
#define GAIT_LANES_AVX2
#endif
#include "collision/kernel_bodies.h"

const gait_kernels gait_avx2_kernels = {"avx2", visit_box, find_candidates};
#endif
