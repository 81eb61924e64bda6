/* Gait: a deterministic character-movement runtime.
 *
 * Units are centimeters, seconds and degrees. X is forward, Y right and Z up; yaw 0 faces +X and yaw 90 faces +Y. */
#ifndef GAIT_H
#define GAIT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GAIT_VERSION "0.1.0"

typedef struct gait_vec3 {
    double x, y, z;
} gait_vec3;

/* Filled by any call that returns false or NULL. The library never prints, exits or aborts. */
typedef struct gait_error {
    char message[1024];
} gait_error;

/* `resize` works like realloc, and frees when `size` is 0. A NULL allocator means the C library's. */
typedef struct gait_allocator {
    void *(*resize)(void *context, void *block, size_t size);
    void *context;
} gait_allocator;

typedef struct gait_level gait_level;
typedef struct gait_library gait_library;
typedef struct gait_world gait_world;
typedef struct gait_character gait_character;

#ifdef __cplusplus
}
#endif

#endif
