/* The calls into Draco, which has only a C++ interface. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gait_draco_mesh {
    float (*points)[3]; /* as stored, with no normalizing */
    uint32_t *corners;  /* three for each triangle */
    uint32_t point_count, corner_count;
} gait_draco_mesh;

/* Free the mesh whatever the result. It must start as zeros. */
bool gait_draco_decode(const uint8_t *bytes, size_t size, uint32_t position_id, gait_draco_mesh *mesh);
void gait_draco_free(gait_draco_mesh *mesh);

#ifdef __cplusplus
}
#endif
