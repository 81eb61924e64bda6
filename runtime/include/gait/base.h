/* What every subject shares: the version, the plain types and errors. */
#ifndef GAIT_BASE_H
#define GAIT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GAIT_VERSION "0.1.0"
#define GAIT_VERSION_NUMBER 100 /* major * 10000 + minor * 100 + patch */

#define GAIT_FARTHEST_PLACE 1e7 /* cm from the origin, for any position: 100 km */
#define GAIT_MAX_SPEED 1e6      /* cm/s */

/* The GAIT_VERSION of the library that is running. */
const char *gait_version(void);

typedef struct gait_level gait_level;
typedef struct gait_library gait_library;
typedef struct gait_world gait_world;
typedef struct gait_character gait_character;
typedef struct gait_prop gait_prop;

/* A character's number, from 1 to GAIT_MAX_CHARACTERS; above that a prop; 0 for none. A prop has the same id on a
 * server and on its clients, and no later prop has it. */
typedef int64_t gait_actor_id;

enum { GAIT_MAX_CHARACTERS = 65535 };

typedef struct gait_vec3 {
    double x, y, z;
} gait_vec3;

typedef struct gait_quat {
    double x, y, z, w;
} gait_quat;

typedef struct gait_transform {
    gait_vec3 position;
    gait_quat rotation;
} gait_transform;

typedef struct gait_box {
    gait_vec3 min, max;
} gait_box;

/* The points p with normal . p <= offset are behind the plane. */
typedef struct gait_plane {
    gait_vec3 normal;
    double offset;
} gait_plane;

/* `resize` works like realloc, and frees when `size` is 0. A NULL allocator means the C library's. A world with more
 * than one thread calls it from all of them. */
typedef struct gait_allocator {
    void *(*resize)(void *context, void *block, size_t size);
    void *context;
} gait_allocator;

typedef struct gait_bytes {
    const uint8_t *data;
    uint32_t size;
} gait_bytes;

/* Room for the fields of later releases; it must stay zero. */
typedef struct gait_reserved {
    uint64_t words[8];
} gait_reserved;

/* Before a union that takes such room for a struct without a name, which C has and C++ compilers allow. */
#if defined(__GNUC__)
#define GAIT_EXTENSION __extension__
#else
#define GAIT_EXTENSION
#endif

/* A list that belongs to whatever gave it. */
typedef struct gait_names {
    const char *const *items;
    uint32_t count;
} gait_names;

/* Errors ------------------------------------------------------------------------------------------------------------*/

typedef struct gait_error {
    char message[1024];
} gait_error;

#if defined(__MINGW32__) && !defined(__clang__) /* where "printf" would mean Microsoft's, which Gait does not use */
#define GAIT_FORMATS(format_index) __attribute__((format(gnu_printf, format_index, (format_index) + 1)))
#elif defined(__GNUC__)
#define GAIT_FORMATS(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define GAIT_FORMATS(format_index)
#endif

/* Writes the message and returns false, so that a failing path reads `return gait_fail(error, ...)`. */
bool gait_fail(gait_error *error, const char *format, ...) GAIT_FORMATS(2);
bool gait_fail_memory(gait_error *error);
void gait_error_append(gait_error *error, const char *format, ...) GAIT_FORMATS(2);

/* Collects the right answers to a misspelt name: set `wrong` and zero the rest, offer each, then append. */
typedef struct gait_suggestion {
    const char *wrong;
    const char *nearest;
    int nearest_distance;
    int offered;
    char listing[400];
} gait_suggestion;

void gait_suggestion_offer(gait_suggestion *suggestion, const char *candidate);
/* Appends "; did you mean 'x'?", or the choices when none is near. Returns false, like gait_fail. */
bool gait_suggestion_append(const gait_suggestion *suggestion, gait_error *error);
/* The index of a name in a list, or -1 with an error that suggests one. `what` is "mode" or the like. */
int32_t gait_find_name(const char *const *names, uint32_t count, const char *name, const char *what, gait_error *error);

#ifdef __cplusplus
}
#endif

#endif
